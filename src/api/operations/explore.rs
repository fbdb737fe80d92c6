use serde::{Deserialize, Deserializer, Serialize};
use serde_untagged::UntaggedEnumVisitor;
use utoipa::ToSchema;

use crate::{
    api::{
        Code, Context, Freshness, Operation, Problem,
        reply::{Setup, as_object},
        values::{Parsed, Whole},
    },
    explorer::{Continuation, Example, Filter, Tally, opening_at, opening_of},
    rules::{Color, Game, Position},
};

/// Name the opening, and count the games
///
/// The games are those that the server was started with. One counts if it reached the position or a reflection
/// of it, by any order of moves. With no games, the names still work.
#[derive(Clone, Deserialize, ToSchema)]
#[schema(as = ExplorerRequest, example = json!({"moves": "f5d6c3d3c4"}))]
pub struct Explore {
    /// Only the games of a player whose name has these words, in any order and case
    #[serde(default, deserialize_with = "as_name")]
    player: Option<String>,
    /// Only those in which that player had black, or white
    #[schema(value_type = Option<String>)]
    color: Option<Parsed<Color>>,
    /// Only the games that are dated in this year or later
    since: Option<Year>,
}

type Year = Whole<1000, 9999>;

/// A query cannot say that `1984` is a name.
fn as_name<'de, D: Deserializer<'de>>(json: D) -> Result<Option<String>, D::Error> {
    let name = UntaggedEnumVisitor::new()
        .string(|name| Ok(name.into()))
        .i64(|number| Ok(number.to_string()))
        .bool(|word| Ok(word.to_string()));
    name.deserialize(json).map(Some)
}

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
    /// From the book, for the player who makes it; null if the book has none.
    #[schema(required)]
    pub score: Option<i32>,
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
        if self.color.is_some() && self.player.is_none() {
            return Err(Code::InvalidRequest
                .because("color is a player's, so give player too")
                .in_field("color"));
        }
        let (color, since) = (self.color.map(|color| color.0), self.since.map(|year| year.0 as u16));
        let findings = context
            .archive
            .explore_among(game.position(), Filter { player: self.player.as_deref(), color, since });
        let known = context.engine.book_moves(game.position());
        let explored = |Continuation { square, tally, .. }| {
            let mut after = game.position();
            let opening = after.play(square.into()).ok().and_then(|_| opening_at(after));
            let score = known.iter().find(|scored| scored.action == square.into()).map(|scored| scored.score);
            ExploredMove { r#move: square.name(), score, opening, counts: tally.into() }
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
