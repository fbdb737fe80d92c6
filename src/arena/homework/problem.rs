use crate::rules::{Color, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContestProblem {
    /// Carry out commands that list and make moves.
    Script,
    /// Say who wins from a position near the end.
    Endgames,
}

impl ContestProblem {
    /// A position as this problem's input has it: eight rows, and the side to move.
    pub fn spell(self, Position { board, to_move }: Position) -> String {
        match (self, to_move) {
            (Self::Script, Color::Black) => format!("{board}B\n"),
            (Self::Script, Color::White) => format!("{board}W\n"),
            (Self::Endgames, _) => {
                format!("{}{to_move}\n", board.to_string().to_lowercase().replace('-', "e"))
            }
        }
    }
}
