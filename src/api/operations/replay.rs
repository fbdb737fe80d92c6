use std::io;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, JSON, Operation, Output, Problem,
        inputs::{FormatField, Games},
        reply::{Setup, State, as_object},
        values::{Parsed, RecordOutput},
    },
    explorer::opening_of,
    notation::{Encoding, Format, Record, Records},
};

/// Replay a file of game records
///
/// Reads transcripts, links, CSV, PGN, GGF, SGF, WTHOR, JSON and GTP logs. A game that cannot be replayed has an
/// `error` in its place and does not stop the others, unless `output` asks for a file.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[schema(as = ReplayRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4"}))]
pub struct Replay {
    /// json, or the games as transcript, pgn, ggf or sgf. One bad game then fails them all
    pub output: Option<RecordOutput>,
}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply {
    format: FormatField,
    /// The WHATWG name of the one that was used; null for a binary file. Unless it is UTF-8 or UTF-16 or was
    /// given, it is a guess.
    #[schema(required, example = "UTF-8")]
    encoding: Option<&'static str>,
    /// In the order of the file.
    #[serde(serialize_with = "as_replayed")]
    #[schema(value_type = Vec<GameOrError>)]
    pub games: Games,
    #[serde(skip)]
    output: Option<Format>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum GameOrError {
    Game(ReplayedGame),
    Error(FailedGame),
}

#[derive(Serialize, ToSchema)]
struct ReplayedGame {
    start: Setup,
    /// The squares played, with passes left out.
    #[schema(example = "f5d6c3")]
    transcript: String,
    r#final: State,
    /// The last named position that it passed through.
    #[schema(required)]
    opening: Option<&'static str>,
    /// What else the record says, under its own names.
    #[serde(serialize_with = "as_object")]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    tags: Vec<(String, String)>,
}

/// A game that cannot be replayed.
#[derive(Serialize, ToSchema)]
struct FailedGame {
    error: Problem,
}

impl Operation for Replay {
    const NAME: &str = "replay";
    type Input = Records<'static>;
    type Reply = ReplayReply;

    fn cost(&self, _: &Records<'static>) -> Cost {
        Cost::Linear
    }

    fn media_type(&self, _: &Records<'static>) -> &'static str {
        self.output.map_or(JSON, RecordOutput::media_type)
    }

    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<ReplayReply, Problem> {
        let output = self.output.and_then(RecordOutput::format);
        Ok(ReplayReply::new(Games::checked(records, context.watch(), output.is_some())?, output))
    }

    fn export(reply: &ReplayReply, output: &mut Output<'_>) -> io::Result<()> {
        reply.output.unwrap_or(Format::Transcript).write(reply.games.iter().flatten(), output)
    }
}

impl ReplayReply {
    pub fn new(games: Games, output: Option<Format>) -> Self {
        let (format, encoding) =
            (FormatField(Parsed(games.0.format())), games.0.encoding().map(Encoding::name));
        Self { format, encoding, games, output }
    }
}

fn as_replayed<S: Serializer>(games: &Games, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(|game| match game {
        Ok(Record { game, tags, .. }) => GameOrError::Game(ReplayedGame {
            start: game.start().into(),
            transcript: game.transcript(),
            r#final: game.position().into(),
            opening: opening_of(&game),
            tags,
        }),
        Err(error) => GameOrError::Error(FailedGame { error: error.into() }),
    }))
}
