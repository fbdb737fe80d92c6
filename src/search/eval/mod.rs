//! The static evaluation: a sum of trained weights that estimates the final score.
//!
//! `weights.bin` is one block of signed bytes for each phase of the game. A block holds the table of
//! each shape, indexed by its code, then a table indexed by the number of empties and of legal moves.
//! It is used in place, so start-up does no work for it. `docs/evaluation.md` tells how it is made.

pub(crate) mod patterns;

pub(crate) use patterns::Features;
use patterns::{OFFSETS, SHAPES};

/// Evaluations are in eighths of a disc.
pub const DISC: i32 = 8;
pub const PHASES: usize = 13;
pub const PLIES_PER_PHASE: usize = 4;
/// More legal moves than this count as this many.
const MOST_MOVES: usize = 31;
pub const MOBILITY_OFFSET: usize = OFFSETS[SHAPES.len()];
/// Padded so that no 16-bit code can index past the end, which removes the bounds checks.
pub const PHASE_LEN: usize = OFFSETS[SHAPES.len() - 1] + (1 << 16);

pub fn phase(empties: i32) -> usize {
    (empties as usize / PLIES_PER_PHASE).saturating_sub(1).min(PHASES - 1)
}

/// The index into a phase's mobility table.
#[inline(always)]
pub fn mobility_code(empties: i32, moves: u64) -> usize {
    empties as usize % PLIES_PER_PHASE * (MOST_MOVES + 1) + MOST_MOVES.min(moves.count_ones() as usize)
}

#[derive(Clone, Copy)]
pub struct Weights(&'static [[u8; PHASE_LEN]]);

impl Weights {
    pub const EMBEDDED: Self = Self::new(include_bytes!("weights.bin"));

    pub const fn new(bytes: &'static [u8; PHASES * PHASE_LEN]) -> Self {
        Self(bytes.as_chunks().0)
    }

    /// The score that the player to move can expect, in units of [`DISC`].
    #[inline(always)]
    pub fn evaluate(self, features: &Features, empties: i32, moves: u64) -> i32 {
        let weights = &self.0[phase(empties)];
        let weight = |index: usize| i32::from(weights[index] as i8);
        let mut sum = weight(MOBILITY_OFFSET + mobility_code(empties, moves));
        for (offset, codes) in OFFSETS.iter().zip(features.0.as_chunks::<4>().0) {
            for &code in codes {
                sum += weight(offset + usize::from(code));
            }
        }
        // Only a finished game scores 64.
        sum.clamp(-63 * DISC, 63 * DISC)
    }
}

/// Rounds an evaluation to whole discs.
#[inline(always)]
pub fn to_discs(evaluation: i32) -> i32 {
    (evaluation + DISC / 2).div_euclid(DISC)
}
