use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        about::About,
        context::Context,
        operation::{Freshness, Operation, Route},
        output::as_object,
        players::{MatchedPlayer, check_player},
        problem::{Code, Problem},
        state::Setup,
        whole::Whole,
    },
    explorer::{Continuation, Example, Filter, Tally, opening_at, opening_of},
    rules::{Color, Game, Position, Square},
    search::ScoredMove,
};

/// With four digits.
pub type Year = Whole<u16, 1000, 9999>;

/// Name the opening, and count the games
///
/// The games are those that the server was started with. One counts if it reached the position or a reflection
/// of it, by any order of moves. With no games, the names still work.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ExplorerRequest, example = json!({"moves": "f5d6c3d3c4"}))]
pub struct Explore {
    /// Only the games of a player whose name has these words, in any order and case, with or without accents
    #[schema(max_length = 200)]
    pub player: Option<String>,
    /// Only those in which that player had black, or white
    #[schema(value_type = Option<String>)]
    pub color: Option<Color>,
    /// Only the games that are dated in this year or later
    pub since: Option<Year>,
}

/// What is known of a position from other games.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExplorerReply {
    /// The last named position on the way here.
    #[schema(required)]
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    #[allow(missing_docs, reason = "in JSON its fields are those of the reply")]
    pub counts: Counts,
    /// Every legal move, most played first. Mirror images have the same counts.
    pub moves: Vec<ExploredMove>,
    /// Up to ten of the games, newest first.
    pub examples: Vec<ExampleGame>,
    /// Only with `player`: each name that matched, the one with the most games first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub players: Option<Vec<MatchedPlayer>>,
    /// Only with `player`: up to ten names that it finds or begins, the one with the most games first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub suggestions: Option<Vec<String>>,
}

/// How some games ended. An unfinished one counts in `games` only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub games: usize,
    /// Those that Black won.
    pub black: usize,
    /// Those that nobody won.
    pub draws: usize,
    /// Those that White won.
    pub white: usize,
}

/// The games that went on with a move.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExploredMove {
    /// A square.
    #[schema(value_type = String)]
    pub r#move: Square,
    /// From the book, for the player who makes it; null if the book has none.
    #[schema(required)]
    pub score: Option<i32>,
    /// The name of the position after it, if that has one of its own.
    #[schema(required)]
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    #[allow(missing_docs, reason = "in JSON its fields are those of the move")]
    pub counts: Counts,
}

/// A game, turned so that it passes through the position.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExampleGame {
    /// Only if it is not the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub start: Option<Setup>,
    /// The squares played, with passes left out.
    pub transcript: String,
    /// What else its record says.
    #[serde(serialize_with = "as_object")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    pub tags: Vec<(String, String)>,
    /// Who played it, and how it ended.
    pub about: About,
}

impl Operation for Explore {
    const NAME: &str = "explorer";
    const ROUTE: Route = Route::GAMES;
    type Input = Game;
    type Reply = ExplorerReply;

    fn run(self, game: Game, context: Context<'_>) -> Result<ExplorerReply, Problem> {
        let position = game.position();
        let findings = context.archive.explore_among(position, self.filter()?);
        let book_moves = context.engine.book_moves(position);
        let explored = |continuation| ExploredMove::new(position, continuation, &book_moves);
        let has_player = self.player.is_some();
        Ok(ExplorerReply {
            opening: opening_of(&game),
            counts: findings.tally.into(),
            moves: findings.moves.into_iter().map(explored).collect(),
            examples: findings.examples.into_iter().map(ExampleGame::new).collect(),
            players: has_player.then(|| findings.players.into_iter().map(Into::into).collect()),
            suggestions: has_player.then(|| findings.suggestions.into_iter().map(Into::into).collect()),
        })
    }

    fn freshness(&self, _: &ExplorerReply) -> Freshness {
        Freshness::Repeatable
    }
}

impl Explore {
    fn filter(&self) -> Result<Filter<'_>, Problem> {
        if self.color.is_some() && self.player.is_none() {
            return Err(Code::InvalidRequest
                .because("color is a player's, so give player too")
                .in_field("color"));
        }
        check_player(self.player.as_deref())?;
        Ok(Filter { player: self.player.as_deref(), color: self.color, since: self.since.map(Year::get) })
    }
}

impl ExploredMove {
    fn new(mut position: Position, continuation: Continuation, book_moves: &[ScoredMove]) -> Self {
        let action = continuation.square.into();
        let in_book = book_moves.iter().find(|scored| scored.action == action);
        Self {
            r#move: continuation.square,
            score: in_book.map(|scored| scored.score),
            opening: position.play(action).ok().and_then(|_| opening_at(position)),
            counts: continuation.tally.into(),
        }
    }
}

impl ExampleGame {
    fn new(Example { start, transcript, tags, about }: Example<'_>) -> Self {
        Self {
            start: (start != Position::START).then(|| start.into()),
            transcript,
            tags: tags.into_iter().cloned().collect(),
            about: about.into(),
        }
    }
}

impl From<Tally> for Counts {
    fn from(Tally { games, black, draws, white, .. }: Tally) -> Self {
        Self { games, black, draws, white }
    }
}
