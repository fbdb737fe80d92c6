use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Code, Context, Cost, Freshness, Operation, Problem,
        reply::State,
        values::{Seed, TimeLimit, Whole},
    },
    rules::Position,
    search::{Level, Source},
};

const DEFAULT_MS: u32 = 1000;

type LevelNumber = Whole<1, 10>;

/// Choose the engine's move
///
/// No time is spent on scoring the others. Levels 1 to 9 are as strong on any machine, err as people do, and
/// vary their games. A finished game is the error `illegal_move`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(as = MoveRequest, example = json!({"moves": "f5d6c3", "level": 5}))]
pub struct Choose {
    /// From 1, a beginner, to 10, the default: full strength within the time limit
    level: Option<LevelNumber>,
    /// Below level 10 and in the book, the same seed gives the same move within one release
    seed: Option<Seed>,
    /// Includes waiting for a thread. The default is 1000
    time_limit_ms: Option<TimeLimit>,
    /// Whether level 10's move may come from the opening book. The default is true
    book: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct MoveReply {
    /// A square, or `pass` if that is forced.
    #[schema(example = "d3")]
    pub r#move: &'static str,
    /// The final disc difference that it leads to, for the player who makes it, as far as this level sees.
    pub score: i32,
    /// Whether the score is proven. Below level 10 the move may still not be the best.
    pub exact: bool,
    /// False if the time limit cut short a level from 1 to 9, so that the move may not be that level's or that seed's.
    pub finished: bool,
    pub source: Source,
    pub after: State,
    #[serde(skip)]
    freshness: Freshness,
}

impl Operation for Choose {
    const NAME: &str = "move";
    type Input = Position;
    type Reply = MoveReply;

    fn cost(&self, &position: &Position) -> Cost {
        // The lower levels look about as many moves ahead as their number.
        Cost::of_search(position, self.level.map(|level| level.0), self.time_limit_ms, DEFAULT_MS)
    }

    fn book_position(&self, &position: &Position) -> Option<Position> {
        (self.book != Some(false) && self.level.is_none_or(|level| level.0 == 10)).then_some(position)
    }

    fn run(self, mut position: Position, context: &Context<'_>) -> Result<MoveReply, Problem> {
        let limits = context.budget(self.time_limit_ms, DEFAULT_MS)?.limits;
        let level = self.level.and_then(|level| Level::new(level.0 as u8)).unwrap_or(Level::STRONGEST);
        let seed = self.seed.map_or_else(|| fastrand::u64(..), |seed| seed.0 as u64);
        let chosen =
            context.engine_with(self.book).move_at(level, seed, position, &limits).ok_or_else(|| {
                Code::IllegalMove
                    .because("there is no move to make: the game is over, since neither side has one")
                    .with_choices(position)
            })?;
        position.play(chosen.action).map_err(|_| Problem::internal())?;
        let finished = level == Level::STRONGEST || !limits.are_reached();
        let freshness = match level {
            _ if chosen.source == Source::Book && self.seed.is_some() => Freshness::Repeatable,
            Level::STRONGEST if chosen.exact => Freshness::Lasting,
            _ if level != Level::STRONGEST && finished && self.seed.is_some() => Freshness::Repeatable,
            _ => Freshness::Passing,
        };
        Ok(MoveReply {
            r#move: chosen.action.name(),
            score: chosen.score,
            exact: chosen.exact,
            finished,
            source: chosen.source,
            after: position.into(),
            freshness,
        })
    }

    fn freshness(reply: &MoveReply) -> Freshness {
        reply.freshness
    }
}
