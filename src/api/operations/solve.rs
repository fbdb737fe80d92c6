use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        budget::Budget,
        context::Context,
        cost::Cost,
        operation::{Operation, Route},
        problem::Problem,
        state::{State, Turn, Winner, turns},
        whole::TimeLimit,
    },
    rules::Position,
    search::{Playout, greedy, greedy_no_pass},
};

const DEFAULT_MS: u64 = 10_000;
const ENDGAMES: &str =
    "wwwbbbbw\nwwwwwwww\nwwwwwbwb\nwwwwbwbb\nwwwwbbeb\nwwwwwbbe\nwwbbbwbb\nwwwwwwww\nblack\nendofinput\n";

/// Play a position to the end
///
/// The default policy, `greedy`, is a heuristic, so in a small endgame the proven result stands beside it. `perfect`
/// gives the proven result or the error `not_solved_in_time`. A text body is a list of endgames, and gets one winner a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = SolveRequest, example = json!({"board": "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X", "policy": "perfect"}))]
pub struct Solve {
    /// greedy (the default, a heuristic), greedy_no_pass or perfect
    pub policy: Option<Policy>,
    /// Includes waiting for a thread. The default is 10000, or on the command line none
    pub time_limit_ms: Option<TimeLimit>,
}

/// `greedy` plays the legal move that flips most discs, a heuristic. `greedy_no_pass` does the same, but
/// drops a disc on the first empty square instead of passing. `perfect` plays the best move, proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the text above has them")]
pub enum Policy {
    #[default]
    Greedy,
    GreedyNoPass,
    Perfect,
}

/// A game played to its end.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SolveReply {
    /// How both sides played.
    pub policy: Policy,
    /// With that play.
    pub winner: Winner,
    /// The final disc difference for the player who was to move, the empties going to the winner.
    pub score: i32,
    /// Every turn to the end of the game.
    pub played: Vec<Turn>,
    /// Where it ends.
    pub r#final: State,
    /// The result of best play, up to 12 empty squares, and null with more. Only with a greedy policy.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Proven>)]
    pub perfect: Option<Option<Proven>>,
    /// The positions searched. Only with `perfect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub nodes: Option<u64>,
    /// Only with `perfect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub elapsed_ms: Option<f64>,
}

/// The result of best play by both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Proven {
    /// With that play.
    pub winner: Winner,
    /// For the player who was to move.
    pub score: i32,
}

impl Operation for Solve {
    const NAME: &str = "solve";
    const ROUTE: Route = Route { text_example: Some(ENDGAMES), ..Route::SEARCH };
    type Input = Position;
    type Reply = SolveReply;

    fn cost(&self, &position: &Position) -> Cost {
        if self.policy == Some(Policy::Perfect) {
            Cost::of_search(position, None, self.ms())
        } else {
            Cost::Instant
        }
    }

    fn run(self, position: Position, context: Context<'_>) -> Result<SolveReply, Problem> {
        let policy = self.policy.unwrap_or_default();
        let budget = self.budget(context)?;
        if let Some(playout) = policy.play_greedily(position) {
            let proven = |score| Proven { winner: position.to_move.winner_at(score).into(), score };
            let perfect = context.engine.solve_if_small(position).map(proven);
            return Ok(SolveReply { perfect: Some(perfect), ..SolveReply::new(policy, position, playout) });
        }
        let proof = context.engine.solve(position, &budget.limits);
        let solution = proof.map_err(|_| budget.unsolved_with_bounds(position, context.engine))?;
        Ok(SolveReply {
            nodes: Some(solution.nodes),
            elapsed_ms: Some(context.elapsed_ms()),
            ..SolveReply::new(policy, position, solution.line)
        })
    }
}

impl Solve {
    pub(super) fn ms(self) -> u64 {
        self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get)
    }

    pub(super) fn budget(self, context: Context<'_>) -> Result<Budget, Problem> {
        context.budget(self.time_limit_ms, DEFAULT_MS)
    }
}

impl SolveReply {
    fn new(policy: Policy, start: Position, playout: Playout) -> Self {
        Self {
            policy,
            winner: playout.end.leader().into(),
            score: playout.end.score_for(start.to_move),
            played: turns(playout.turns),
            r#final: playout.end.into(),
            perfect: None,
            nodes: None,
            elapsed_ms: None,
        }
    }
}

impl Policy {
    /// `None` for the policy that needs a search.
    pub(super) fn play_greedily(self, position: Position) -> Option<Playout> {
        match self {
            Self::Greedy => Some(greedy(position)),
            Self::GreedyNoPass => Some(greedy_no_pass(position)),
            Self::Perfect => None,
        }
    }
}
