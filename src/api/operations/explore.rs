use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Freshness, Operation, Problem,
        reply::{Setup, as_object},
    },
    explorer::{Continuation, Example, Tally, opening_at, opening_of},
    rules::{Game, Position},
};

/// Name the opening, and count the games
///
/// The games are those that the server was started with. One counts if it reached the position or a reflection
/// of it, by any order of moves. With no games, the names still work.
#[derive(Deserialize, ToSchema)]
#[schema(as = ExplorerRequest, example = json!({"moves": "f5d6c3d3c4"}))]
pub struct Explore {}

#[derive(Serialize, ToSchema)]
pub struct ExplorerReply {
    /// The last named position on the way here.
    #[schema(required)]
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    pub counts: Counts,
    /// Every legal move, most played first. Mirror images have the same counts.
    pub moves: Vec<ExploredMove>,
    /// Up to ten of the games, newest first.
    pub examples: Vec<ExampleGame>,
}

/// How some games ended. An unfinished one counts in `games` only.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Counts {
    pub games: usize,
    pub black: usize,
    pub draws: usize,
    pub white: usize,
}

/// The games that went on with a move.
#[derive(Serialize, ToSchema)]
pub struct ExploredMove {
    pub r#move: &'static str,
    /// The name of the position after it, if that has one of its own.
    #[schema(required)]
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    pub counts: Counts,
}

/// A game, turned so that it passes through the position.
#[derive(Serialize, ToSchema)]
pub struct ExampleGame {
    /// Only if it is not the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    start: Option<Setup>,
    pub transcript: String,
    #[serde(serialize_with = "as_object")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    pub tags: Vec<(String, String)>,
}

impl Operation for Explore {
    const NAME: &str = "explorer";
    type Input = Game;
    type Reply = ExplorerReply;

    fn run(self, game: Game, context: &Context<'_>) -> Result<ExplorerReply, Problem> {
        let findings = context.archive.explore(game.position());
        let explored = |Continuation { square, tally, .. }| {
            let mut after = game.position();
            let opening = after.play(square.into()).ok().and_then(|_| opening_at(after));
            ExploredMove { r#move: square.name(), opening, counts: tally.into() }
        };
        let example = |Example { start, transcript, tags, .. }| ExampleGame {
            start: (start != Position::START).then(|| start.into()),
            transcript,
            tags: tags.into_iter().cloned().collect(),
        };
        Ok(ExplorerReply {
            opening: opening_of(&game),
            counts: findings.tally.into(),
            moves: findings.moves.into_iter().map(explored).collect(),
            examples: findings.examples.into_iter().map(example).collect(),
        })
    }

    fn freshness(_: &ExplorerReply) -> Freshness {
        Freshness::Repeatable
    }
}

impl From<Tally> for Counts {
    fn from(Tally { games, black, draws, white, .. }: Tally) -> Self {
        Self { games, black, draws, white }
    }
}
