//! The ten strengths, and the habits of mind that make the first nine weaker.

use std::{fmt, str::FromStr};

use crate::{
    eval::Value,
    rules::{Position, Square, mix},
};

/// A playing strength, from 1 (a beginner) to 10 (the engine's best).
///
/// Levels 1 to 9 are fixed amounts of work and of error, so they are as strong on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level falls short.
#[derive(Clone, Copy)]
pub struct Mind {
    /// The most moves that it looks ahead.
    pub depth: i32,
    /// Within this many moves it misses no wipeout, for either side.
    pub foresight: i32,
    /// From this many empties it sees to the end.
    pub counts_from: i32,
    /// How much it overrates a move for each disc flipped, in tenths of a disc.
    greed: i32,
    /// How far it typically misjudges a move, in tenths of a disc.
    doubt: i32,
}

const MINDS: [Mind; 9] = [
    Mind { depth: 1, foresight: 0, counts_from: 0, greed: 400, doubt: 700 },
    Mind { depth: 1, foresight: 0, counts_from: 0, greed: 60, doubt: 160 },
    Mind { depth: 1, foresight: 0, counts_from: 2, greed: 28, doubt: 84 },
    Mind { depth: 1, foresight: 0, counts_from: 3, greed: 11, doubt: 46 },
    Mind { depth: 2, foresight: 0, counts_from: 4, greed: 6, doubt: 32 },
    Mind { depth: 3, foresight: 4, counts_from: 6, greed: 1, doubt: 20 },
    Mind { depth: 4, foresight: 6, counts_from: 9, greed: 0, doubt: 9 },
    Mind { depth: 8, foresight: 8, counts_from: 12, greed: 0, doubt: 5 },
    Mind { depth: 20, foresight: 8, counts_from: 14, greed: 0, doubt: 1 },
];

impl Level {
    /// Level 1.
    pub const WEAKEST: Self = Self(1);
    /// Level 10, which uses all the time that it is given.
    pub const STRONGEST: Self = Self(10);

    /// The level with this number, from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=10) { Some(Self(number)) } else { None }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// `None` for full strength.
    pub(crate) fn mind(self) -> Option<Mind> {
        MINDS.get(usize::from(self.0 - 1)).copied()
    }
}

impl Mind {
    /// How much better than it is a move seems. The same seed misjudges each position afresh.
    pub fn bias(self, position: Position, square: Square, seed: u64) -> Value {
        let sides = position.sides();
        let bits = [sides.player, sides.opponent, square.index() as u64]
            .into_iter()
            .fold(mix(seed), |bits, word| mix(bits ^ word));
        // Eight bytes add up to a bell curve around 1020, with a standard deviation of 209.
        let whim = bits.to_le_bytes().into_iter().map(i32::from).sum::<i32>() - 1020;
        Value::DISC * (self.greed * position.flips(square).len() as i32 * 209 + self.doubt * whim)
            / (10 * 209)
    }
}

/// The text is not a number from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a whole number from 1 to 10")]
#[non_exhaustive]
pub struct NotALevel;

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        text.parse().ok().and_then(Self::new).ok_or(NotALevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
