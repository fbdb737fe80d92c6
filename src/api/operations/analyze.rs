use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        operation::{Freshness, Operation, Route},
        output::{EVENTS, JSON},
        problem::Problem,
        state::State,
        whole::{Depth, TimeLimit, Whole},
    },
    rules::{Move, Position},
    search::{Analysis, Scope, ScoredMove, Source},
    study::Shares,
};

const DEFAULT_MS: u64 = 1000;

/// How many of the best moves.
pub type Top = Whole<u64, 1>;

/// Score every move
///
/// Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven. With
/// `Accept: text/event-stream`, each `progress` event holds the reply as it stands, and `result` the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = AnalyzeRequest, example = json!({"moves": "f5d6c3", "time_limit_ms": 100}))]
pub struct Analyze {
    /// How long to search, with any wait for a thread. The default is 1000, or on the command line none with a depth
    pub time_limit_ms: Option<TimeLimit>,
    /// The most moves to look ahead. Up to 14, a finished analysis is the same every time
    pub depth: Option<Depth>,
    /// Score only this many best moves, which gets deeper
    pub top: Option<Top>,
    /// Whether the answer may come from the opening book. The default is true, unless there is a depth
    pub book: Option<bool>,
}

/// The moves of a position, with their scores.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct AnalyzeReply {
    /// The one that was asked about.
    pub position: State,
    /// Whether `score` and `best_move` are proven.
    pub exact: bool,
    /// Whether all that was asked for is done, so that more time would change nothing. With `top`, that includes
    /// showing that no other move belongs in the ranking.
    pub finished: bool,
    /// Where the scores come from.
    pub source: Source,
    /// The final disc difference for the player to move.
    pub score: i32,
    /// A square or `pass`; null in a finished game.
    #[schema(required, value_type = Option<String>)]
    pub best_move: Option<Move>,
    /// The expected play, starting with `best_move`.
    #[schema(value_type = Vec<String>)]
    pub line: Vec<Move>,
    /// Every legal move, or the `top` ones, best first.
    pub ranking: Vec<RankedMove>,
    /// How many moves ahead the best move was searched.
    pub depth: u32,
    /// The positions searched.
    pub nodes: u64,
    /// How long the search took; 0 for an answer from the book.
    pub elapsed_ms: f64,
}

/// A move and what it is worth.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct RankedMove {
    /// A square, or `pass`.
    #[schema(value_type = String)]
    pub r#move: Move,
    /// For the player who makes the move.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
    /// The score before it was rounded to whole discs.
    pub estimate: f64,
    /// How often tournament players would choose it, from 0 to 1. It depends on the position alone.
    pub share: f64,
    /// How many moves ahead it was searched, itself included.
    pub depth: u32,
    /// The expected play, starting with this move.
    #[schema(value_type = Vec<String>)]
    pub line: Vec<Move>,
}

impl Operation for Analyze {
    const NAME: &str = "analyze";
    const ROUTE: Route = Route { media_types: &[JSON, EVENTS], ..Route::SEARCH };
    type Input = Position;
    type Reply = AnalyzeReply;

    fn cost(&self, &position: &Position) -> Cost {
        let ms = self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get);
        Cost::of_search(position, self.depth.map(Depth::get), ms)
    }

    fn book_position(&self, &position: &Position) -> Option<Position> {
        (self.book != Some(false) && self.depth.is_none()).then_some(position)
    }

    fn run(self, position: Position, context: Context<'_>) -> Result<AnalyzeReply, Problem> {
        self.analyze(position, context, None)
    }

    fn run_live(
        self,
        position: Position,
        context: Context<'_>,
        progress: &dyn Fn(&AnalyzeReply),
    ) -> Result<AnalyzeReply, Problem> {
        self.analyze(position, context, Some(progress))
    }

    fn freshness(&self, reply: &AnalyzeReply) -> Freshness {
        let is_proven = reply.finished && reply.ranking.iter().all(|ranked| ranked.exact);
        match reply.source {
            Source::Book => Freshness::Repeatable,
            Source::Search if is_proven => Freshness::Lasting,
            Source::Search => Freshness::Passing,
        }
    }
}

impl Analyze {
    fn analyze(
        self,
        position: Position,
        context: Context<'_>,
        progress: Option<&dyn Fn(&AnalyzeReply)>,
    ) -> Result<AnalyzeReply, Problem> {
        let budget = context.budget_to_depth(self.depth.is_some(), self.time_limit_ms, DEFAULT_MS)?;
        let engine = context.engine_with(self.book);
        let shares = Shares::new(position, &engine);
        let reply = |analysis: &Analysis| AnalyzeReply::new(position, analysis, &shares, context);
        let report = |so_far: &Analysis| progress.iter().for_each(|progress| progress(&reply(so_far)));
        Ok(reply(&engine.analyze_with(position, self.scope(), &budget.limits, report)))
    }

    fn scope(self) -> Scope {
        let mut scope = Scope::default();
        if let Some(depth) = self.depth {
            scope = scope.depth(depth.get());
        }
        if let Some(top) = self.top {
            scope = scope.top(top.get().min(64) as usize);
        }
        scope
    }
}

impl AnalyzeReply {
    fn new(position: Position, analysis: &Analysis, shares: &Shares, context: Context<'_>) -> Self {
        let rank = |(scored, line): (&ScoredMove, &Vec<Move>)| RankedMove {
            r#move: scored.action,
            score: scored.score,
            exact: scored.exact,
            estimate: scored.estimate(),
            share: shares.of(scored.action),
            depth: scored.depth,
            line: line.clone(),
        };
        Self {
            position: position.into(),
            exact: analysis.exact,
            finished: analysis.is_finished,
            source: analysis.source,
            score: analysis.score,
            best_move: analysis.line.first().copied(),
            line: analysis.line.clone(),
            ranking: analysis.ranking.iter().zip(&analysis.lines).map(rank).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            // A reply from the book is the same byte for byte, so that a cache can revalidate it.
            elapsed_ms: if analysis.source == Source::Book { 0.0 } else { context.elapsed_ms() },
        }
    }
}
