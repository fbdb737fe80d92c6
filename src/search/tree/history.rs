//! What moves have lately done to the static value.
//!
//! The positions of one search are much alike, so this orders moves without evaluating them. A move is known by its
//! square, by the discs that it flips, and by those together with the discs around it. Its expected gain is a sum
//! with a term for each, so a move that was never seen in full still gets what is known of its kind.

use arrayvec::ArrayVec;

use crate::{
    eval::Value,
    rules::{
        Sides, Square, Squares,
        kernel::{Backend, Loaded},
        terrain::neighbours,
    },
};

const BITS: u32 = 12;
/// Each term takes this many 64ths of an error.
const RATE: i32 = 9;
/// It does not matter how bad a bad move is.
const MOST_CHANGE: Value = Value::from_discs(10);

static NEIGHBOURS: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = neighbours(1 << square);
        square += 1;
    }
    table
};

/// The terms, by hash, in 32nds of a disc.
#[derive(Clone)]
pub struct History([i16; 1 << BITS]);

impl History {
    pub const BLANK: Self = Self([0; 1 << BITS]);

    #[inline(always)]
    pub fn record(&mut self, sides: Sides, square: Square, flips: u64, gain: Value) {
        let terms = terms(sides, square, flips);
        let error = gain.clamp(-MOST_CHANGE, MOST_CHANGE).to_32nds() - self.expected_gain(terms);
        for term in terms {
            self.0[term] = self.0[term].saturating_add(((error * RATE + 32) >> 6) as i16);
        }
    }

    /// Adds some `moves` to `hunches`.
    #[inline(always)]
    pub fn rank<K: Backend>(&self, board: Loaded<K>, moves: u64, hunches: &mut Hunches) {
        for square in Squares(moves) {
            let gain = self.expected_gain(terms(board.sides(), square, board.flips(square).into()));
            hunches.0.push(gain << 6 | square.index() as i32);
        }
    }

    #[inline(always)]
    fn expected_gain(&self, [a, b, c]: [usize; 3]) -> i32 {
        i32::from(self.0[a]) + i32::from(self.0[b]) + i32::from(self.0[c])
    }
}

#[inline(always)]
fn terms(sides: Sides, square: Square, flips: u64) -> [usize; 3] {
    let around = NEIGHBOURS[square.index()];
    let change = (flips | square.bit()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let in_context = change
        .wrapping_add((sides.player & around).wrapping_mul(0xd1b5_4a32_d192_ed03))
        .wrapping_add((sides.opponent & around).wrapping_mul(0xa076_1d64_78bd_642f));
    // Between passes, the parity of the empties tells the players apart.
    let player = sides.empty_count() as usize % 2;
    [
        2 * square.index() + player,
        (change >> (64 - BITS)) as usize ^ player,
        (in_context >> (64 - BITS)) as usize ^ player,
    ]
}

/// Moves that have not been evaluated, each as its expected gain and then six bits for its square.
pub struct Hunches(ArrayVec<i32, 64>);

impl Hunches {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Removes the most promising.
    #[inline(always)]
    pub fn take(&mut self) -> Option<Square> {
        let mut best = self.0.pop()?;
        for other in &mut self.0 {
            let worse = best.min(*other);
            best = best.max(*other);
            *other = worse;
        }
        Some(Square::from_low_bits(best as u32))
    }
}
