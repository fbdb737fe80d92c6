use std::io;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{
    api::{
        about::About,
        context::Context,
        cost::Cost,
        inputs::{Games, Replayer},
        operation::{Operation, Route},
        output::{JSON, Output, RecordOutput, TEXT, as_object, as_text, as_text_or_null},
        problem::Problem,
        state::{Setup, State},
        whole::GameNumber,
    },
    explorer::opening_of,
    notation::{Encoding, Format, Record, Step},
};

/// Replay a file of game records
///
/// Reads transcripts, links, CSV, PGN, GGF, SGF, WTHOR, JSON and GTP logs. A game that cannot be replayed has an
/// `error` in its place and does not stop the others, unless `output` asks for a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ReplayRequest, example = json!({"record": "d3c3b3d2e1d6d7e3f4"}))]
pub struct Replay {
    /// Only this game of the file, from 1
    pub game: Option<GameNumber>,
    /// json; tree, which adds comments and variations; or the games as transcript, pgn, ggf or sgf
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
    #[schema(value_type = Vec<GameOrError>)]
    games: ReplayedGames,
}

#[derive(Clone, Debug)]
struct ReplayedGames {
    records: Replayer,
    are_trees: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum GameOrError {
    Game(Box<ReplayedGame>),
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
    /// In a tree: what is said before the first move, if anything is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub comment: Option<String>,
    /// In a tree: the moves and passes in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<StepSchema>>, nullable = false)]
    pub line: Option<Vec<Step>>,
    /// In a tree: how many of the first moves were given, as in an XOT game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub preset: Option<usize>,
    /// In a tree: who played it, and how it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub about: Option<About>,
}

/// A move of a study, with what is said of it.
#[derive(ToSchema)]
#[schema(as = Step)]
#[expect(dead_code, reason = "it only describes how a `Step` is written")]
struct StepSchema {
    /// A square, or `pass`. In a variation it is as the file had it, and may be illegal.
    #[schema(example = "f5")]
    r#move: String,
    #[schema(required = false)]
    comment: String,
    /// PGN's numbers: 1 is `!`, and 2 is `?`.
    #[schema(required = false, value_type = Vec<u16>)]
    glyphs: Vec<u8>,
    /// Lines that stand in place of this move.
    #[schema(required = false, no_recursion)]
    variations: Vec<Vec<StepSchema>>,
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
        let mut records = Replayer::new(games, context.watch());
        if let Some(number) = self.game {
            let chosen = records.choose(Some(number.get()))?;
            records = Replayer::new(chosen.into(), context.watch());
        }
        if self.file_format().is_some() { records.check_all() } else { records.check_any() }?;
        let games = ReplayedGames { records, are_trees: self.output == Some(RecordOutput::Tree) };
        Ok(ReplayReply { format, encoding, games })
    }

    fn export(&self, reply: &ReplayReply, output: &mut Output<'_>) -> io::Result<()> {
        self.file_format().unwrap_or(Format::Transcript).write(reply.games.records.iter().flatten(), output)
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
        self.games.iter()
    }
}

impl ReplayedGames {
    fn iter(&self) -> impl Iterator<Item = Result<ReplayedGame, Problem>> {
        self.records.iter().map(|record| Ok(ReplayedGame::new(record?, self.are_trees)))
    }
}

impl Serialize for ReplayedGames {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|game| match game {
            Ok(game) => GameOrError::Game(game.into()),
            Err(error) => GameOrError::Error(FailedGame { error }),
        }))
    }
}

impl ReplayedGame {
    fn new(record: Record, is_tree: bool) -> Self {
        let preface = &record.annotation(0).comment;
        Self {
            start: record.game.start().into(),
            transcript: record.game.transcript(),
            r#final: record.game.position().into(),
            opening: opening_of(&record.game),
            comment: (is_tree && !preface.is_empty()).then(|| preface.clone()),
            line: is_tree.then(|| record.line()),
            preset: is_tree.then(|| record.preset()),
            about: is_tree.then(|| record.about().into()),
            tags: record.tags,
        }
    }
}
