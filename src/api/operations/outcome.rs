use std::str::FromStr;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};
use utoipa::ToSchema;

use crate::{
    api::{Context, Cost, Operation, Problem, TimeLimit, reply::Winner, values::unexpected},
    rules::{Move, Position},
};

/// Prove who wins
///
/// This is quicker than proving by how much. Running out of time is the error `not_solved_in_time`, with the
/// `bounds` that had been proven.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema, Args)]
#[schema(as = OutcomeRequest)]
pub struct Outcome {
    /// Taken from the mover's score before it is judged, so 28 asks whether that is above, at or below +28
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[schema(value_type = Option<i32>, minimum = -64, maximum = 64)]
    komi: Option<Komi>,
    /// Includes waiting for a thread. The default is 10000
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<TimeLimit>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
struct Komi(i32);

#[derive(Serialize, ToSchema)]
pub struct OutcomeReply {
    pub outcome: Verdict,
    pub winner: Winner,
    /// A square or `pass` that keeps the outcome, though perhaps not the best score; null in a finished game.
    #[schema(required)]
    pub best_move: Option<&'static str>,
    pub nodes: u64,
    pub elapsed_ms: f64,
    #[serde(skip)]
    pub komi: i32,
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

    fn example() -> Value {
        json!({"board": "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"})
    }

    fn cost(&self) -> Cost {
        Cost::Search
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<OutcomeReply, Problem> {
        let (budget, engine) = (context.budget(self.time_limit_ms, 10_000)?, context.engine);
        let komi = self.komi.map_or(0, |komi| komi.0);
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
            komi,
        })
    }
}

impl Komi {
    const EXPECTED: &str = "a whole number from -64 to 64";
}

impl FromStr for Komi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() <= 64.0);
        number.map(|number| Self(number as i32)).ok_or_else(|| format!("expected {}", Self::EXPECTED))
    }
}

impl TryFrom<&RawValue> for Komi {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        json.get().parse().map_err(|_| unexpected(json, Self::EXPECTED))
    }
}
