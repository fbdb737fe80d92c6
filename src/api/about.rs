//! What a record says of its game, as replies show it.

use serde::Serialize;
use utoipa::ToSchema;

use super::state::Winner;
use crate::notation::{self, Outcome};

/// What a record says of its game, whatever its format calls things. What is not known is null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct About {
    /// A name, or WTHOR's number for a player who has none.
    #[schema(required)]
    pub black: Option<String>,
    /// The same.
    #[schema(required)]
    pub white: Option<String>,
    /// The tournament or the like.
    #[schema(required)]
    pub event: Option<String>,
    /// As far as it is known: `2024-05-03`, `2024-05` or `2024`.
    #[schema(required, example = "2024-05-03")]
    pub date: Option<String>,
    /// Black first: `26-38`, with the empty squares going to the winner; or `1-0` or `0-1` if only the winner is
    /// known. Null if the game is unfinished, and its record states no result.
    #[schema(required, example = "26-38")]
    pub result: Option<String>,
    /// Null if `result` is.
    #[schema(required)]
    pub winner: Option<Winner>,
    /// Null if `result` is.
    #[schema(required)]
    pub ending: Option<Ending>,
    /// The names of the tags that say how it ended. Drop those when you change its moves.
    pub result_tags: Vec<String>,
}

/// Why a game ended. `board`: nobody could move. `stated`: its tags give a result, but neither resignation nor time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the schema has room only for the comment above")]
pub enum Ending {
    Board,
    Resignation,
    Time,
    Stated,
}

impl From<notation::About<'_>> for About {
    fn from(about: notation::About<'_>) -> Self {
        Self {
            black: about.black.map(Into::into),
            white: about.white.map(Into::into),
            event: about.event.map(Into::into),
            date: about.date,
            result: about.outcome.map(Outcome::result),
            winner: about.outcome.map(|outcome| outcome.winner().into()),
            ending: about.outcome.map(|outcome| outcome.ending.into()),
            result_tags: about.result_tags.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<notation::Ending> for Ending {
    fn from(ending: notation::Ending) -> Self {
        match ending {
            notation::Ending::Board => Self::Board,
            notation::Ending::Resignation => Self::Resignation,
            notation::Ending::Time => Self::Time,
            notation::Ending::Stated => Self::Stated,
        }
    }
}
