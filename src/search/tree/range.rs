//! The limits of scores and values.

use std::ops::Neg;

use crate::eval::DISC;

/// The score of taking every disc.
pub const MAX_SCORE: i32 = 64;
/// The same as a value, which is a score in fractions of a disc.
pub const MAX_VALUE: i32 = MAX_SCORE * DISC;
/// Beyond every score and value.
pub const INFINITY: i32 = MAX_VALUE + 1;

/// The scores that a search has to tell apart, both included.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub least: i32,
    pub most: i32,
}

impl Range {
    pub const ALL: Self = Self { least: -MAX_VALUE, most: MAX_VALUE };
}

/// The same scores, as the opponent sees them.
impl Neg for Range {
    type Output = Self;

    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

/// The odd number of discs that parts the final scores above `value` from the others.
pub const fn odd_bound(value: i32) -> i32 {
    value.div_euclid(DISC) | 1
}
