//! The shapes of requests, for the document only: the operations read their fields one by one, to give
//! each fault its own error. A test keeps the names in step.
#![allow(dead_code, reason = "these types are described, never built")]

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{formats::records::Format, operations::task::Policy};

/// Any arrangement of discs. Black is `B`, `X` or `*`; white is `W` or `O`; empty is `-`, `.`, `E` or `_`.
#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Board {
    /// `start`, 64 cells, a diagram, or an OBF line (64 cells and the side to move).
    Text(String),
    /// 8 rows of 8 cells, top row first.
    Rows(Vec<String>),
    /// 8 arrays of 8 cells.
    Cells(Vec<Vec<String>>),
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Move {
    /// A square such as `d3`, or `pass`.
    Name(String),
    Square(RowAndCol),
}

/// A LegalMove or a Turn from a reply is accepted too.
#[derive(Deserialize, ToSchema)]
pub struct RowAndCol {
    /// From the top.
    #[schema(minimum = 1, maximum = 8)]
    row: u8,
    /// From the left.
    #[schema(minimum = 1, maximum = 8)]
    col: u8,
}

/// A State from a reply is accepted too.
#[derive(ToSchema)]
pub struct PositionRequest {
    board: Board,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
}

/// Give `move` or `moves`.
#[derive(Deserialize, ToSchema)]
pub struct PlayRequest {
    board: Board,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
    #[schema(nullable = false)]
    r#move: Option<Move>,
    #[schema(nullable = false)]
    moves: Option<Vec<Move>>,
}

#[derive(ToSchema)]
pub struct SolveRequest {
    board: Board,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
    #[schema(nullable = false)]
    policy: Option<Policy>,
    /// Includes waiting for a thread. The default is 10000.
    #[schema(minimum = 1)]
    time_limit_ms: Option<u32>,
}

#[derive(ToSchema)]
pub struct AnalyzeRequest {
    board: Board,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
    /// Includes waiting for a thread. The default is 1000.
    #[schema(minimum = 1)]
    time_limit_ms: Option<u32>,
    /// Caps the look-ahead, for weaker play.
    #[schema(minimum = 1, maximum = 60)]
    depth: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
pub enum ScriptRequest {
    Commands(CommandsRequest),
    Whole(WholeScriptRequest),
}

#[derive(Deserialize, ToSchema)]
pub struct CommandsRequest {
    board: Board,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
    /// `L`, `Mrc`, and optionally `Q` as the last.
    commands: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct WholeScriptRequest {
    /// The judge's input.
    script: String,
}

#[derive(ToSchema)]
pub struct ReplayRequest {
    /// The text of the file.
    record: String,
    #[schema(nullable = false)]
    format: Option<Format>,
}

#[derive(ToSchema)]
pub struct ReviewRequest {
    /// The text of the file.
    record: String,
    #[schema(nullable = false)]
    format: Option<Format>,
    /// Which game, from 1. Needed if there are several.
    #[schema(minimum = 1)]
    game: Option<u32>,
    /// For the whole game. The default is 10000.
    #[schema(minimum = 1)]
    time_limit_ms: Option<u32>,
}

/// A file as it is on disk.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct File(Vec<u8>);

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PositionQuery {
    /// `start`, 64 cells, or an OBF line.
    #[param(example = "start")]
    board: String,
    /// `black`, `white` or a disc letter. Needed unless the board is `start` or an OBF line.
    to_move: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SolveQuery {
    /// The default is `greedy`.
    policy: Option<Policy>,
    /// Includes waiting for a thread. The default is 10000.
    #[param(minimum = 1)]
    time_limit_ms: Option<u32>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AnalyzeQuery {
    /// Includes waiting for a thread. The default is 1000.
    #[param(minimum = 1)]
    time_limit_ms: Option<u32>,
    /// Caps the look-ahead, for weaker play.
    #[param(minimum = 1, maximum = 60)]
    depth: Option<u32>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ReplayQuery {
    /// Detected if left out.
    format: Option<Format>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ReviewQuery {
    /// Which game, from 1. Needed if there are several.
    #[param(minimum = 1)]
    game: Option<u32>,
    /// For the whole game. The default is 10000.
    #[param(minimum = 1)]
    time_limit_ms: Option<u32>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operations::{games, script, task::Operation};

    fn fields_of<T: ToSchema>() -> Vec<String> {
        let utoipa::openapi::RefOr::T(utoipa::openapi::Schema::Object(object)) = T::schema() else {
            panic!()
        };
        object.properties.into_keys().collect()
    }

    #[test]
    fn the_documented_fields_are_the_ones_that_the_operations_read() {
        assert_eq!(fields_of::<PositionRequest>(), Operation::LegalMoves.fields());
        assert_eq!(fields_of::<PlayRequest>(), Operation::Play.fields());
        assert_eq!(fields_of::<SolveRequest>(), Operation::Solve.fields());
        assert_eq!(fields_of::<AnalyzeRequest>(), Operation::Analyze.fields());
        assert_eq!(
            [fields_of::<CommandsRequest>(), fields_of::<WholeScriptRequest>()].concat(),
            script::FIELDS
        );
        assert_eq!(fields_of::<ReplayRequest>(), games::REPLAY_FIELDS);
        assert_eq!(fields_of::<ReviewRequest>(), games::REVIEW_FIELDS);
    }
}
