//! What playing each square has lately done to the static value.
//!
//! The positions of one search are much alike, so this orders moves without evaluating them.

use crate::rules::{Sides, Square, Squares};

/// By the parity of the empties, which tells the players apart between passes, and then by square.
pub struct History([[i16; 64]; 2]);

impl History {
    pub const BLANK: Self = Self([[0; 64]; 2]);

    #[inline(always)]
    pub fn record(&mut self, sides: Sides, square: Square, gain: i32) {
        let average = &mut self.0[sides.empty_count() as usize % 2][square.index()];
        *average += (gain as i16 - *average) / 2;
    }

    /// The most promising of some `moves`.
    #[inline(always)]
    pub fn best_of(&self, sides: Sides, moves: u64) -> Square {
        let gains = &self.0[sides.empty_count() as usize % 2];
        let rank = |square: Square| i32::from(gains[square.index()]) << 6 | square.index() as i32;
        let best = Squares(moves).map(rank).fold(i32::MIN, i32::max);
        Square::from_low_bits(best as u32)
    }
}
