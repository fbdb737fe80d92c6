//! The unit of an estimate.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

const PER_DISC: i32 = 32;

/// A disc difference in 32nds of a disc, as the evaluation and the depth-limited search count it.
///
/// A *score* is in whole discs, and is an `i32`. The two meet only through the conversions here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(i32);

impl Value {
    pub const ZERO: Self = Self(0);
    /// The least difference between two values.
    pub const STEP: Self = Self(1);
    pub const DISC: Self = Self::from_discs(1);
    /// Taking every disc.
    pub const MAX: Self = Self::from_discs(64);
    /// Losing every disc.
    pub const MIN: Self = Self::from_discs(-64);

    #[inline(always)]
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs * PER_DISC)
    }

    /// For constants, and for values that were stored as bits.
    #[inline(always)]
    pub const fn from_32nds(count: i32) -> Self {
        Self(count)
    }

    /// For storing it as bits. Any value of a position fits in 13.
    #[inline(always)]
    pub const fn to_32nds(self) -> i32 {
        self.0
    }

    /// In discs, with the fraction.
    #[inline(always)]
    pub fn to_discs(self) -> f64 {
        f64::from(self.0) / f64::from(PER_DISC)
    }

    /// The nearest whole number of discs. A half goes away from zero, so that both players round alike.
    pub const fn round_to_discs(self) -> i32 {
        (self.0 + self.0.signum() * PER_DISC / 2) / PER_DISC
    }

    /// The most whole discs that are not above it. A final score loses nothing by this.
    #[inline(always)]
    pub const fn floor_to_discs(self) -> i32 {
        self.0.div_euclid(PER_DISC)
    }

    /// What it counts for in a sum of points, if a disc counts for so many.
    #[inline(always)]
    pub const fn to_points(self, per_disc: i32) -> i32 {
        self.0 * per_disc / PER_DISC
    }

    /// So many 64ths of it, rounded down.
    #[inline(always)]
    pub const fn times_64ths(self, share: i32) -> Self {
        Self((self.0 * share) >> 6)
    }

    /// Halfway to `other`, rounded towards zero.
    #[inline(always)]
    pub const fn midpoint(self, other: Self) -> Self {
        Self(i32::midpoint(self.0, other.0))
    }

    #[inline(always)]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// Whether either side takes every disc.
    #[inline(always)]
    pub fn is_wipeout(self) -> bool {
        self.abs() == Self::MAX
    }
}

/// A [`Value`] in two bytes, for where millions are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShortValue(i16);

impl ShortValue {
    /// `None` if it is beyond 64 discs.
    pub fn from_le_bytes(bytes: [u8; 2]) -> Option<Self> {
        Some(Self(i16::from_le_bytes(bytes))).filter(|short| short.get().abs() <= Value::MAX)
    }

    pub fn to_le_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    pub fn get(self) -> Value {
        Value(self.0.into())
    }
}

/// For the value of a position, which always fits.
impl From<Value> for ShortValue {
    fn from(value: Value) -> Self {
        Self(value.0 as i16)
    }
}

/// The opponent's view.
impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Value {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Value {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Value {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Value {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}

/// Rounds towards zero.
impl Div<i32> for Value {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: i32) -> Self {
        Self(self.0 / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_round_a_value_to_the_same_discs() {
        for (count, discs) in [(0, 0), (15, 0), (16, 1), (47, 1), (48, 2), (2048, 64)] {
            let value = Value::from_32nds(count);
            assert_eq!(value.round_to_discs(), discs);
            assert_eq!((-value).round_to_discs(), -discs);
        }
    }

    #[test]
    fn the_floor_is_never_above_the_value() {
        for (count, discs) in [(31, 0), (32, 1), (-1, -1), (-32, -1), (-33, -2)] {
            assert_eq!(Value::from_32nds(count).floor_to_discs(), discs);
        }
    }
}
