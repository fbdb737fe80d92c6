use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::{Cost, Length},
        operation::{Freshness, Operation, Route},
        problem::Problem,
        state::State,
        whole::{Seed, Whole, seed_or_chance},
    },
    rules::{Move, Position, Square},
    study::{Answer, Difficulty, set_puzzle},
};

const DEFAULT_EMPTIES: usize = 8;
/// Many times what the slowest puzzle takes, so that only a busy server runs out of it.
const MOST_MS: u64 = 30_000;

/// How many empty squares a puzzle has.
pub type PuzzleSize = Whole<usize, 4, 16>;

/// Set an endgame puzzle
///
/// A position from a game as people play it, with three or more legal moves of which exactly one is proven to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = PuzzleRequest, example = json!({"seed": 20261231}))]
pub struct SetPuzzle {
    /// The same seed gives the same puzzle within one release, so a date such as 20261231 makes a daily one
    pub seed: Option<Seed>,
    /// How many squares are empty, from 4 to 16. The default is 8
    pub empties: Option<PuzzleSize>,
    /// easy, medium (the default) or hard: how few people would find the move
    pub difficulty: Option<Difficulty>,
}

/// A position in which only one move wins.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PuzzleReply {
    /// The solver is the player to move.
    pub position: State,
    /// The square that wins.
    #[schema(value_type = String, example = "g7")]
    pub solution: Square,
    /// By how much, with best play.
    pub score: i32,
    /// Best play to the end, starting with `solution`.
    #[schema(value_type = Vec<String>)]
    pub line: Vec<Move>,
    /// How often tournament players would choose the solution, from 0 to 1.
    pub share: f64,
    /// It follows from `share`.
    pub difficulty: Difficulty,
}

impl Operation for SetPuzzle {
    const NAME: &str = "puzzle";
    const ROUTE: Route = Route::SEARCH;
    type Input = ();
    type Reply = PuzzleReply;

    fn cost(&self, (): &()) -> Cost {
        Cost::Search(Length::Usual)
    }

    fn run(self, (): (), context: Context<'_>) -> Result<PuzzleReply, Problem> {
        let budget = context.budget(None, MOST_MS)?;
        let seed = seed_or_chance(self.seed);
        let empties = self.empties.map_or(DEFAULT_EMPTIES, PuzzleSize::get);
        let difficulty = self.difficulty.unwrap_or_default();
        match set_puzzle(seed, empties, difficulty, context.engine, &budget.limits) {
            Ok((position, answer)) => Ok(PuzzleReply::new(position, answer)),
            Err(_) => Err(budget.spent("before a puzzle was found; try again, or ask for fewer empties")),
        }
    }

    fn freshness(&self, _: &PuzzleReply) -> Freshness {
        if self.seed.is_some() { Freshness::Repeatable } else { Freshness::Passing }
    }
}

impl PuzzleReply {
    pub(crate) fn new(position: Position, Answer { solution, score, line, share }: Answer) -> Self {
        Self {
            position: position.into(),
            solution,
            score,
            line,
            share,
            difficulty: Difficulty::of_share(share),
        }
    }
}
