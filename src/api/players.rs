//! The option `player`, and those whom it finds.

use serde::Serialize;
use utoipa::ToSchema;

use super::problem::{Code, Problem};
use crate::explorer::PlayerGames;

/// Each of its words is looked for in many names, and the explorer does that on a thread that serves other requests.
const LONGEST_NAME: usize = 200;

/// A player whose name has the words that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct MatchedPlayer {
    /// As the games spell it.
    pub name: String,
    /// How many of the reply's `games` are this player's, which may be none.
    pub games: usize,
}

impl From<PlayerGames<'_>> for MatchedPlayer {
    fn from(PlayerGames { name, games }: PlayerGames<'_>) -> Self {
        Self { name: name.into(), games }
    }
}

pub fn check_player(player: Option<&str>) -> Result<(), Problem> {
    if player.is_some_and(|name| name.chars().nth(LONGEST_NAME).is_some()) {
        let detail = format!("player: expected a name of at most {LONGEST_NAME} characters");
        return Err(Code::InvalidRequest.because(detail).in_field("player"));
    }
    Ok(())
}
