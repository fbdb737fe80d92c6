//! A position: `board`, `to_move` and `moves`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{BoardField, MovesField};
use crate::{
    api::{
        Code, Input, Problem,
        values::{Parsed, missing},
    },
    notation::board::{BoardError, BoardText},
    rules::{Color, Game, Position},
};

#[derive(Deserialize, ToSchema)]
pub struct PositionFields {
    /// `start`, 64 cells, 8 rows, a diagram or an OBF line. With `moves`, the default is `start`.
    pub board: Option<BoardField>,
    pub to_move: Option<Side>,
    /// Played from `board`, as in `f5d6c3`. Forced passes may be left out.
    pub moves: Option<MovesField>,
}

/// `black`, `white` or a disc letter. Needed unless the board is `start` or names its side.
#[derive(Deserialize, ToSchema)]
#[schema(value_type = String)]
pub struct Side(Parsed<Color>);

/// The way to a position.
impl Input for Game {
    type Fields = PositionFields;

    fn new(
        PositionFields { board, to_move, moves }: PositionFields,
        _: Option<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let board = match board {
            Some(board) => board.read().map_err(|problem| problem.in_field("board"))?,
            None if moves.is_some() => BoardText::Start,
            None => {
                return Err(missing(
                    "board",
                    "8 rows, 64 cells or \"start\", or else moves such as \"f5d6\"",
                ));
            }
        };
        let start = board.position(to_move.map(|Side(side)| side.0)).map_err(|error| match error {
            BoardError::NoSide => missing("to_move", "black or white, since it is never guessed"),
            error => Code::InvalidRequest.because(error).in_field("to_move"),
        })?;
        let mut game = Self::new(start);
        moves.iter().try_for_each(|moves| moves.play(&mut game))?;
        Ok(game)
    }
}

impl Input for Position {
    type Fields = PositionFields;

    fn new(fields: PositionFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        <Game as Input>::new(fields, file).map(|game| game.position())
    }
}
