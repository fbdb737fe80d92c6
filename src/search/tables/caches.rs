//! One thread's private tables, for results too small to be worth a trip to main memory.
//! They are direct-mapped, always overwritten, and stay valid from one search to the next.

use super::hash::{hash, scale};
use crate::{eval::Value, rules::Sides, search::vocabulary::Range};

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
struct Slot {
    sides: Sides,
    least: i8,
    most: i8,
}

/// Proven bounds of small endgames.
#[derive(Default)]
pub struct ProofCache {
    slots: Box<[Slot]>,
    /// Leaves as many bits of a hash as number the slots.
    shift: u32,
}

impl ProofCache {
    pub fn new(bytes: usize) -> Self {
        let Some(bits @ 1..) = (bytes / size_of::<Slot>()).checked_ilog2() else { return Self::default() };
        Self { slots: vec![Slot::default(); 1 << bits].into(), shift: u64::BITS - bits }
    }

    /// Most nodes wait for this, so it is one multiplication deep where the table's hash is three.
    #[inline(always)]
    fn index(&self, sides: Sides) -> usize {
        let player = sides.player.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let opponent = sides.opponent.swap_bytes().wrapping_mul(0xd1b5_4a32_d192_ed03);
        (player.wrapping_add(opponent) >> self.shift) as usize
    }

    /// What is known of the score.
    #[inline(always)]
    pub fn get(&self, sides: Sides) -> Range<i32> {
        match self.slots.get(self.index(sides)) {
            Some(&slot) if { slot.sides } == sides => {
                Range { least: slot.least.into(), most: slot.most.into() }
            }
            _ => Range::all(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, sides: Sides, bounds: Range<i32>) {
        if let Some(slot) = self.slots.get_mut(self.index(sides)) {
            *slot = Slot { sides, least: bounds.least as i8, most: bounds.most as i8 };
        }
    }
}

/// Static values, each under 48 bits of its position's hash. A false hit could only spoil an estimate.
#[derive(Default)]
pub struct ValueCache(Box<[u64]>);

impl ValueCache {
    pub fn new(bytes: usize) -> Self {
        Self(vec![0; bytes / size_of::<u64>()].into())
    }

    #[inline(always)]
    pub fn get_or_insert_with(&mut self, sides: Sides, evaluate: impl FnOnce() -> Value) -> Value {
        let hash = hash(sides);
        // A cache with no room uses this, which never matches.
        let mut spare = !hash << 16;
        let slot = self.0.get_mut(scale(hash, self.0.len())).unwrap_or(&mut spare);
        if (*slot ^ hash << 16) >> 16 != 0 {
            *slot = hash << 16 | u64::from(evaluate().to_32nds() as u16);
        }
        Value::from_32nds((*slot as i16).into())
    }
}
