//! A position: `board`, `to_move` and `moves`.

use super::{
    board::read_board,
    input::{Input, InputField, Shape},
    moves::Moves,
};
use crate::{
    api::{
        fields::{Fields, missing},
        problem::{Code, Problem},
    },
    notation::board::{BoardError, BoardText},
    rules::{Game, Position},
};

pub const BOARD: InputField = InputField {
    name: "board",
    about: "`start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.",
    shape: Shape::Board,
};

pub const TO_MOVE: InputField = InputField {
    name: "to_move",
    about: "`black`, `white` or a disc letter. Needed unless the board is `start` or names its side.",
    shape: Shape::Word,
};

pub const MOVES: InputField = InputField {
    name: "moves",
    about: "Played from `board`, as in `f5d6c3`. Forced passes may be left out.",
    shape: Shape::Moves,
};

/// The way to a position.
impl Input for Game {
    const FIELDS: &[InputField] = &[BOARD, TO_MOVE, MOVES];

    fn read(fields: &Fields<'_>, _: Option<Vec<u8>>) -> Result<Self, Problem> {
        let mut game = Self::new(start(fields)?);
        if let Some(moves) = fields.get(MOVES.name, Moves::read)? {
            moves.play(&mut game)?;
        }
        Ok(game)
    }
}

impl Input for Position {
    const FIELDS: &[InputField] = Game::FIELDS;

    fn read(fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(Game::read(fields, file)?.position())
    }
}

fn start(fields: &Fields<'_>) -> Result<Position, Problem> {
    let to_move = fields.parse(TO_MOVE.name)?;
    let board = match fields.get(BOARD.name, read_board)? {
        Some(board) => board,
        None if fields.has(MOVES.name) => BoardText::Start,
        None => {
            return Err(missing(BOARD.name, "8 rows, 64 cells or \"start\", or else moves such as \"f5d6\""));
        }
    };
    board.position(to_move).map_err(|error| match error {
        BoardError::NoSide => missing(TO_MOVE.name, "black or white, since it is never guessed"),
        error => Code::InvalidRequest.because(error).in_field(TO_MOVE.name),
    })
}
