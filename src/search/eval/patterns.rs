//! The groups of squares that the evaluation looks at, and their base-3 codes.

use crate::rules::{Sides, Square, Squares};

/// Each shape stands in four placements, a quarter turn apart, that share one table of weights. Each is
/// its own mirror image, so the evaluation has all eight symmetries. Squares are written row, column.
pub const SHAPES: [&[u8]; 12] = [
    &[14, 23, 32, 41],
    &[15, 24, 33, 42, 51],
    &[16, 25, 34, 43, 52, 61],
    &[17, 26, 35, 44, 53, 62, 71],
    &[21, 22, 23, 24, 25, 26, 27, 28],
    &[31, 32, 33, 34, 35, 36, 37, 38],
    &[41, 42, 43, 44, 45, 46, 47, 48],
    &[11, 12, 21, 22, 13, 31, 23, 32, 33],     // the corner's square
    &[11, 12, 21, 22, 33, 44, 55, 66, 77, 88], // the long diagonal, with one corner's neighbours
    &[11, 12, 21, 22, 13, 31, 23, 32, 14, 41], // the corner's triangle
    &[13, 14, 15, 16, 23, 24, 25, 26, 11, 18], // the middle of an edge, with both corners
    &[11, 12, 13, 14, 15, 16, 17, 18, 22, 27], // an edge, with both X-squares
];

pub const PLACEMENTS: usize = 4 * SHAPES.len();

/// Where each shape's table starts, and after the last, where they end.
pub const OFFSETS: [usize; SHAPES.len() + 1] = {
    let mut offsets = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        offsets[shape + 1] = offsets[shape] + 3_usize.pow(SHAPES[shape].len() as u32);
        shape += 1;
    }
    offsets
};

/// The code of every placement. A digit is 0 for the player, 1 for empty and 2 for the opponent, so
/// changing sides is one subtraction. The loops below compile to three vector instructions each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Features(pub [u16; PLACEMENTS]);

/// What one unit of each square's digit is worth in every code.
static POWERS: [Features; 64] = {
    let mut powers = [Features([0; PLACEMENTS]); 64];
    let mut placement = 0;
    while placement < PLACEMENTS {
        let (shape, mut digit) = (SHAPES[placement / 4], 0);
        while digit < shape.len() {
            let (mut row, mut col, mut turns) = (shape[digit] / 10 - 1, shape[digit] % 10 - 1, placement % 4);
            while turns > 0 {
                (row, col, turns) = (col, 7 - row, turns - 1);
            }
            powers[(8 * row + col) as usize].0[placement] = 3_u16.pow(digit as u32);
            digit += 1;
        }
        placement += 1;
    }
    powers
};

/// The sums of [`POWERS`] for every subset of each run of four squares.
static NIBBLES: [[Features; 16]; 16] = {
    let mut sums = [[Features([0; PLACEMENTS]); 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 * PLACEMENTS {
        let (run, subset, lane) = (entry / PLACEMENTS / 16, entry / PLACEMENTS % 16, entry % PLACEMENTS);
        if subset != 0 {
            let lowest = POWERS[4 * run + subset.trailing_zeros() as usize].0[lane];
            sums[run][subset].0[lane] = sums[run][subset & (subset - 1)].0[lane] + lowest;
        }
        entry += 1;
    }
    sums
};

/// The codes of a board that the opponent has filled.
static LARGEST: Features = {
    let mut largest = [0; PLACEMENTS];
    let mut lane = 0;
    while lane < PLACEMENTS {
        largest[lane] = 3_u16.pow(SHAPES[lane / 4].len() as u32) - 1;
        lane += 1;
    }
    Features(largest)
};

impl Features {
    #[inline(always)]
    pub fn of(sides: Sides) -> Self {
        let mut codes = Self([0; PLACEMENTS]);
        for (run, sums) in NIBBLES.iter().enumerate() {
            codes.add(&sums[(!sides.player >> (4 * run) & 15) as usize], 1);
            codes.add(&sums[(sides.opponent >> (4 * run) & 15) as usize], 1);
        }
        codes
    }

    /// The opponent's view after the player takes `square` and turns `flips` over.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: u64) -> Self {
        let mut codes = self.passed();
        codes.add(&POWERS[square.index()], 1);
        for flipped in Squares(flips) {
            codes.add(&POWERS[flipped.index()], 2);
        }
        codes
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        let mut codes = LARGEST;
        for (code, own) in codes.0.iter_mut().zip(&self.0) {
            *code -= own;
        }
        codes
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, times: u16) {
        for (code, term) in self.0.iter_mut().zip(&other.0) {
            *code += term * times;
        }
    }
}
