use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::api::{
    Code, Context, Cost, Operation, Problem,
    inputs::{Action, Line},
    reply::{State, Turn, turns},
    values::missing,
};

/// Play one move or several
///
/// Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
/// opponent's move. One illegal move fails the whole request.
#[derive(PartialEq, Deserialize, ToSchema)]
#[schema(as = PlayRequest)]
pub struct Play {
    r#move: Option<Action>,
}

/// The position after the moves.
#[derive(Serialize, ToSchema)]
pub struct PlayReply {
    #[serde(flatten)]
    state: State,
    /// The turns that were made, forced passes included.
    played: Vec<Turn>,
}

impl Operation for Play {
    const NAME: &str = "play";
    type Input = Line;
    type Reply = PlayReply;

    fn example() -> Value {
        json!({"moves": "f5d6"})
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn run(self, Line { mut game, has_moves }: Line, _: &Context<'_>) -> Result<PlayReply, Problem> {
        match (self.r#move, has_moves) {
            (Some(Action(action)), false) => {
                game.play(action).map_err(|refusal| {
                    Problem::illegal(game.position(), refusal).at_index(0).in_field("move")
                })?;
            }
            (None, true) => {}
            (None, false) => {
                return Err(missing("move", "a square such as \"d3\", or a list of them as moves"));
            }
            (Some(_), true) => {
                return Err(Code::InvalidRequest.because("give move or moves, not both").in_field("moves"));
            }
        }
        Ok(PlayReply { state: game.position().into(), played: turns(game.turns().iter().copied()) })
    }
}
