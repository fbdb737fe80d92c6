use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        operation::{Operation, Route},
        problem::Problem,
        state::State,
    },
    rules::Position,
};

/// List the legal moves
///
/// A State from a reply is accepted as the request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = PositionRequest, example = json!({"moves": "f5d6"}))]
pub struct LegalMoves {}

impl Operation for LegalMoves {
    const NAME: &str = "legal-moves";
    const ROUTE: Route = Route::RULES;
    type Input = Position;
    type Reply = State;

    fn run(self, position: Position, _: Context<'_>) -> Result<State, Problem> {
        Ok(position.into())
    }
}
