//! OBF files: one position a line, as 64 cells and a side, with notes after a semicolon.

use super::{
    board::{BoardText, is_mostly_cells, read_board},
    endgame_list::Case,
    judge_input::{Fault, LineError},
    text::{Line, lines},
};
use crate::rules::Position;

fn position_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.text.starts_with(['%', '#']))
}

/// Whether the first line is meant as a whole position.
pub fn is_obf(text: &str) -> bool {
    position_lines(text).next().is_some_and(|line| line.text.len() >= 64 && is_mostly_cells(line.text))
}

pub fn read(text: &str) -> Result<Vec<Case>, LineError> {
    let read_line = |Line { number: line_number, text }| match read_board(text) {
        Ok(BoardText::WithSide(board, to_move)) => {
            Ok(Case { position: Position { board, to_move }, line_number })
        }
        Ok(_) => Err(LineError::layout(
            line_number,
            "the 64 cells must be followed by a space and the side, X or O",
        )),
        Err(error) => Err(LineError { line_number, fault: Fault::Board(error) }),
    };
    position_lines(text).map(read_line).collect()
}
