//! How a book knows a position, in any reflection and with either colour to move.

use crate::rules::{Color, Position, Sides, Symmetry};

/// The discs of the player and the opponent, in the image that makes them least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub player: u64,
    pub opponent: u64,
}

impl Key {
    pub fn of(position: Position) -> Self {
        Self::with_symmetry(position).0
    }

    /// The symmetry leads from `position` to the key.
    pub fn with_symmetry(position: Position) -> (Self, Symmetry) {
        let (canonical, symmetry) = Position::from_sides(position.sides(), Color::Black).canonical();
        let Sides { player, opponent } = canonical.sides();
        (Self { player, opponent }, symmetry)
    }

    pub fn position(self) -> Position {
        position_of(Sides { player: self.player, opponent: self.opponent })
    }
}

/// A book does not know colours, so this gives the move to the player who has it if nobody has passed.
pub fn position_of(sides: Sides) -> Position {
    let to_move = if sides.empty_count() % 2 == 0 { Color::Black } else { Color::White };
    Position::from_sides(sides, to_move)
}
