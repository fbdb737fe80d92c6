use std::{fmt, ops::Not};

/// A player, or the colour of a disc. `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first from the start position.
    Black,
    /// Moves second from the start position.
    White,
}

impl Color {
    /// Black, and then white.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// `"black"` or `"white"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }

    /// Who wins a game that ends on `score` for this player; `None` is a draw.
    pub(crate) fn winner_at(self, score: i32) -> Option<Self> {
        (score != 0).then_some(if score > 0 { self } else { !self })
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
