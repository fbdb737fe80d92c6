//! The sketch: a sum of 17 weights, for ordering moves where the network would cost more than it saves.
//!
//! It knows only endgames. Its file is a signed byte for each weight, and is used in place.

use super::{
    Value,
    shapes::{Reader, Shape},
};
use crate::rules::{Sides, kernel::Backend};

/// A square is empty, a legal move, the player's or the opponent's.
const SHAPES: [Shape; 4] = [
    &[11, 12, 13, 14, 15, 16, 17, 18],
    &[21, 22, 23, 24, 25, 26, 27, 28],
    &[11, 12, 13, 21, 22, 23, 31, 32],
    &[11, 22, 33, 44, 55, 66, 77, 88],
];
pub const CODES: usize = 1 << 16;
pub const TERMS: usize = 4 * SHAPES.len() + 1;
/// Who moves last changes everything, so each shape has a table for even empties and one for odd.
const TABLES_LEN: usize = 2 * SHAPES.len() * CODES;
/// After those come the weights for the number of moves, for even empties and for odd.
pub const FILE_LEN: usize = TABLES_LEN + 2 * 65;
/// What a disc is stored as.
pub const SCALE: i32 = 4;

/// The places of the weights of a position.
#[inline(always)]
pub fn terms<K: Backend>(k: K, sides: Sides, moves: u64) -> [usize; TERMS] {
    static READER: Reader<1> = Reader::new(&SHAPES, 4);
    let [codes] = READER.read(k, [!sides.empties(), moves | sides.opponent]);
    let parity = sides.empty_count() as usize % 2;
    let mut terms = [TABLES_LEN + 2 * moves.count_ones() as usize + parity; TERMS];
    for (lane, &code) in codes.as_flattened().iter().enumerate() {
        terms[lane] = (parity * SHAPES.len() + lane / 4) * CODES + usize::from(code);
    }
    terms
}

/// Roughly what the player to move, who has these `moves`, can expect.
#[inline(always)]
pub fn rough_value<K: Backend>(k: K, sides: Sides, moves: u64) -> Value {
    static WEIGHTS: &[u8; FILE_LEN] = include_bytes!("weights/sketch.bin");
    let mut sum = 0;
    for term in terms(k, sides, moves) {
        sum += i32::from(WEIGHTS[term] as i8);
    }
    Value::DISC / SCALE * sum
}
