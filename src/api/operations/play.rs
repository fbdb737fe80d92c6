use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{
        Code, Context, Cost, Operation, Problem,
        inputs::Action,
        reply::{State, Turn, turns},
        values::{List, missing},
    },
    rules::{Game, Position},
};

/// Play one move or several
///
/// Give `move` or `moves`. A forced pass may be left out: if only the opponent can move, a square is the
/// opponent's move. One illegal move fails the whole request.
#[derive(PartialEq, Deserialize, ToSchema)]
#[schema(as = PlayRequest)]
pub struct Play {
    r#move: Option<Action>,
    #[schema(value_type = Option<Vec<Action>>)]
    moves: Option<List<Action>>,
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
    type Input = Position;
    type Reply = PlayReply;

    fn example() -> Value {
        json!({"board": "start", "moves": ["f5", "d6"]})
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn run(self, position: Position, _: &Context<'_>) -> Result<PlayReply, Problem> {
        let mut game = Game::new(position);
        let mut make = |Action(action)| {
            game.play(action).map(drop).map_err(|refusal| Problem::illegal(game.position(), refusal))
        };
        match (self.r#move, self.moves) {
            (Some(action), None) => make(action).map_err(|mut problem| {
                problem.context.index = Some(0);
                problem.in_field("move")
            })?,
            (None, Some(List(actions))) => {
                for (index, action) in actions.into_iter().enumerate() {
                    make(action).map_err(|problem| problem.in_item("moves", index))?;
                }
            }
            (None, None) => {
                return Err(missing("move", "a square such as \"d3\", or a list of them as moves"));
            }
            (Some(_), Some(_)) => {
                return Err(Code::InvalidRequest.because("give move or moves, not both").in_field("moves"));
            }
        }
        Ok(PlayReply { state: game.position().into(), played: turns(game.turns().iter().copied()) })
    }
}
