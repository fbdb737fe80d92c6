use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Freshness, Operation, Problem,
        reply::{State, names},
        values::{TimeLimit, Whole},
    },
    rules::{Move, Position},
    search::{Analysis, Scope, ScoredMove, Source},
};

const DEFAULT_MS: u32 = 1000;

type Depth = Whole<1, 60>;
type Count = Whole<1>;

/// Score every move
///
/// Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven. With
/// `Accept: text/event-stream`, each `progress` event holds the reply as it stands, and `result` the last.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = AnalyzeRequest, example = json!({"moves": "f5d6c3", "time_limit_ms": 100}))]
pub struct Analyze {
    /// How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
    time_limit_ms: Option<TimeLimit>,
    /// The most moves to look ahead. Up to 14, a finished analysis is the same every time
    depth: Option<Depth>,
    /// Score only this many best moves, which gets deeper
    top: Option<Count>,
    /// Whether the answer may come from the opening book. The default is true, unless there is a depth
    book: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct AnalyzeReply {
    pub position: State,
    /// Whether `score` and `best_move` are proven.
    pub exact: bool,
    /// Whether all that was asked for is done, so that more time would change nothing. With `top`, that includes
    /// showing that no other move belongs in the ranking.
    pub finished: bool,
    pub source: Source,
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

    fn cost(&self, &position: &Position) -> Cost {
        Cost::of_search(position, self.depth.map(|depth| depth.0), self.time_limit_ms, DEFAULT_MS)
    }

    fn book_position(&self, &position: &Position) -> Option<Position> {
        (self.book != Some(false) && self.depth.is_none()).then_some(position)
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<AnalyzeReply, Problem> {
        let limits = context.budget_to_depth(self.depth, self.time_limit_ms, DEFAULT_MS)?.limits;
        let scope = self.depth.map_or(Scope::default(), |depth| Scope::default().depth(depth.0 as u32));
        let scope = self.top.map_or(scope, |top| scope.top(top.0.min(64) as usize));
        let reply = |analysis: &Analysis| AnalyzeReply::new(position, analysis, context);
        Ok(reply(
            &context
                .engine_with(self.book)
                .analyze_with(position, scope, &limits, |so_far| context.report(|| reply(so_far))),
        ))
    }

    fn freshness(reply: &AnalyzeReply) -> Freshness {
        match reply.source {
            Source::Book => Freshness::Repeatable,
            Source::Search if reply.finished && reply.ranking.iter().all(|ranked| ranked.exact) => {
                Freshness::Lasting
            }
            Source::Search => Freshness::Passing,
        }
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
            source: analysis.source,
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
