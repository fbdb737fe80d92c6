//! The unit of the model's output, and its two uses: as shares, and for drawing a move.

use std::ops::{Add, Sub};

const FRACTION_BITS: u32 = 8;
const PER_BIT: i32 = 1 << FRACTION_BITS;

/// How much a move appeals. One that is ahead of another by a [`BIT`](Self::BIT) is chosen twice as often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Appeal(i32);

impl Appeal {
    pub const BIT: Self = Self(PER_BIT);

    pub const fn from_256ths(count: i32) -> Self {
        Self(count)
    }

    pub const fn to_256ths(self) -> i32 {
        self.0
    }

    /// So many hundredths of it.
    pub const fn percent(self, hundredths: i32) -> Self {
        Self(self.0 * hundredths / 100)
    }

    /// Gumbel noise from random `bits`. If each move gets its own, each comes out on top as often as its share.
    pub fn whim(bits: u64) -> Self {
        let uniform = (bits >> 32) as u32 | 1;
        let exponential = (32 << 16) - log2(uniform);
        Self(((16 << 16) - log2(exponential) as i32) >> (16 - FRACTION_BITS))
    }

    /// How often each of some moves is chosen, to four decimal places.
    pub fn shares(appeals: &[Self]) -> impl Iterator<Item = f64> {
        const WHOLE: u64 = 10_000;
        let most = appeals.iter().map(|appeal| appeal.0).max().unwrap_or_default();
        let weight = move |appeal: &Self| halved(most.abs_diff(appeal.0));
        let total: u64 = appeals.iter().map(weight).sum();
        appeals.iter().map(move |appeal| ((weight(appeal) * WHOLE + total / 2) / total) as f64 / WHOLE as f64)
    }
}

impl Add for Appeal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Appeal {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// In 65,536ths, rounded down. Each squaring brings the next binary digit before the point.
fn log2(number: u32) -> u32 {
    let mut logarithm = number.ilog2();
    let mut mantissa = u64::from(number << number.leading_zeros());
    for _ in 0..16 {
        mantissa = (mantissa * mantissa) >> 31;
        let digit = mantissa >> 32;
        mantissa >>= digit;
        logarithm = logarithm << 1 | digit as u32;
    }
    logarithm
}

/// 2^32, halved once for every 256 of `steps`.
fn halved(steps: u32) -> u64 {
    /// 2^32 times the 256th root of a half.
    const STEP: u64 = 4_283_353_945;
    static FRACTIONS: [u64; PER_BIT as usize] = {
        let mut table = [1 << 32; PER_BIT as usize];
        let mut steps = 1;
        while steps < table.len() {
            table[steps] = (table[steps - 1] * STEP) >> 32;
            steps += 1;
        }
        table
    };
    FRACTIONS[steps as usize % FRACTIONS.len()].unbounded_shr(steps >> FRACTION_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::mix;

    const APPEALS: [Appeal; 5] = [Appeal(300), Appeal(44), Appeal(-100), Appeal(-900), Appeal(-90_000)];

    #[test]
    fn a_bit_of_appeal_doubles_a_share() {
        let weights = APPEALS.map(|appeal| (f64::from(appeal.0) / 256.0).exp2());
        let total: f64 = weights.iter().sum();
        for (share, weight) in Appeal::shares(&APPEALS).zip(weights) {
            assert!((share - weight / total).abs() < 0.000_06, "{share}");
        }
    }

    #[test]
    fn whims_put_each_move_on_top_as_often_as_its_share() {
        const DRAWS: u64 = 100_000;
        let mut counts = [0; APPEALS.len()];
        for draw in 0..DRAWS {
            let swayed = |&place: &usize| APPEALS[place] + Appeal::whim(mix(draw * 8 + place as u64));
            counts[(0..APPEALS.len()).max_by_key(swayed).unwrap()] += 1;
        }
        for (share, count) in Appeal::shares(&APPEALS).zip(counts) {
            assert!((share - f64::from(count) / DRAWS as f64).abs() < 0.005, "{share}: {count}");
        }
    }
}
