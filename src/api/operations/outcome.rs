use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        operation::{Operation, Route},
        problem::Problem,
        state::Winner,
        whole::{TimeLimit, Whole},
    },
    rules::{Move, Position},
};

const DEFAULT_MS: u64 = 10_000;

/// In discs.
pub type Komi = Whole<i32, -64, 64>;

/// Prove who wins
///
/// This is quicker than proving by how much. Running out of time is the error `not_solved_in_time`, with the
/// `bounds` that had been proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = OutcomeRequest, example = json!({"board": "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"}))]
pub struct Outcome {
    /// Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
    pub komi: Option<Komi>,
    /// Includes waiting for a thread. The default is 10000
    pub time_limit_ms: Option<TimeLimit>,
}

/// Who wins with perfect play.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct OutcomeReply {
    /// For the player to move.
    pub outcome: Verdict,
    /// The same, by colour.
    pub winner: Winner,
    /// A square or `pass` that keeps the outcome, though perhaps not the best score; null in a finished game.
    #[schema(required, value_type = Option<String>)]
    pub best_move: Option<Move>,
    /// The positions searched.
    pub nodes: u64,
    /// How long the proof took.
    pub elapsed_ms: f64,
    /// As it was given; left out for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub komi: Option<i32>,
}

/// For the player to move, with perfect play, after any `komi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

impl Operation for Outcome {
    const NAME: &str = "outcome";
    const ROUTE: Route = Route::SEARCH;
    type Input = Position;
    type Reply = OutcomeReply;

    fn cost(&self, &position: &Position) -> Cost {
        Cost::of_search(position, None, self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get))
    }

    fn run(self, position: Position, context: Context<'_>) -> Result<OutcomeReply, Problem> {
        let budget = context.budget(self.time_limit_ms, DEFAULT_MS)?;
        let komi = self.komi.map(Komi::get);
        let proof = context.engine.outcome_with_komi(position, komi.unwrap_or(0), &budget.limits);
        let proven = proof.map_err(|_| budget.unsolved_with_bounds(position, context.engine))?;
        Ok(OutcomeReply {
            outcome: match proven.winner {
                Some(winner) if winner == position.to_move => Verdict::Win,
                Some(_) => Verdict::Loss,
                None => Verdict::Draw,
            },
            winner: proven.winner.into(),
            best_move: proven.best_move,
            nodes: proven.nodes,
            elapsed_ms: context.elapsed_ms(),
            komi,
        })
    }
}
