//! From a position to its place in a table.

use crate::rules::Sides;

/// Folds one wide multiplication, which mixes every bit of both boards into the high bits.
#[inline(always)]
pub fn hash(sides: Sides) -> u64 {
    let product =
        u128::from(sides.player ^ 0x9e37_79b9_7f4a_7c15) * u128::from(sides.opponent ^ 0xd1b5_4a32_d192_ed03);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Maps a hash onto `0..len` without dividing.
#[inline(always)]
pub fn scale(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}
