//! A position: `board` and `to_move`.

use std::borrow::Cow;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, OneOfBuilder, RefOr, Schema},
};

use super::action::Moves;
use crate::{
    api::{
        operation::Input,
        problem::{Code, Problem},
        values::{describe, missing, parsed, text, unexpected},
    },
    notation::{
        board::{BoardError, BoardText, read_row},
        text::is_blank,
    },
    rules::{Board, Color, Game, Position},
};

#[derive(PartialEq, Deserialize, ToSchema)]
pub struct PositionFields {
    /// `start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.
    pub board: Option<BoardField>,
    pub to_move: Option<Side>,
    /// Played from `board`, as in `f5d6c3`. Forced passes may be left out.
    pub moves: Option<Moves>,
}

/// The way to a position.
pub struct Line {
    pub game: Game,
    /// Whether `moves` was given, even as none.
    pub has_moves: bool,
}

impl Input for Line {
    type Fields = PositionFields;

    fn new(
        PositionFields { board, to_move, moves }: PositionFields,
        _: Option<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let board = board.map(|board| board.0).or(moves.is_some().then_some(BoardText::Start));
        let board = board.ok_or_else(|| {
            missing("board", "8 rows, 64 cells or \"start\", or else moves such as \"f5d6\"")
        })?;
        let start = board.position(to_move.map(|side| side.0)).map_err(|error| match error {
            BoardError::NoSide => missing("to_move", "black or white, since it is never guessed"),
            error => Code::InvalidRequest.because(error).in_field("to_move"),
        })?;
        let mut game = Game::new(start);
        moves.iter().try_for_each(|moves| moves.play(&mut game))?;
        Ok(Self { game, has_moves: moves.is_some() })
    }
}

impl From<Line> for Position {
    fn from(line: Line) -> Self {
        line.game.position()
    }
}

impl Input for Position {
    type Fields = PositionFields;

    fn new(fields: PositionFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        Line::new(fields, file).map(Self::from)
    }
}

/// `black`, `white` or a disc letter. Needed unless the board is `start` or names its side.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(try_from = "&RawValue")]
#[schema(value_type = String)]
pub struct Side(Color);

impl TryFrom<&RawValue> for Side {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        parsed(json, "black or white").map(Self)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
pub struct BoardField(BoardText);

impl TryFrom<&RawValue> for BoardField {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        Self::read(json).map_err(|problem| match Moves::try_from(json) {
            Ok(moves) if moves.has_squares() => Code::InvalidBoard
                .because("these are moves, not a board; send them as moves, and leave board out"),
            _ => problem,
        })
    }
}

impl BoardField {
    fn read(json: &RawValue) -> Result<Self, Problem> {
        if let Some(text) = text(json) {
            return Ok(Self(text.parse()?));
        }
        let rows = eight(json).ok_or_else(|| unexpected(json, "a string or an array of 8 rows"))?;
        let mut board = Board::EMPTY;
        for (index, row) in rows.map_err(BoardError::RowCount)?.into_iter().enumerate() {
            let read = row_text(index + 1, row).and_then(|text| Ok(read_row(&mut board, index + 1, &text)?));
            read.map_err(|problem| problem.in_field(index))?;
        }
        Ok(Self(BoardText::Plain(board)))
    }
}

/// The items of an array, or how many it has if that is not eight.
fn eight(json: &RawValue) -> Option<Result<[&RawValue; 8], usize>> {
    let count = || serde_json::from_str::<Vec<IgnoredAny>>(json.get()).map_or(0, |items| items.len());
    json.get().starts_with('[').then(|| serde_json::from_str(json.get()).map_err(|_| count()))
}

fn row_text(row: usize, json: &RawValue) -> Result<Cow<'_, str>, Problem> {
    let Some(cells) = eight(json) else {
        let detail = || {
            format!("row {row} is {}, expected a string of 8 cells or an array of 8 strings", describe(json))
        };
        return text(json).ok_or_else(|| Code::InvalidBoard.because(detail()));
    };
    let letter = |(index, cell): (usize, &RawValue)| {
        // A number is passed on as its digit, to be refused with the reason.
        text(cell).as_deref().unwrap_or(cell.get()).trim_matches(is_blank).parse::<char>().map_err(|_| {
            let (col, cell) = (index + 1, describe(cell));
            let detail =
                format!("row {row}, column {col} is {cell}, expected one cell: \"B\", \"W\" or \"-\"");
            Code::InvalidBoard.because(detail).in_field(index)
        })
    };
    cells.map_err(|cells| BoardError::RowLength { row, cells })?.into_iter().enumerate().map(letter).collect()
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
