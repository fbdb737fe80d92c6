use std::io;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        context::Context,
        cost::Cost,
        inputs::{Games, Replayer},
        operation::{Operation, Route},
        output::{JSON, Output, RecordOutput, TEXT, as_object, as_text, as_text_or_null},
        problem::Problem,
        state::{Setup, State},
    },
    explorer::opening_of,
    notation::{Encoding, Format, GameError, Record},
};

/// Replay a file of game records
///
/// Reads transcripts, links, CSV, PGN, GGF, SGF, WTHOR, JSON and GTP logs. A game that cannot be replayed has an
/// `error` in its place and does not stop the others, unless `output` asks for a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ReplayRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4"}))]
pub struct Replay {
    /// json, or the games as transcript, pgn, ggf or sgf
    pub output: Option<RecordOutput>,
}

/// The games of a file.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReplayReply {
    /// As it was given, or told from the content.
    #[serde(serialize_with = "as_text")]
    pub format: Format,
    /// The WHATWG name of the one that was used; null for a binary file. Unless it is UTF-8 or UTF-16 or was
    /// given, it is a guess.
    #[serde(serialize_with = "as_text_or_null")]
    #[schema(required, value_type = Option<String>, example = "UTF-8")]
    pub encoding: Option<Encoding>,
    /// In the order of the file.
    #[serde(serialize_with = "as_replayed")]
    #[schema(value_type = Vec<GameOrError>)]
    games: Replayer,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum GameOrError {
    Game(ReplayedGame),
    Error(FailedGame),
}

/// A game whose moves are all legal.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ReplayedGame {
    /// Where it begins.
    pub start: Setup,
    /// The squares played, with passes left out.
    #[schema(example = "f5d6c3")]
    pub transcript: String,
    /// Where the record ends.
    pub r#final: State,
    /// The last named position that it passed through.
    #[schema(required)]
    pub opening: Option<&'static str>,
    /// What else the record says, under its own names.
    #[serde(serialize_with = "as_object")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    pub tags: Vec<(String, String)>,
}

/// A game that cannot be replayed.
#[derive(Serialize, ToSchema)]
struct FailedGame {
    error: Problem,
}

impl Operation for Replay {
    const NAME: &str = "replay";
    const ROUTE: Route = Route { media_types: &[JSON, TEXT], ..Route::GAMES };
    type Input = Games;
    type Reply = ReplayReply;

    fn cost(&self, _: &Games) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, _: &Games) -> &'static str {
        self.output.map_or(JSON, RecordOutput::media_type)
    }

    fn run(self, games: Games, context: Context<'_>) -> Result<ReplayReply, Problem> {
        let format = games.format();
        let encoding = games.encoding();
        let games = Replayer::new(games, context.watch());
        if self.file_format().is_some() { games.check_all() } else { games.check_any() }?;
        Ok(ReplayReply { format, encoding, games })
    }

    fn export(&self, reply: &ReplayReply, output: &mut Output<'_>) -> io::Result<()> {
        self.file_format().unwrap_or(Format::Transcript).write(reply.games.iter().flatten(), output)
    }
}

impl Replay {
    fn file_format(self) -> Option<Format> {
        self.output.and_then(RecordOutput::format)
    }
}

impl ReplayReply {
    /// In the order of the file. They are replayed as they are asked for, so that none is held.
    pub fn games(&self) -> impl Iterator<Item = Result<ReplayedGame, Problem>> {
        self.games.iter().map(replayed)
    }
}

fn replayed(record: Result<Record, GameError>) -> Result<ReplayedGame, Problem> {
    let Record { game, tags, .. } = record?;
    Ok(ReplayedGame {
        start: game.start().into(),
        transcript: game.transcript(),
        r#final: game.position().into(),
        opening: opening_of(&game),
        tags,
    })
}

fn as_replayed<S: Serializer>(games: &Replayer, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(|record| match replayed(record) {
        Ok(game) => GameOrError::Game(game),
        Err(error) => GameOrError::Error(FailedGame { error }),
    }))
}
