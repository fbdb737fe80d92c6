//! The pieces that replies are made of. Their doc comments become the OpenAPI descriptions.

use std::{borrow::Cow, io};

use serde::{Serialize, Serializer};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use crate::rules::{self, Board, Color, Kernel, Move, Position, SquareSet};

impl PartialSchema for Color {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(["black", "white"])).into()
    }
}

impl ToSchema for Color {
    fn name() -> Cow<'static, str> {
        "Player".into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl From<Option<Color>> for Winner {
    fn from(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::Black) => Self::Black,
            Some(Color::White) => Self::White,
            None => Self::Draw,
        }
    }
}

/// `must_pass`: only the opponent can move. `game_over`: nobody can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    MustPass,
    GameOver,
}

/// A board and whose turn it is.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Setup {
    /// 8 rows of `B`, `W` and `-`, top row first.
    #[serde(serialize_with = "as_rows")]
    #[schema(value_type = Vec<String>, min_items = 8, max_items = 8)]
    pub board: Board,
    pub to_move: Color,
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        Self { board: position.board, to_move: position.to_move }
    }
}

/// A position and what can happen next. It can be posted back as a request.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct State {
    /// 8 rows of `B`, `W` and `-`, top row first.
    #[serde(serialize_with = "as_rows")]
    #[schema(value_type = Vec<String>, min_items = 8, max_items = 8)]
    pub board: Board,
    pub to_move: Color,
    pub status: Status,
    /// Null until the game is over.
    #[schema(required)]
    pub winner: Option<Winner>,
    pub discs: Discs,
    /// In row-major order.
    pub legal_moves: Vec<LegalMove>,
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        let (status, winner) = match position.status() {
            rules::Status::Playing => (Status::Playing, None),
            rules::Status::MustPass => (Status::MustPass, None),
            rules::Status::GameOver => (Status::GameOver, Some(position.leader().into())),
        };
        let Setup { board, to_move } = position.into();
        Self { board, to_move, status, winner, discs: board.into(), legal_moves: legal_moves(position) }
    }
}

impl From<&State> for Position {
    fn from(state: &State) -> Self {
        Self { board: state.board, to_move: state.to_move }
    }
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Discs {
    pub black: usize,
    pub white: usize,
    pub empty: usize,
}

impl From<Board> for Discs {
    fn from(board: Board) -> Self {
        let count = |color| board.discs(color).len();
        Self { black: count(Color::Black), white: count(Color::White), empty: board.empties().len() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct LegalMove {
    #[schema(example = "d3")]
    pub r#move: &'static str,
    /// From 1 at the top.
    pub row: u8,
    /// From 1 at the left.
    pub col: u8,
    /// The discs that it turns over, in row-major order.
    #[schema(value_type = Vec<String>)]
    pub flips: SquareSet,
}

pub fn legal_moves(position: Position) -> Vec<LegalMove> {
    let kernel = Kernel::fastest();
    let describe = |square: rules::Square| LegalMove {
        r#move: square.name(),
        row: square.row(),
        col: square.col(),
        flips: kernel.flips(position, square),
    };
    position.legal_moves().iter().map(describe).collect()
}

/// A move that was made. A pass has no `row` or `col`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Turn {
    pub player: Color,
    /// A square, or `pass`.
    #[schema(example = "d3")]
    pub r#move: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub row: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub col: Option<u8>,
    /// The discs that it turned over, in row-major order.
    #[schema(value_type = Vec<String>)]
    pub flips: SquareSet,
}

pub fn turns(turns: impl IntoIterator<Item = rules::Turn>) -> Vec<Turn> {
    let describe = |turn: rules::Turn| Turn {
        player: turn.player,
        r#move: turn.action.name(),
        row: turn.action.square().map(rules::Square::row),
        col: turn.action.square().map(rules::Square::col),
        flips: turn.flips,
    };
    turns.into_iter().map(describe).collect()
}

pub fn names(line: &[Move]) -> Vec<&'static str> {
    line.iter().map(|action| action.name()).collect()
}

fn as_rows<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    let letters = board.letters();
    let cells = str::from_utf8(letters.as_flattened()).unwrap_or_default();
    serializer.collect_seq((0..8).filter_map(|row| cells.get(8 * row..8 * row + 8)))
}

/// Writes tags as one object.
pub fn as_object<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, value)))
}

/// Writes a value as the string that it prints as, without building that string.
pub fn as_text<S: Serializer>(value: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Writes `reply` as one line of JSON.
pub fn write_json(output: &mut impl io::Write, reply: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, reply)?;
    output.write_all(b"\n")
}
