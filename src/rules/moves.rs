use std::{fmt, iter, str::FromStr};

use super::{Color, NotASquare, Square, SquareSet};

/// What a player does on a turn. It is written `d3` or `pass`, and read in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on the square.
    Place(Square),
    /// Legal only when the player cannot place a disc and the opponent can.
    Pass,
}

impl Move {
    /// `"d3"` or `"pass"`.
    pub fn name(self) -> &'static str {
        self.square().map_or("pass", Square::name)
    }

    /// The square, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

impl FromStr for Move {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        if text.eq_ignore_ascii_case("pass") { Ok(Self::Pass) } else { text.parse().map(Self::Place) }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who made it.
    pub player: Color,
    /// The square taken, or a pass.
    pub action: Move,
    /// The discs it turned over.
    pub flips: SquareSet,
}

/// The turns that one call of [`Position::play_or_pass`](super::Position::play_or_pass) made, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The pass that had to come first, if any.
    pub forced_pass: Option<Turn>,
    /// The move that was asked for.
    pub turn: Turn,
}

impl IntoIterator for Played {
    type Item = Turn;
    type IntoIter = iter::Chain<std::option::IntoIter<Turn>, iter::Once<Turn>>;

    fn into_iter(self) -> Self::IntoIter {
        self.forced_pass.into_iter().chain(iter::once(self.turn))
    }
}

/// Why a move was refused. `player` had to move, and `legal` holds the squares they could take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described once, above")]
pub enum IllegalMove {
    /// The square holds a disc.
    #[error("{square} is taken, so {player} cannot play there; {}", Choices(*legal))]
    #[non_exhaustive]
    Occupied { square: Square, player: Color, legal: SquareSet },
    /// A disc on the square would outflank nothing.
    #[error("{square} flips nothing for {player}; {}", Choices(*legal))]
    #[non_exhaustive]
    FlipsNothing { square: Square, player: Color, legal: SquareSet },
    /// The player passed but has a move.
    #[error("{player} cannot pass; {}", Choices(*legal))]
    #[non_exhaustive]
    NeedlessPass { player: Color, legal: SquareSet },
    /// Neither player can move.
    #[error("{attempt} cannot be played: the game is over, since neither side has a move")]
    #[non_exhaustive]
    GameOver { attempt: Move },
}

struct Choices(SquareSet);

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.len() {
            0 => f.write_str("the only legal move is to pass"),
            1 => write!(f, "the only legal move is {}", self.0),
            _ => write!(f, "legal moves are {}", self.0),
        }
    }
}
