use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Operation, Problem,
        reply::{State, Turn, Winner, turns},
        values::TimeLimit,
    },
    rules::Position,
    search::{Playout, greedy, greedy_no_pass},
};

pub const DEFAULT_MS: u32 = 10_000;

/// Play a position to the end
///
/// The default policy, `greedy`, is a heuristic, so in a small endgame the proven result stands beside it. `perfect`
/// gives the proven result or the error `not_solved_in_time`. A text body is a list of endgames, and gets one winner a line.
#[derive(Clone, Copy, Deserialize, ToSchema)]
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
pub enum Policy {
    #[default]
    Greedy,
    GreedyNoPass,
    Perfect,
}

#[derive(Serialize, ToSchema)]
pub struct SolveReply {
    pub policy: Policy,
    pub winner: Winner,
    /// The final disc difference for the player who was to move, the empties going to the winner.
    pub score: i32,
    /// Every turn to the end of the game.
    pub played: Vec<Turn>,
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
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Proven {
    pub winner: Winner,
    /// For the player who was to move.
    pub score: i32,
}

impl Operation for Solve {
    const NAME: &str = "solve";
    type Input = Position;
    type Reply = SolveReply;

    fn cost(&self, &position: &Position) -> Cost {
        match self.policy {
            Some(Policy::Perfect) => Cost::of_search(position, None, self.time_limit_ms, DEFAULT_MS),
            _ => Cost::Instant,
        }
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<SolveReply, Problem> {
        let (policy, budget) =
            (self.policy.unwrap_or_default(), context.budget(self.time_limit_ms, DEFAULT_MS)?);
        let (Playout { turns: line, end }, nodes) = match policy.play_greedily(position) {
            Some(playout) => (playout, None),
            None => {
                #[cfg(debug_assertions)]
                panic_if_a_test_asks(position, context);
                let solution = context.engine.solve(position, &budget.limits);
                let solution = solution.map_err(|_| budget.unsolved_with_bounds(position, context.engine))?;
                (solution.line, Some(solution.nodes))
            }
        };
        let proven = |score| Proven { winner: position.to_move.winner_at(score).into(), score };
        Ok(SolveReply {
            policy,
            winner: end.leader().into(),
            score: end.score_for(position.to_move),
            played: turns(line),
            r#final: end.into(),
            perfect: (policy != Policy::Perfect).then(|| context.engine.solve_if_small(position).map(proven)),
            nodes,
            elapsed_ms: nodes.map(|_| context.elapsed_ms()),
        })
    }
}

/// Lets a test of the real binary see what a panic does in the middle of a search.
#[cfg(debug_assertions)]
fn panic_if_a_test_asks(position: Position, context: &Context<'_>) {
    if std::env::var("OTHELLO_TEST_PANIC_AT_EMPTIES") == Ok(position.board.empties().len().to_string()) {
        let (scope, limits) = Default::default();
        context.engine.analyze_with(position, scope, &limits, |so_far| assert!(so_far.depth < 2));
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
