//! The one shape of every error: an RFC 9457 problem.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::state::{LegalMove, legal_moves};
use crate::{
    notation::{
        BoardError, EncodingError, FileError, GameError,
        contest::{Fault, LineError},
        positions::BoardFault,
    },
    rules::{Color, Position, Status},
};

/// What went wrong, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`docs/api.md` has a table of them")]
pub enum Code {
    MalformedRequest,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    TooLarge,
    InvalidRequest,
    InvalidBoard,
    InvalidMove,
    IllegalMove,
    InvalidScript,
    InvalidGame,
    NotSolvedInTime,
    Overloaded,
    Internal,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::MalformedRequest => (400, "Malformed request"),
            Self::NotFound => (404, "Not found"),
            Self::MethodNotAllowed => (405, "Method not allowed"),
            Self::RequestTimeout => (408, "Request timeout"),
            Self::TooLarge => (413, "Too large"),
            Self::InvalidRequest => (422, "Invalid request"),
            Self::InvalidBoard => (422, "Invalid board"),
            Self::InvalidMove => (422, "Invalid move"),
            Self::IllegalMove => (422, "Illegal move"),
            Self::InvalidScript => (422, "Invalid script"),
            Self::InvalidGame => (422, "Invalid game"),
            Self::NotSolvedInTime => (422, "Not solved in time"),
            Self::Overloaded => (503, "Overloaded"),
            Self::Internal => (500, "Internal error"),
        }
    }

    /// A problem of this kind.
    pub fn because(self, detail: impl Display) -> Problem {
        let (status, title) = self.status_and_title();
        Problem {
            r#type: self,
            title,
            status,
            code: self,
            detail: detail.to_string(),
            context: Box::default(),
        }
    }
}

/// An error (RFC 9457).
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    /// `urn:othello:problem:` and the code.
    #[serde(serialize_with = "as_type")]
    #[schema(value_type = String, example = "urn:othello:problem:illegal_move")]
    r#type: Code,
    /// The same for every problem of its type.
    pub title: &'static str,
    /// The HTTP status.
    pub status: u16,
    /// What went wrong, for programs.
    pub code: Code,
    /// What is wrong, where, and what would be right.
    pub detail: String,
    /// Where it is, and what could have been done.
    #[serde(flatten)]
    #[schema(value_type = ProblemContext)]
    pub context: Box<ProblemContext>,
}

fn as_type<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("urn:othello:problem:{}", fmt::from_fn(|f| code.serialize(f))))
}

/// The fields that a problem has where they apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ProblemContext {
    /// The field at fault, as a JSON pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pointer: Option<String>,
    /// The physical line of a text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line_number: Option<usize>,
    /// The place in `moves`, in `commands` or among a game's moves, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub index: Option<usize>,
    /// Who had to move, after any forced pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub player: Option<Color>,
    /// What that player could have played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub legal_moves: Option<Vec<LegalMove>>,
    /// The limit that was passed, as `/v1/info` names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub limit: Option<&'static str>,
    /// For a proof that ran out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub bounds: Option<Bounds>,
}

/// What had been proven of the score when time ran out: it is from `lower` to `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Bounds {
    /// The least that it can be.
    pub lower: i32,
    /// The most that it can be.
    pub upper: i32,
}

impl Problem {
    /// That of its JSON.
    pub const MEDIA_TYPE: &str = "application/problem+json";

    /// As a route would send it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a problem has string keys")
    }

    /// Puts `name` in front of the pointer. Errors travel outwards, so the innermost step comes first.
    pub(crate) fn in_field(mut self, name: impl Display) -> Self {
        let name = format!("{name:.64}").replace('~', "~0").replace('/', "~1");
        self.context.pointer = Some(format!("/{name}{}", self.context.pointer.unwrap_or_default()));
        self
    }

    /// Starts the detail with the `subject` that it is about.
    pub(crate) fn about(mut self, subject: impl Display) -> Self {
        self.detail = format!("{subject}: {}", self.detail);
        self
    }

    /// Places the problem in item `index` of an array, which has this `name`.
    pub(crate) fn in_item(self, name: &str, index: usize) -> Self {
        self.about(format!("{name}[{index}]")).at_index(index).in_field(index)
    }

    /// Says which item of a list is at fault, from 0.
    #[must_use]
    pub fn at_index(mut self, index: usize) -> Self {
        self.context.index = Some(index);
        self
    }

    pub(crate) fn on_line(mut self, line_number: usize) -> Self {
        self.context.line_number = Some(line_number);
        self.about(format!("line {line_number}"))
    }

    pub(crate) fn past_limit(mut self, limit: &'static str) -> Self {
        self.detail = format!("{} (limit: {limit})", self.detail);
        self.context.limit = Some(limit);
        self
    }

    /// For a board in a file that names no side.
    fn asking_for_side(mut self) -> Self {
        self.detail += ", or give to_move (--to-move on the command line)";
        self.in_field("to_move")
    }

    /// Adds who had to move in `position`, and what they could have played.
    pub(crate) fn with_choices(mut self, position: Position) -> Self {
        let position = if position.status() == Status::MustPass { position.passed() } else { position };
        self.context.player = Some(position.to_move);
        self.context.legal_moves = Some(legal_moves(position));
        self
    }

    pub(crate) fn internal() -> Self {
        Code::Internal
            .because("the service failed on this request; that is a bug, and its log has the details")
    }

    pub(crate) fn stopped() -> Self {
        Code::Overloaded
            .because("the server is shutting down, or the caller has cancelled the work; try again")
    }

    /// `layout` is the code for a fault that is neither in a board nor an illegal move.
    pub(crate) fn from_fault(fault: Fault, layout: Code) -> Self {
        match fault {
            Fault::Board(error) => error.into(),
            Fault::Illegal(position, message) => Code::IllegalMove.because(message).with_choices(position),
            Fault::Layout(message) => layout.because(message),
        }
    }

    pub(crate) fn from_line(error: LineError, layout: Code) -> Self {
        Self::from_fault(error.fault, layout).on_line(error.line_number)
    }
}

impl From<BoardError> for Problem {
    fn from(error: BoardError) -> Self {
        Code::InvalidBoard.because(error)
    }
}

impl From<BoardFault> for Problem {
    fn from(fault: BoardFault) -> Self {
        match fault {
            BoardFault::Board(error, line_number) => {
                let problem = match error {
                    BoardError::NoSide => Code::InvalidBoard.because(error).asking_for_side(),
                    error => error.into(),
                };
                line_number.into_iter().fold(problem, Self::on_line)
            }
            BoardFault::List(error) => Self::from_line(error, Code::InvalidRequest),
            BoardFault::StrayMoves(refusal) => Code::IllegalMove.because(format!(
                "the moves beside the board neither lead to it nor go on from it: {refusal}"
            )),
            BoardFault::StrayDiagram(line) => Code::InvalidGame
                .because(
                    "moves may start from this diagram or from the usual start; write each game on one line, after \
                     its 64 cells and its side",
                )
                .on_line(line),
        }
    }
}

impl From<EncodingError> for Problem {
    fn from(error: EncodingError) -> Self {
        Code::MalformedRequest.because(error)
    }
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Encoding(error) if error != EncodingError::Binary => error.into(),
            error => Code::InvalidGame.because(error),
        }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        let mut problem = Code::InvalidGame.because(&error);
        problem.context.line_number = error.line_number;
        problem.context.index = error.index;
        match error.illegal {
            _ if error.is_long_tag() => problem.past_limit("max_tag_bytes"),
            _ if error.lacks_side() => problem.asking_for_side(),
            Some((position, _)) => problem.with_choices(position),
            None => problem,
        }
    }
}
