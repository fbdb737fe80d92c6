//! The unit of a value.

/// Values are in 32nds of a disc.
pub const DISC: i32 = 32;

/// Rounds a value to whole discs, the same for both players.
pub const fn to_discs(value: i32) -> i32 {
    (value + value.signum() * DISC / 2) / DISC
}
