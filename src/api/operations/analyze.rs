use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{Context, Cost, Operation, Problem, TimeLimit, reply::State, values::Whole},
    rules::Position,
};

type Depth = Whole<1, 60>;

/// Score every move
///
/// Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven.
#[derive(PartialEq, Deserialize, ToSchema, Args)]
#[schema(as = AnalyzeRequest)]
pub struct Analyze {
    /// How long to search, with any wait for a thread. The default is 1000
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<TimeLimit>,
    /// The most moves to look ahead
    #[arg(long, value_name = "N")]
    depth: Option<Depth>,
}

#[derive(Serialize, ToSchema)]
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

#[derive(Serialize, ToSchema)]
pub struct RankedMove {
    pub r#move: &'static str,
    /// For the player who makes the move.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
}

impl Operation for Analyze {
    const NAME: &str = "analyze";
    type Input = Position;
    type Reply = AnalyzeReply;

    fn example() -> Value {
        json!({"board": "start", "time_limit_ms": 100})
    }

    fn cost(&self) -> Cost {
        Cost::Search
    }

    fn run(self, position: Position, context: &Context<'_>) -> Result<AnalyzeReply, Problem> {
        let limits = context.budget(self.time_limit_ms, 1000)?.limits;
        let analysis = context.engine.analyze(position, self.depth.map(|depth| depth.0 as u32), &limits);
        let ranking = analysis.ranking.iter();
        Ok(AnalyzeReply {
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
            elapsed_ms: context.elapsed_ms(),
        })
    }

    fn is_final(reply: &AnalyzeReply) -> bool {
        reply.ranking.iter().all(|ranked| ranked.exact)
    }
}
