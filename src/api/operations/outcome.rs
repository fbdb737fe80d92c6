use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Operation, Problem,
        reply::Winner,
        values::{TimeLimit, Whole},
    },
    rules::{Move, Position},
};

const DEFAULT_MS: u32 = 10_000;

type Komi = Whole<-64, 64>;

/// Prove who wins
///
/// This is quicker than proving by how much. Running out of time is the error `not_solved_in_time`, with the
/// `bounds` that had been proven.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = OutcomeRequest, example = json!({"board": "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"}))]
pub struct Outcome {
    /// Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
    komi: Option<Komi>,
    /// Includes waiting for a thread. The default is 10000
    time_limit_ms: Option<TimeLimit>,
}

#[derive(Serialize, ToSchema)]
pub struct OutcomeReply {
    pub outcome: Verdict,
    pub winner: Winner,
    /// A square or `pass` that keeps the outcome, though perhaps not the best score; null in a finished game.
    #[schema(required)]
    pub best_move: Option<&'static str>,
    pub nodes: u64,
    pub elapsed_ms: f64,
    /// As it was given; left out for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub komi: Option<i32>,
}

/// For the player to move, with perfect play, after any `komi`.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

impl Operation for Outcome {
    const NAME: &str = "outcome";
    type Input = Position;
    type Reply = OutcomeReply;

    fn cost(&self, &position: &Position) -> Cost {
        Cost::of_search(position, None, self.time_limit_ms, DEFAULT_MS)
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<OutcomeReply, Problem> {
        let (budget, engine) = (context.budget(self.time_limit_ms, DEFAULT_MS)?, context.engine);
        let komi = self.komi.map_or(0, |komi| komi.0 as i32);
        let proven = engine
            .outcome_with_komi(position, komi, &budget.limits)
            .map_err(|_| budget.unsolved_with_bounds(position, engine))?;
        Ok(OutcomeReply {
            outcome: match proven.winner {
                Some(winner) if winner == position.to_move => Verdict::Win,
                Some(_) => Verdict::Loss,
                None => Verdict::Draw,
            },
            winner: proven.winner.into(),
            best_move: proven.best_move.map(Move::name),
            nodes: proven.nodes,
            elapsed_ms: context.elapsed_ms(),
            komi: self.komi.map(|_| komi),
        })
    }
}
