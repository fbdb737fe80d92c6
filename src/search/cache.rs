//! One thread's private table for the layers too small to be worth a trip to main memory.
//! It holds only proven bounds, so it stays valid from one search to the next.

use super::{
    MAX_SCORE,
    table::{hash, scale},
};
use crate::rules::Sides;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
struct Slot {
    sides: Sides,
    lower: i8,
    upper: i8,
}

/// Direct-mapped and always overwritten. The default has no slots and remembers nothing.
#[derive(Default)]
pub struct Cache(Box<[Slot]>);

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self(vec![Slot::default(); bytes / size_of::<Slot>()].into())
    }

    /// The lower and upper bound of the score.
    #[inline(always)]
    pub fn get(&self, sides: Sides) -> (i32, i32) {
        match self.0.get(scale(hash(sides), self.0.len())) {
            Some(&slot) if { slot.sides } == sides => (slot.lower.into(), slot.upper.into()),
            _ => (-MAX_SCORE, MAX_SCORE),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, sides: Sides, lower: i32, upper: i32) {
        if let Some(slot) = self.0.get_mut(scale(hash(sides), self.0.len())) {
            *slot = Slot { sides, lower: lower as i8, upper: upper as i8 };
        }
    }
}
