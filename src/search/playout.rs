use crate::rules::{Color, Position, Square, Status, Turn};

/// A position played to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout {
    /// Every turn, passes included.
    pub turns: Vec<Turn>,
    /// Where they lead.
    pub end: Position,
}

impl Playout {
    /// So far as these `squares` go, with the passes between them, if they are legal.
    pub(super) fn along(start: Position, squares: &[Square]) -> Option<Self> {
        let mut line = Self { turns: Vec::new(), end: start };
        for &square in squares {
            line.turns.extend(line.end.play_or_pass(square.into()).ok()?);
        }
        Some(line)
    }

    pub(super) fn squares(&self) -> Vec<Square> {
        self.turns.iter().filter_map(|turn| turn.action.square()).collect()
    }

    /// Whether the game is over, with this `score` for `player`.
    pub(super) fn ends_on(&self, score: i32, player: Color) -> bool {
        self.end.status() == Status::GameOver && self.end.score_for(player) == score
    }
}
