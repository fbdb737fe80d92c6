//! Counts the flips of the move that fills the board. With no other empty square, one colour's discs
//! describe a whole line, so each line is a byte and each count a lookup.

use super::rays::RAYS;
use crate::rules::{Sides, Square};

/// Flips by the place of the move on its line, and one colour's discs on that line: for that colour in
/// the low byte, and for the other in the high byte.
static FLIPS: [[u16; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let place = entry / 256;
        let own = entry % 256;
        table[place][own] = line_flips(place, own) | line_flips(place, own ^ 255) << 8;
        entry += 1;
    }
    table
};

const fn line_flips(place: usize, own: usize) -> u16 {
    let above = own >> (place + 1);
    let below = own & ((1 << place) - 1);
    let up = if above == 0 { 0 } else { above.trailing_zeros() };
    let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
    (up + down) as u16
}

/// How many discs the player would turn over by taking `square`, the last empty one, and how many the
/// opponent would.
#[inline(always)]
pub fn last_flip_counts(sides: Sides, square: Square) -> (i32, i32) {
    let row = square.index() / 8;
    let col = square.index() % 8;
    let rays = &RAYS[square.index()];
    // A short diagonal's missing squares must belong to neither side, so each is looked up by itself.
    let diagonals = |discs: u64| {
        let count = |axis: usize| {
            let line = discs & (rays.up[axis] | rays.down[axis]);
            FLIPS[col][(line.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize] as u8
        };
        count(2) + count(3)
    };
    let straight =
        FLIPS[col][(sides.player >> (8 * row)) as u8 as usize] + FLIPS[row][column_byte(sides.player, col)];
    let [own, other] = straight.to_le_bytes();
    ((own + diagonals(sides.player)).into(), (other + diagonals(sides.opponent)).into())
}

/// Column `col` (from 0) as a byte, top row in the lowest bit.
#[inline(always)]
pub fn column_byte(discs: u64, col: usize) -> usize {
    ((discs >> col & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
}
