//! The geometry that all kernels share. The four axes are always in the order of [`STEPS`].

/// How far the bit index moves along a row, a column and the two diagonals.
pub const STEPS: [u32; 4] = [1, 8, 9, 7];

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// For each axis, where a run of outflanked discs can lie without wrapping round the board.
pub const RUN_MASKS: [u64; 4] = [INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS];

/// The squares seen from one square, towards higher and lower bit indices. One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub up: [u64; 4],
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let mut all = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut square = 0;
    while square < 64 {
        all[square as usize] = Rays {
            up: [ray(square, 0, 1), ray(square, 1, 0), ray(square, 1, 1), ray(square, 1, -1)],
            down: [ray(square, 0, -1), ray(square, -1, 0), ray(square, -1, -1), ray(square, -1, 1)],
        };
        square += 1;
    }
    all
};

/// Loading a square's bit into a vector register is cheaper than computing it.
pub static SQUARE_BITS: [u64; 64] = {
    let mut bits = [0; 64];
    let mut square = 0;
    while square < 64 {
        bits[square] = 1 << square;
        square += 1;
    }
    bits
};

const fn ray(square: i32, row_step: i32, col_step: i32) -> u64 {
    let mut row = square / 8 + row_step;
    let mut col = square % 8 + col_step;
    let mut bits = 0;
    while 0 <= row && row < 8 && 0 <= col && col < 8 {
        bits |= 1 << (8 * row + col);
        row += row_step;
        col += col_step;
    }
    bits
}
