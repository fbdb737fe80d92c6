//! What the fields of a request mean.

use std::{borrow::Cow, ops::RangeInclusive};

use serde::de::{DeserializeOwned, IntoDeserializer, value::Error as NameError};

use super::{
    Code, Problem,
    fields::{Fields, Value, missing},
    json::Json,
};
use crate::{
    formats::{
        board::{BoardError, BoardText, read_board, read_row, read_side},
        text::{is_blank, quote},
    },
    rules::{Board, Color, Move, Position, Square},
};

/// More turns than any game has, even with a pass before every move.
const LONGEST_GAME: usize = 2 * 64;

impl Fields<'_> {
    /// `board` and `to_move`.
    pub fn position(&self) -> Result<Position, Problem> {
        let board =
            self.read("board", board)?.ok_or_else(|| missing("board", "8 rows, 64 cells or \"start\""))?;
        let (board, to_move) = match (board, self.read("to_move", side)?) {
            (BoardText::Start, given) => (Board::START, given.unwrap_or(Color::Black)),
            (BoardText::Plain(board), Some(given)) => (board, given),
            (BoardText::Plain(_), None) => {
                return Err(missing("to_move", "black or white, since it is never guessed"));
            }
            (BoardText::WithSide(_, written), Some(given)) if written != given => {
                let detail =
                    format!("to_move is {given}, but the board's line says {written}; leave one of them out");
                return Err(Code::InvalidRequest.because(detail).in_field("to_move"));
            }
            (BoardText::WithSide(board, written), _) => (board, written),
        };
        Ok(Position { board, to_move })
    }

    pub fn single_move(&self) -> Result<Option<Move>, Problem> {
        self.read("move", action)
    }

    pub fn moves(&self) -> Result<Option<Vec<Move>>, Problem> {
        self.read("moves", |value| {
            let mut moves = Vec::new();
            for_each_item("moves", value, |item| {
                let action = action(item)?;
                // Playing is certain to fail before this, so the rest need not be kept.
                moves.extend((moves.len() <= LONGEST_GAME).then_some(action));
                Ok(())
            })?;
            Ok(moves)
        })
    }

    pub fn text(&self, name: &str) -> Result<Option<Cow<'_, str>>, Problem> {
        self.read(name, |value| value.text().ok_or_else(|| value.unexpected(name, "a string")))
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Problem> {
        self.read(name, |value| {
            let number = value.integer().and_then(|number| u32::try_from(number).ok());
            number.filter(|number| range.contains(number)).ok_or_else(|| match range.clone().into_inner() {
                (least, u32::MAX) => value.unexpected(name, format!("a whole number from {least}")),
                (least, most) => value.unexpected(name, format!("a whole number from {least} to {most}")),
            })
        })
    }

    /// A variant of an enum, by its name in any case. `choices` lists them for the error.
    pub fn choice<T: DeserializeOwned + PartialEq>(
        &self,
        name: &str,
        choices: &str,
    ) -> Result<Option<T>, Problem> {
        self.read(name, |value| variant(value).ok_or_else(|| value.unexpected(name, choices)))
    }
}

pub fn variant<T: DeserializeOwned>(value: &Value<'_>) -> Option<T> {
    let name = value.text().filter(|name| name.len() < 64)?.trim().to_ascii_lowercase();
    T::deserialize(IntoDeserializer::<NameError>::into_deserializer(name)).ok()
}

/// Visits the items of the array field `name`, and places any problem at its item.
pub fn for_each_item(
    name: &str,
    value: &Value<'_>,
    mut visit: impl FnMut(&Value<'_>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    match value {
        Value::Json(json) if json.is_array() => json
            .for_each(|index, item| visit(&Value::Json(item)).map_err(|problem| problem.in_item(name, index)))
            .map(drop),
        _ => Err(value.unexpected(name, "a JSON array")),
    }
}

fn side(value: &Value<'_>) -> Result<Color, Problem> {
    value
        .text()
        .and_then(|text| read_side(&text).ok())
        .ok_or_else(|| value.unexpected("to_move", "black or white"))
}

fn board(value: &Value<'_>) -> Result<BoardText, Problem> {
    match (value, value.text()) {
        (_, Some(text)) => Ok(read_board(&text)?),
        (Value::Json(rows), _) if rows.is_array() => board_of_rows(*rows).map(BoardText::Plain),
        _ => Err(value.unexpected("board", "a string or an array of 8 rows")),
    }
}

fn board_of_rows(rows: Json<'_>) -> Result<Board, Problem> {
    let count = rows.for_each(|_, _| Ok(()))?;
    if count != 8 {
        return Err(BoardError::RowCount(count).into());
    }
    let mut board = Board::EMPTY;
    rows.for_each(|index, row| {
        let read = row_text(index + 1, row).and_then(|text| Ok(read_row(&mut board, index + 1, &text)?));
        read.map_err(|problem| problem.in_field(index))
    })?;
    Ok(board)
}

fn row_text(row: usize, json: Json<'_>) -> Result<Cow<'_, str>, Problem> {
    if !json.is_array() {
        let detail = || format!("row {row} is {json}, expected a string of 8 cells or an array of 8 strings");
        return json.text().ok_or_else(|| Code::InvalidBoard.because(detail()));
    }
    let mut text = String::new();
    json.for_each(|index, cell| {
        // A number is passed on as its digit, to be refused with the reason.
        let written = cell.text().unwrap_or(cell.0.get().into());
        let mut letters = written.chars().filter(|&letter| !is_blank(letter));
        let (Some(letter), None) = (letters.next(), letters.next()) else {
            let detail = format!(
                "row {row}, column {} is {cell}, expected one cell: \"B\", \"W\" or \"-\"",
                index + 1
            );
            return Err(Code::InvalidBoard.because(detail).in_field(index));
        };
        text.push(letter);
        Ok(())
    })?;
    Ok(text.into())
}

fn action(value: &Value<'_>) -> Result<Move, Problem> {
    const EXPECTED: &str =
        "a square such as \"d3\" (column a-h, row 1-8), {\"row\": 3, \"col\": 4} or \"pass\"";
    if let Some(text) = value.text() {
        let refuse =
            |_| Code::InvalidMove.because(format!("{} is not a move; expected {EXPECTED}", quote(&text)));
        return text.trim_matches(is_blank).parse().map_err(refuse);
    }
    let members = match value {
        Value::Json(json) => json.members(),
        Value::Plain(_) => None,
    };
    let members = members.ok_or_else(|| value.unexpected("a move", EXPECTED))?;
    // The others let a legal move or a turn from a reply be sent back.
    let is_known = |name: &str| ["row", "col", "move", "flips", "player"].contains(&name);
    if let Some((name, _)) = members.iter().find(|(name, _)| !is_known(name)) {
        return Err(Code::InvalidRequest
            .because(format!("unknown field {} in a move; expected row, col", quote(name))));
    }
    let values_of =
        |name: &'static str| members.iter().filter(move |member| member.0 == name).map(|member| member.1);
    let number = |name| {
        let mut values = values_of(name);
        u8::try_from(values.next().filter(|_| values.next().is_none())?.integer()?).ok()
    };
    let placed = number("row").zip(number("col")).and_then(|(row, col)| Square::new(row, col));
    let has_coordinates = values_of("row").chain(values_of("col")).next().is_some();
    let names = values_of("move").map(|name| name.text()?.parse().ok());
    let mut spellings = has_coordinates.then_some(placed.map(Move::Place)).into_iter().chain(names);
    let first = spellings.next().flatten().ok_or_else(|| {
        Code::InvalidMove.because("a move needs one row and one col, each a whole number from 1 to 8")
    })?;
    if spellings.all(|other| other == Some(first)) {
        Ok(first)
    } else {
        Err(Code::InvalidMove
            .because(format!("row and col give {first}, but move differs; leave one of them out")))
    }
}
