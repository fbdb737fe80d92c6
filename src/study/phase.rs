//! How far a game has come.

use crate::rules::Position;

/// A third of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The first twenty moves.
    Opening,
    /// The next twenty.
    MiddleGame,
    /// From 20 empty squares.
    Endgame,
}

impl Phase {
    /// In playing order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::MiddleGame, Self::Endgame];

    pub(super) fn of(position: Position) -> Self {
        match position.board.empties().len() {
            41.. => Self::Opening,
            21.. => Self::MiddleGame,
            _ => Self::Endgame,
        }
    }
}
