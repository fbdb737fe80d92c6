use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{Context, Cost, Operation, Problem, reply::State},
    rules::Position,
};

/// List the legal moves
///
/// A State from a reply is accepted as the request.
#[derive(PartialEq, Deserialize, ToSchema)]
#[schema(as = PositionRequest)]
pub struct LegalMoves {}

impl Operation for LegalMoves {
    const NAME: &str = "legal-moves";
    type Input = Position;
    type Reply = State;

    fn example() -> Value {
        json!({"moves": "f5d6"})
    }

    fn cost(&self) -> Cost {
        Cost::Instant
    }

    fn run(self, position: Position, _: &Context<'_>) -> Result<State, Problem> {
        Ok(position.into())
    }
}
