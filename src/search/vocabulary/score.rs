//! What a search returns, and the limits that it is given.
//!
//! The search to the end counts in whole discs, as `i32`, and all the rest in [`Value`]s.

use std::ops::Neg;

use crate::{eval::Value, rules::Square};

/// The score of taking every disc.
pub const MAX_SCORE: i32 = 64;

/// What a search counts in.
pub trait Unit: Copy + Ord + Neg<Output = Self> {
    /// Taking every disc.
    const WIPEOUT: Self;
    /// Beyond every result and every bound.
    const INFINITY: Self;
}

/// Whole discs.
impl Unit for i32 {
    const WIPEOUT: Self = MAX_SCORE;
    const INFINITY: Self = MAX_SCORE + 2;
}

impl Unit for Value {
    const WIPEOUT: Self = Self::MAX;
    const INFINITY: Self = Self::from_32nds(Self::MAX.to_32nds() + 1);
}

/// The odd number of discs that parts the final scores above `value` from the others.
#[inline(always)]
pub const fn odd_bound(value: Value) -> i32 {
    value.floor_to_discs() | 1
}

/// The greatest final score that is not above `value`. Final scores are even.
pub const fn even_floor(value: Value) -> Value {
    Value::from_discs(value.floor_to_discs() & !1)
}

/// The final score that is nearest to `value`.
pub fn nearest_score(value: Value) -> i32 {
    even_floor(value + Value::DISC).floor_to_discs()
}

/// The best move so far, and its score.
#[derive(Clone, Copy, Debug)]
pub struct Best<U> {
    pub score: U,
    pub square: Square,
}

impl<U: Unit> Best<U> {
    /// Any real move improves on this.
    #[inline(always)]
    pub fn none() -> Self {
        Self { score: -U::INFINITY, square: Square::from_low_bits(0) }
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.score == -U::INFINITY
    }

    #[inline(always)]
    pub fn offer(&mut self, score: U, square: Square) {
        if score > self.score {
            *self = Self { score, square };
        }
    }

    /// The same in another unit.
    #[inline(always)]
    pub fn map<V>(self, convert: impl FnOnce(U) -> V) -> Best<V> {
        Best { score: convert(self.score), square: self.square }
    }
}

/// Only results between these two need be exact. Neither is included.
#[derive(Clone, Copy, Debug)]
pub struct Window<U> {
    pub alpha: U,
    pub beta: U,
}

impl Window<Value> {
    /// The null window that tells whether a value is above `floor`.
    #[inline(always)]
    pub fn above(floor: Value) -> Self {
        Self { alpha: floor, beta: floor + Value::STEP }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha + Value::STEP
    }

    /// The window with odd edges that holds the same final scores.
    pub fn to_discs(self) -> Window<i32> {
        Window { alpha: odd_bound(self.alpha), beta: odd_bound(self.beta - Value::STEP) }
    }
}

impl Window<i32> {
    /// The null window that tells on which side of the odd `bound` a final score lies.
    #[inline(always)]
    pub fn at(bound: i32) -> Self {
        Self { alpha: bound, beta: bound }
    }
}

/// The same window, as the opponent sees it.
impl<U: Unit> Neg for Window<U> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The results from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range<U> {
    pub least: U,
    pub most: U,
}

impl<U: Unit> Range<U> {
    #[inline(always)]
    pub fn all() -> Self {
        Self::at_least(-U::WIPEOUT)
    }

    #[inline(always)]
    pub fn at_least(least: U) -> Self {
        Self { least, most: U::WIPEOUT }
    }

    #[inline(always)]
    pub fn only(result: U) -> Self {
        Self { least: result, most: result }
    }

    /// What both allow. If that is nothing, `least` is above `most`.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// The result in it that is nearest to this one.
    pub fn nearest_to(self, result: U) -> U {
        result.min(self.most).max(self.least)
    }

    /// What a player can have who may choose between the two.
    pub fn better_of(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.max(other.most) }
    }

    /// The same in another unit.
    pub fn map<V>(self, convert: impl Fn(U) -> V) -> Range<V> {
        Range { least: convert(self.least), most: convert(self.most) }
    }
}

/// The same results, as the opponent sees them.
impl<U: Unit> Neg for Range<U> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}
