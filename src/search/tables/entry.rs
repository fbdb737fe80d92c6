//! What a transposition table keeps of a search, and how that fits into 30 bits.
//!
//! | bits | 0 to 15 | 16 to 21 | 22, 23 | 24 to 29 |
//! |---|---|---|---|---|
//! | hold | bounds | hint | confidence | depth |

use std::cmp::Ordering;

use crate::{
    eval::Value,
    rules::Square,
    search::vocabulary::{Best, Confidence, Range, Unit, Window},
};

/// What a finished search of a position showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<U> {
    pub bounds: Range<U>,
    /// A move worth trying first. It proves nothing.
    pub hint: Square,
    pub depth: i32,
    pub confidence: Confidence,
}

impl<U: Packed> Entry<U> {
    /// The outcome of a fail-soft search with this `window`.
    #[inline(always)]
    pub fn new(best: Best<U>, window: Window<U>, depth: i32, confidence: Confidence) -> Self {
        let least = if best.score > window.alpha { best.score } else { -U::WIPEOUT };
        let most = if best.score < window.beta { best.score } else { U::WIPEOUT };
        Self { bounds: Range { least, most }, hint: best.square, depth, confidence }
    }

    /// The bound that puts the score outside `window`, if there is one.
    #[inline(always)]
    pub fn cutoff(self, window: Window<U>) -> Option<U> {
        let Range { least, most } = self.bounds;
        if least >= window.beta { Some(least) } else { (most <= window.alpha).then_some(most) }
    }

    /// The score, if the bounds leave only one.
    #[inline(always)]
    pub fn score(self) -> Option<U> {
        let Range { least, most } = self.bounds;
        (least == most).then_some(least)
    }

    /// What to keep when `self` is found for a position that already has `old`.
    #[inline(always)]
    pub fn merged(self, old: Self) -> Self {
        // Where every move failed, none was shown to be the best.
        let hint = if self.bounds.least == -U::WIPEOUT { old.hint } else { self.hint };
        let bounds = self.bounds.intersection(old.bounds);
        match (self.depth, self.confidence).cmp(&(old.depth, old.confidence)) {
            Ordering::Less => old,
            Ordering::Equal if U::HOLDS_BOTH_BOUNDS && bounds.least <= bounds.most => {
                Self { bounds, hint, ..self }
            }
            _ => Self { hint, ..self },
        }
    }

    #[inline(always)]
    pub(super) fn pack(self) -> u32 {
        u32::from(U::pack(self.bounds))
            | (self.hint.index() as u32) << 16
            | (self.confidence as u32) << 22
            | (self.depth as u32) << 24
    }

    #[inline(always)]
    pub(super) fn unpack(data: u32) -> Self {
        Self {
            bounds: U::unpack(data as u16),
            hint: Square::from_low_bits(data >> 16),
            confidence: Confidence::ALL[(data >> 22 & 3) as usize],
            depth: depth_of(data),
        }
    }
}

/// The depth of a packed entry.
#[inline(always)]
pub fn depth_of(data: u32) -> i32 {
    (data >> 24 & 63) as i32
}

/// How bounds in this unit fit into 16 bits.
pub trait Packed: Unit {
    const HOLDS_BOTH_BOUNDS: bool;

    fn pack(bounds: Range<Self>) -> u16;

    fn unpack(bits: u16) -> Range<Self>;
}

/// Whole discs: a byte for each bound.
impl Packed for i32 {
    const HOLDS_BOTH_BOUNDS: bool = true;

    #[inline(always)]
    fn pack(bounds: Range<Self>) -> u16 {
        u16::from_le_bytes([bounds.least as u8, bounds.most as u8])
    }

    #[inline(always)]
    fn unpack(bits: u16) -> Range<Self> {
        Range { least: (bits as i8).into(), most: ((bits >> 8) as i8).into() }
    }
}

/// One value, and a bit for each bound that it is.
impl Packed for Value {
    const HOLDS_BOTH_BOUNDS: bool = false;

    #[inline(always)]
    fn pack(Range { least, most }: Range<Self>) -> u16 {
        let value = if least > Self::MIN { least } else { most };
        (value.to_32nds() << 2 | i32::from(value == least) << 1 | i32::from(value == most)) as u16
    }

    #[inline(always)]
    fn unpack(bits: u16) -> Range<Self> {
        let value = Self::from_32nds((bits as i16 >> 2).into());
        let least = if bits & 2 != 0 { value } else { Self::MIN };
        let most = if bits & 1 != 0 { value } else { Self::MAX };
        Range { least, most }
    }
}
