//! What the two contest formats share: positions as 8 rows and a side, and errors that name a line.

use crate::{
    notation::{
        board::{BoardError, Cells},
        text::{Line, lines},
    },
    rules::{Color, Position},
};

/// A position and the line on which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub position: Position,
    pub line_number: usize,
}

/// A fault in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    /// Counts physical lines, from 1.
    pub line_number: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Board(BoardError),
    /// The position in which a move was refused, and why.
    Illegal(Position, String),
    /// Anything else, as a whole message.
    Layout(String),
}

impl LineError {
    pub fn layout(line_number: usize, message: impl Into<String>) -> Self {
        Self { line_number, fault: Fault::Layout(message.into()) }
    }
}

/// Reads the position whose top row is `first`.
pub fn read_position<'a>(
    first: Line<'a>,
    rest: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Position, LineError> {
    let mut cells = Cells::default();
    let mut line = first;
    for row in 1..=8 {
        let line_number = line.number;
        cells.read_row(row, line.text).map_err(|error| {
            let came_early = row > 1 && line.text.parse::<Color>().is_ok();
            LineError {
                line_number,
                fault: Fault::Board(if came_early { BoardError::RowCount(row - 1) } else { error }),
            }
        })?;
        line = rest.next().ok_or_else(|| match row {
            8 => LineError::layout(
                line_number,
                "the board must be followed by the side to move, black or white",
            ),
            _ => LineError { line_number, fault: Fault::Board(BoardError::RowCount(row)) },
        })?;
    }
    let to_move = line.text.parse().map_err(|error| {
        LineError::layout(
            line.number,
            format!("after the board's 8 rows comes the side to move, but {error}"),
        )
    })?;
    Ok(Position { board: cells.board, to_move })
}

/// Refuses a file that has become one long line, which is what `curl -d @file` makes of it.
pub fn require_line_breaks(text: &str) -> Result<(), LineError> {
    let mut lines = lines(text);
    match (lines.next(), lines.next()) {
        (Some(only), None) if only.text.len() > 64 => Err(LineError::layout(
            only.number,
            "the whole input is on one line, but each row of a board needs its own; curl -d strips line breaks, \
             so send files with --data-binary @file",
        )),
        _ => Ok(()),
    }
}
