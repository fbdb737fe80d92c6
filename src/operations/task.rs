//! The four operations on one position. Each is a route, and can be a line of a batch.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Code, Problem, Runner, TimeLimits,
    fields::{Fields, missing},
    reply::{State, Turn, Winner, turns},
};
use crate::{
    rules::Position,
    search::{Playout, Scope, greedy, greedy_no_pass},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    #[serde(alias = "legal_moves")]
    LegalMoves,
    Play,
    Solve,
    Analyze,
}

impl Operation {
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::LegalMoves => &["board", "to_move"],
            Self::Play => &["board", "to_move", "move", "moves"],
            Self::Solve => &["board", "to_move", "policy", "time_limit_ms"],
            Self::Analyze => &["board", "to_move", "time_limit_ms", "depth"],
        }
    }
}

/// `greedy` plays the legal move that flips most discs, a heuristic. `greedy_no_pass` does the same, but
/// drops a disc on the first empty square instead of passing. `perfect` plays the best move, proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    #[default]
    Greedy,
    #[serde(alias = "greedy-no-pass")]
    GreedyNoPass,
    Perfect,
}

impl Policy {
    pub fn read(fields: &Fields<'_>) -> Result<Self, Problem> {
        Ok(fields.choice("policy", "greedy, greedy_no_pass or perfect")?.unwrap_or_default())
    }

    /// `None` for the policy that needs a search.
    pub fn play_greedily(self, position: Position) -> Option<Playout> {
        match self {
            Self::Greedy => Some(greedy(position)),
            Self::GreedyNoPass => Some(greedy_no_pass(position)),
            Self::Perfect => None,
        }
    }
}

/// A request that has been read, with all that takes only microseconds already done.
pub enum Task {
    Done(Reply),
    Search(Search),
}

#[derive(Clone, Copy, Debug)]
pub enum Search {
    Solve { position: Position, time: Duration },
    Analyze { position: Position, time: Duration, depth: Option<u32> },
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Reply {
    Play(PlayReply),
    State(State),
    Solve(SolveReply),
    Analyze(AnalyzeReply),
}

impl Reply {
    /// Whether asking again could not give a better answer.
    pub fn is_final(&self) -> bool {
        !matches!(self, Self::Analyze(analysis) if analysis.ranking.iter().any(|scored| !scored.exact))
    }
}

/// The position after the moves.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PlayReply {
    #[serde(flatten)]
    pub state: State,
    /// The turns that were made, forced passes included.
    pub played: Vec<Turn>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SolveReply {
    pub policy: Policy,
    pub winner: Winner,
    /// The final disc difference for the player who was to move, the empties going to the winner.
    pub score: i32,
    /// Every turn to the end of the game.
    pub played: Vec<Turn>,
    pub r#final: State,
    /// The positions searched. Only with `perfect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub nodes: Option<u64>,
    /// Only with `perfect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub elapsed_ms: Option<f64>,
}

impl SolveReply {
    fn new(policy: Policy, start: Position, Playout { turns: line, end }: Playout) -> Self {
        let (winner, score) = (end.leader().into(), end.score_for(start.to_move));
        Self {
            policy,
            winner,
            score,
            played: turns(line),
            r#final: end.into(),
            nodes: None,
            elapsed_ms: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AnalyzeReply {
    pub position: State,
    /// Whether `score` and `best_move` are proven.
    pub exact: bool,
    /// The final disc difference for the player to move.
    pub score: i32,
    /// A square or `pass`; null in a finished game.
    #[schema(required)]
    pub best_move: Option<&'static str>,
    /// The expected play, starting with `best_move`.
    pub line: Vec<&'static str>,
    /// Every legal move, best first.
    pub ranking: Vec<RankedMove>,
    /// How many moves ahead the best move was searched.
    pub depth: u32,
    pub nodes: u64,
    pub elapsed_ms: f64,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct RankedMove {
    pub r#move: &'static str,
    /// For the player who makes the move.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
}

impl Task {
    pub fn read(operation: Operation, fields: &Fields<'_>, times: TimeLimits) -> Result<Self, Problem> {
        fields.refuse_unknown(operation.fields())?;
        let position = fields.position()?;
        Ok(match operation {
            Operation::LegalMoves => Self::Done(Reply::State(position.into())),
            Operation::Play => Self::Done(Reply::Play(play(position, fields)?)),
            Operation::Solve => {
                let (policy, time) = (Policy::read(fields)?, times.read(fields, TimeLimits::DEFAULT_MS)?);
                match policy.play_greedily(position) {
                    Some(playout) => Self::Done(Reply::Solve(SolveReply::new(policy, position, playout))),
                    None => Self::Search(Search::Solve { position, time }),
                }
            }
            Operation::Analyze => Self::Search(Search::Analyze {
                position,
                time: times.read(fields, TimeLimits::DEFAULT_ANALYZE_MS)?,
                depth: fields.number("depth", 1..=60)?,
            }),
        })
    }

    pub fn run(self, runner: &mut Runner) -> Result<Reply, Problem> {
        match self {
            Self::Done(reply) => Ok(reply),
            Self::Search(Search::Solve { position, time }) => {
                solve(position, Policy::Perfect, time, runner).map(Reply::Solve)
            }
            Self::Search(Search::Analyze { position, time, depth }) => {
                Ok(Reply::Analyze(analyze(position, time, depth, runner)))
            }
        }
    }
}

fn play(mut position: Position, fields: &Fields<'_>) -> Result<PlayReply, Problem> {
    let mut played = Vec::new();
    let mut make = |action| {
        played.extend(position.play_or_pass(action).map_err(|refusal| Problem::illegal(position, refusal))?);
        Ok(())
    };
    match (fields.single_move()?, fields.moves()?) {
        (Some(action), None) => make(action).map_err(|mut problem: Problem| {
            problem.context.index = Some(0);
            problem.in_field("move")
        })?,
        (None, Some(actions)) => actions.into_iter().enumerate().try_for_each(|(index, action)| {
            make(action).map_err(|problem| problem.in_item("moves", index).in_field("moves"))
        })?,
        (None, None) => return Err(missing("move", "a square such as \"d3\", or a list of them as moves")),
        (Some(_), Some(_)) => {
            return Err(Code::InvalidRequest.because("give move or moves, not both").in_field("moves"));
        }
    }
    Ok(PlayReply { state: position.into(), played: turns(played) })
}

pub fn solve(
    position: Position,
    policy: Policy,
    time: Duration,
    runner: &mut Runner,
) -> Result<SolveReply, Problem> {
    if let Some(playout) = policy.play_greedily(position) {
        return Ok(SolveReply::new(policy, position, playout));
    }
    let solution = runner.searcher.solve(position, &runner.limits(time));
    #[cfg(debug_assertions)]
    panic_if_a_test_asks(position);
    let solution = solution.map_err(|_| runner.unsolved(position.board.empties().len(), time))?;
    Ok(SolveReply {
        nodes: Some(solution.nodes),
        elapsed_ms: Some(runner.elapsed_ms()),
        ..SolveReply::new(policy, position, solution.line)
    })
}

/// Lets a test of the real binary see what a panic does while a search holds its thread.
#[cfg(debug_assertions)]
fn panic_if_a_test_asks(position: Position) {
    let empties = position.board.empties().len().to_string();
    assert_ne!(std::env::var("OTHELLO_TEST_PANIC_AT_EMPTIES"), Ok(empties));
}

pub fn analyze(position: Position, time: Duration, depth: Option<u32>, runner: &mut Runner) -> AnalyzeReply {
    let scope = depth.map_or(Scope::default(), |depth| Scope::default().depth(depth));
    let analysis = runner.searcher.analyze(position, scope, &runner.limits(time), &mut |_| ());
    let ranking = analysis.ranking.iter();
    AnalyzeReply {
        position: position.into(),
        exact: analysis.exact,
        score: analysis.score,
        best_move: analysis.line.first().map(|action| action.name()),
        line: analysis.line.iter().map(|action| action.name()).collect(),
        ranking: ranking
            .map(|m| RankedMove { r#move: m.action.name(), score: m.score, exact: m.exact })
            .collect(),
        depth: analysis.depth,
        nodes: analysis.nodes,
        elapsed_ms: runner.elapsed_ms(),
    }
}
