//! Positions and moves, as replies show them. The doc comments here become the OpenAPI descriptions.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use crate::rules::{self, Board, Color, Kernel, Move, Position, Square, SquareSet, Status};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    /// `None` for a draw.
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Black => Some(Color::Black),
            Self::White => Some(Color::White),
            Self::Draw => None,
        }
    }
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

/// A board and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Setup {
    /// 8 rows of `B`, `W` and `-`, top row first.
    #[serde(serialize_with = "as_rows")]
    #[schema(value_type = Vec<String>, min_items = 8, max_items = 8)]
    pub board: Board,
    /// Whose turn it is.
    pub to_move: Color,
}

impl From<Position> for Setup {
    fn from(Position { board, to_move }: Position) -> Self {
        Self { board, to_move }
    }
}

impl From<Setup> for Position {
    fn from(Setup { board, to_move }: Setup) -> Self {
        Self { board, to_move }
    }
}

/// A position and what can happen next. It can be posted back as a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct State {
    /// 8 rows of `B`, `W` and `-`, top row first.
    #[serde(serialize_with = "as_rows")]
    #[schema(value_type = Vec<String>, min_items = 8, max_items = 8)]
    pub board: Board,
    /// Whose turn it is, even if that player must pass.
    pub to_move: Color,
    /// Whether that player can move.
    #[serde(serialize_with = "as_status")]
    pub status: Status,
    /// Null until the game is over.
    #[schema(required)]
    pub winner: Option<Winner>,
    /// Those on the board.
    pub discs: Discs,
    /// In row-major order.
    pub legal_moves: Vec<LegalMove>,
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        let status = position.status();
        Self {
            board: position.board,
            to_move: position.to_move,
            status,
            winner: (status == Status::GameOver).then(|| position.leader().into()),
            discs: position.board.into(),
            legal_moves: legal_moves(position),
        }
    }
}

impl From<&State> for Position {
    fn from(state: &State) -> Self {
        Self { board: state.board, to_move: state.to_move }
    }
}

/// How many squares hold each colour, and how many hold none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Discs {
    pub black: usize,
    pub white: usize,
    pub empty: usize,
}

impl From<Board> for Discs {
    fn from(board: Board) -> Self {
        Self {
            black: board.discs(Color::Black).len(),
            white: board.discs(Color::White).len(),
            empty: board.empties().len(),
        }
    }
}

/// A square that the player to move can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct LegalMove {
    /// The square.
    #[schema(value_type = String, example = "d3")]
    pub r#move: Square,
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
    let describe = |square: Square| LegalMove {
        r#move: square,
        row: square.row(),
        col: square.col(),
        flips: kernel.flips(position, square),
    };
    kernel.legal_moves(position).iter().map(describe).collect()
}

/// A move that was made. A pass has no `row` or `col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Turn {
    /// Who made it.
    pub player: Color,
    /// A square, or `pass`.
    #[schema(value_type = String, example = "d3")]
    pub r#move: Move,
    /// From 1 at the top.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub row: Option<u8>,
    /// From 1 at the left.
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
        r#move: turn.action,
        row: turn.action.square().map(Square::row),
        col: turn.action.square().map(Square::col),
        flips: turn.flips,
    };
    turns.into_iter().map(describe).collect()
}

fn as_rows<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    let letters = board.letters();
    let cells = str::from_utf8(letters.as_flattened()).unwrap_or_default();
    serializer.collect_seq((0..8).filter_map(|row| cells.get(8 * row..8 * row + 8)))
}

fn name_of(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::MustPass => "must_pass",
        Status::GameOver => "game_over",
    }
}

fn as_status<S: Serializer>(status: &Status, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(name_of(*status))
}

impl PartialSchema for Status {
    fn schema() -> RefOr<Schema> {
        let names = [Self::Playing, Self::MustPass, Self::GameOver].map(name_of);
        let about = "`must_pass`: only the opponent can move. `game_over`: nobody can.";
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(names))
            .description(Some(about))
            .into()
    }
}

impl ToSchema for Status {}

impl PartialSchema for Color {
    fn schema() -> RefOr<Schema> {
        let names = [Self::Black, Self::White].map(Self::name);
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).into()
    }
}

impl ToSchema for Color {
    fn name() -> Cow<'static, str> {
        "Player".into()
    }
}
