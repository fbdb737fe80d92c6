//! A board, in the ways that a request may spell it.

use std::borrow::Cow;

use crate::{
    api::{
        fields::Given,
        problem::{Code, Problem},
    },
    notation::{
        board::{BoardError, BoardText, Cells},
        records::moves_in,
        text::is_blank,
    },
};

pub fn read_board(value: &Given<'_>) -> Result<BoardText, Problem> {
    if let Some(text) = value.string() {
        return text.parse().map_err(|error: BoardError| unless_moves(&text, error.into()));
    }
    let Some(rows) = value.items() else {
        return Err(value.unexpected("a string or an array of 8 rows").about("board"));
    };
    from_rows(&rows).map_err(|problem| {
        let first = rows.first().and_then(Given::string).unwrap_or_default();
        unless_moves(&first, problem)
    })
}

/// Moves in the place of a board are a common slip, which has a better message than `problem`.
fn unless_moves(text: &str, problem: Problem) -> Problem {
    let moves = moves_in(text).unwrap_or_default();
    if moves.iter().any(|action| action.square().is_some()) {
        Code::InvalidBoard.because("these are moves, not a board; send them as moves, and leave board out")
    } else {
        problem
    }
}

fn from_rows(rows: &[Given<'_>]) -> Result<BoardText, Problem> {
    if rows.len() != 8 {
        return Err(BoardError::RowCount(rows.len()).into());
    }
    let mut cells = Cells::default();
    for (index, value) in rows.iter().enumerate() {
        let row = index + 1;
        let text = row_text(row, value).map_err(|problem| problem.in_field(index))?;
        cells.read_row(row, &text).map_err(|error| Problem::from(error).in_field(index))?;
    }
    Ok(BoardText::Plain(cells.board))
}

fn row_text<'v>(row: usize, value: &'v Given<'_>) -> Result<Cow<'v, str>, Problem> {
    if let Some(text) = value.string() {
        return Ok(text);
    }
    let Some(cells) = value.items() else {
        let found = value.describe();
        let detail = format!("row {row} is {found}, expected a string of 8 cells or an array of 8 strings");
        return Err(Code::InvalidBoard.because(detail));
    };
    if cells.len() != 8 {
        return Err(BoardError::RowLength { row, cells: cells.len() }.into());
    }
    cells.iter().enumerate().map(|(index, cell)| letter(row, index, cell)).collect()
}

fn letter(row: usize, index: usize, cell: &Given<'_>) -> Result<char, Problem> {
    let letter = match cell.string() {
        Some(text) => text.trim_matches(is_blank).parse().ok(),
        // A number is passed on as its digit, to be refused with the reason.
        None => cell.literal(),
    };
    letter.ok_or_else(|| {
        let col = index + 1;
        let found = cell.describe();
        let detail = format!("row {row}, column {col} is {found}, expected one cell: \"B\", \"W\" or \"-\"");
        Code::InvalidBoard.because(detail).in_field(index)
    })
}
