use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        operation::{Freshness, Operation, Route},
        problem::{Code, Problem},
        state::State,
        whole::{Seed, TimeLimit, seed_or_chance},
    },
    rules::{Move, Position},
    search::{Level, Source},
};

const DEFAULT_MS: u64 = 1000;

/// Choose the engine's move
///
/// No time is spent on scoring the others. Levels 1 to 9 draw their moves from a model of people, and are as
/// strong on any machine. A finished game is the error `illegal_move`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = MoveRequest, example = json!({"moves": "f5d6c3", "level": 5}))]
pub struct Choose {
    /// From 1, a beginner, to 9 in tenths, such as 3.5; or 10, the default: full strength within the time limit
    pub level: Option<Level>,
    /// Below level 10 and in the book, the same seed gives the same move within one release
    pub seed: Option<Seed>,
    /// Includes waiting for a thread. The default is 1000
    pub time_limit_ms: Option<TimeLimit>,
    /// Whether level 10's move may come from the opening book. The default is true
    pub book: Option<bool>,
}

/// The engine's move, and where it leads.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct MoveReply {
    /// A square, or `pass` if that is forced.
    #[schema(value_type = String, example = "d3")]
    pub r#move: Move,
    /// The final disc difference that it leads to, for the player who makes it, as far as this level sees.
    pub score: i32,
    /// Whether the score is proven. Below level 10 the move may still not be the best.
    pub exact: bool,
    /// False if the time limit cut short a level from 1 to 9, so that the move may not be that level's or that seed's.
    pub finished: bool,
    /// Where the move comes from.
    pub source: Source,
    /// The position once it is made.
    pub after: State,
}

impl Operation for Choose {
    const NAME: &str = "move";
    const ROUTE: Route = Route::SEARCH;
    type Input = Position;
    type Reply = MoveReply;

    fn cost(&self, &position: &Position) -> Cost {
        // The lower levels take no longer than a search as deep as their number.
        let plies = self.level.map(|level| level.tenths().div_ceil(10).into());
        Cost::of_search(position, plies, self.time_limit_ms.map_or(DEFAULT_MS, TimeLimit::get))
    }

    fn book_position(&self, &position: &Position) -> Option<Position> {
        (self.book != Some(false) && self.level() == Level::STRONGEST).then_some(position)
    }

    fn run(self, mut position: Position, context: Context<'_>) -> Result<MoveReply, Problem> {
        let limits = context.budget(self.time_limit_ms, DEFAULT_MS)?.limits;
        let engine = context.engine_with(self.book);
        let Some(chosen) = engine.move_at(self.level(), seed_or_chance(self.seed), position, &limits) else {
            let detail = "there is no move to make: the game is over, since neither side has one";
            return Err(Code::IllegalMove.because(detail).with_choices(position));
        };
        position.play(chosen.action).map_err(|_| Problem::internal())?;
        Ok(MoveReply {
            r#move: chosen.action,
            score: chosen.score,
            exact: chosen.exact,
            finished: self.level() == Level::STRONGEST || !limits.are_reached(),
            source: chosen.source,
            after: position.into(),
        })
    }

    fn freshness(&self, reply: &MoveReply) -> Freshness {
        let is_strongest = self.level() == Level::STRONGEST;
        let follows_seed = reply.source == Source::Book || !is_strongest && reply.finished;
        if follows_seed && self.seed.is_some() {
            Freshness::Repeatable
        } else if is_strongest && reply.exact {
            Freshness::Lasting
        } else {
            Freshness::Passing
        }
    }
}

impl Choose {
    fn level(self) -> Level {
        self.level.unwrap_or(Level::STRONGEST)
    }
}
