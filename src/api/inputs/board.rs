//! A board, in the ways that a request may spell it.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, OneOfBuilder, RefOr, Schema},
};

use crate::{
    api::{
        Code, Problem,
        values::{describe, unexpected},
    },
    notation::{
        board::{BoardError, BoardText, read_row},
        records::moves_in,
        text::is_blank,
    },
    rules::Board,
};

#[derive(Deserialize)]
pub struct BoardField(Value);

impl BoardField {
    pub fn read(&self) -> Result<BoardText, Problem> {
        let is_moves = |value: &Value| {
            let moves = value.as_str().and_then(|text| moves_in(text).ok());
            moves.is_some_and(|moves| moves.iter().any(|action| action.square().is_some()))
        };
        let board = match &self.0 {
            Value::String(text) => text.parse().map_err(Problem::from),
            Value::Array(rows) => from_rows(rows),
            other => Err(unexpected(other, "a string or an array of 8 rows").about("board")),
        };
        board.map_err(|problem| match is_moves(self.0.get(0).unwrap_or(&self.0)) {
            true => Code::InvalidBoard
                .because("these are moves, not a board; send them as moves, and leave board out"),
            false => problem,
        })
    }
}

fn from_rows(rows: &[Value]) -> Result<BoardText, Problem> {
    if rows.len() != 8 {
        return Err(BoardError::RowCount(rows.len()).into());
    }
    let mut board = Board::EMPTY;
    for (index, row) in rows.iter().enumerate() {
        let read = row_text(index + 1, row).and_then(|text| Ok(read_row(&mut board, index + 1, &text)?));
        read.map_err(|problem| problem.in_field(index))?;
    }
    Ok(BoardText::Plain(board))
}

fn row_text(row: usize, value: &Value) -> Result<Cow<'_, str>, Problem> {
    let letter = |(index, cell): (usize, &Value)| {
        // A number is passed on as its digit, to be refused with the reason.
        let text = cell.as_str().map_or_else(|| cell.to_string(), |text| text.trim_matches(is_blank).into());
        text.parse::<char>().map_err(|_| {
            let (col, cell) = (index + 1, describe(cell));
            let detail =
                format!("row {row}, column {col} is {cell}, expected one cell: \"B\", \"W\" or \"-\"");
            Code::InvalidBoard.because(detail).in_field(index)
        })
    };
    match value {
        Value::String(text) => Ok(text.into()),
        Value::Array(cells) if cells.len() == 8 => cells.iter().enumerate().map(letter).collect(),
        Value::Array(cells) => Err(BoardError::RowLength { row, cells: cells.len() }.into()),
        _ => Err(Code::InvalidBoard.because(format!(
            "row {row} is {}, expected a string of 8 cells or an array of 8 strings",
            describe(value)
        ))),
    }
}

impl PartialSchema for BoardField {
    fn schema() -> RefOr<Schema> {
        let strings = || ArrayBuilder::new().items(String::schema());
        let about = "Any arrangement of discs, top row first: one string, 8 rows, or 8 arrays of 8 cells. Black is `B`, \
            `X` or `*`; white is `W` or `O`; empty is `-`, `.`, `E` or `_`.";
        let forms = OneOfBuilder::new()
            .item(String::schema())
            .item(strings())
            .item(ArrayBuilder::new().items(strings()));
        forms.description(Some(about)).into()
    }
}

impl ToSchema for BoardField {
    fn name() -> Cow<'static, str> {
        "Board".into()
    }
}
