use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Operation, Problem, TimeLimit,
        reply::{State, names},
        values::Whole,
    },
    rules::{Move, Position},
    search::{Analysis, Limits, Scope, ScoredMove},
};

type Depth = Whole<1, 60>;
type Count = Whole<1>;

/// Score every move
///
/// Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven. With
/// `Accept: text/event-stream`, each `progress` event holds the reply as it stands, and `result` the last.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema, Args)]
#[schema(as = AnalyzeRequest)]
pub struct Analyze {
    /// How long to search, with any wait for a thread. The default is 1000
    #[arg(long, value_name = "N", help = "How long to search [default: 1000, or no limit with --depth]")]
    time_limit_ms: Option<TimeLimit>,
    /// The most moves to look ahead. Up to 14, a finished analysis is the same every time
    #[arg(long, value_name = "N")]
    depth: Option<Depth>,
    /// Score only this many best moves, which gets deeper
    #[arg(long, value_name = "N")]
    top: Option<Count>,
}

#[derive(Serialize, ToSchema)]
pub struct AnalyzeReply {
    pub position: State,
    /// Whether `score` and `best_move` are proven.
    pub exact: bool,
    /// Whether all that was asked for is done, so that more time would change nothing. With `top`, that includes
    /// showing that no other move belongs in the ranking.
    pub finished: bool,
    /// The final disc difference for the player to move.
    pub score: i32,
    /// A square or `pass`; null in a finished game.
    #[schema(required)]
    pub best_move: Option<&'static str>,
    /// The expected play, starting with `best_move`.
    pub line: Vec<&'static str>,
    /// Every legal move, or the `top` ones, best first.
    pub ranking: Vec<RankedMove>,
    /// How many moves ahead the best move was searched.
    pub depth: u32,
    pub nodes: u64,
    pub elapsed_ms: f64,
}

#[derive(Serialize, ToSchema)]
pub struct RankedMove {
    pub r#move: &'static str,
    /// For the player who makes the move.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
    /// The score before it was rounded to whole discs.
    pub estimate: f64,
    /// How many moves ahead it was searched, itself included.
    pub depth: u32,
    /// The expected play, starting with this move.
    pub line: Vec<&'static str>,
}

impl Operation for Analyze {
    const NAME: &str = "analyze";
    type Input = Position;
    type Reply = AnalyzeReply;

    fn example() -> Value {
        json!({"moves": "f5d6c3", "time_limit_ms": 100})
    }

    fn cost(&self) -> Cost {
        Cost::Search
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<AnalyzeReply, Problem> {
        let analysis = context.engine.analyze_with(position, self.scope(), &self.limits(context)?, |_| ());
        Ok(AnalyzeReply::new(position, &analysis, context))
    }

    fn is_final(reply: &AnalyzeReply) -> bool {
        reply.finished && reply.ranking.iter().all(|ranked| ranked.exact)
    }
}

impl Analyze {
    /// Like `run`, and `progress` sees the reply whenever it has improved.
    pub fn run_live(
        self,
        position: Position,
        context: &Context<'_>,
        progress: impl Fn(AnalyzeReply),
    ) -> Result<AnalyzeReply, Problem> {
        let report = |so_far: &Analysis| progress(AnalyzeReply::new(position, so_far, context));
        let analysis = context.engine.analyze_with(position, self.scope(), &self.limits(context)?, report);
        Ok(AnalyzeReply::new(position, &analysis, context))
    }

    fn scope(&self) -> Scope {
        let scope = self.depth.map_or(Scope::default(), |depth| Scope::default().depth(depth.0 as u32));
        self.top.map_or(scope, |top| scope.top(top.0.min(64) as usize))
    }

    fn limits(&self, context: &Context<'_>) -> Result<Limits, Problem> {
        Ok(context.budget_to_depth(self.depth, self.time_limit_ms, 1000)?.limits)
    }
}

impl AnalyzeReply {
    fn new(position: Position, analysis: &Analysis, context: &Context<'_>) -> Self {
        let rank = |(scored, line): (&ScoredMove, &Vec<Move>)| RankedMove {
            r#move: scored.action.name(),
            score: scored.score,
            exact: scored.exact,
            estimate: scored.estimate(),
            depth: scored.depth,
            line: names(line),
        };
        Self {
            position: position.into(),
            exact: analysis.exact,
            finished: analysis.is_finished,
            score: analysis.score,
            best_move: analysis.line.first().map(|action| action.name()),
            line: names(&analysis.line),
            ranking: analysis.ranking.iter().zip(&analysis.lines).map(rank).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            elapsed_ms: context.elapsed_ms(),
        }
    }
}
