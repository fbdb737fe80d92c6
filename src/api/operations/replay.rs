use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    api::{
        Context, Cost, Operation, Problem,
        inputs::{FormatField, no_game},
        reply::{Setup, State},
    },
    notation::{GameError, Record, Records, watch::Watch},
};

/// Replay a file of game records
///
/// Reads transcripts, links, PGN, GGF, SGF, WTHOR, JSON and GTP logs. A game that cannot be replayed has an
/// `error` in its place and does not stop the others.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[schema(as = ReplayRequest)]
pub struct Replay {}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply {
    format: FormatField,
    /// In the order of the file.
    #[schema(value_type = Vec<GameOrError>)]
    pub games: Games,
}

/// They are replayed as the reply is written.
pub struct Games(Records<'static>, Watch);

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

    fn example() -> Value {
        json!({"record": "d3c3b3d2e1d6d7e3f4"})
    }

    fn cost(&self) -> Cost {
        Cost::Linear
    }

    /// This only makes sure that one game is usable.
    fn run(self, records: Records<'static>, context: &Context<'_>) -> Result<ReplayReply, Problem> {
        let (format, games) = (FormatField(records.format()), Games(records, context.watch()));
        if games.iter().any(|game| game.is_ok()) {
            return Ok(ReplayReply { format, games });
        }
        Err(games.iter().find_map(Result::err).map_or_else(no_game, Problem::from))
    }
}

impl Games {
    pub fn iter(&self) -> impl Iterator<Item = Result<Record, GameError>> {
        self.0.watched_games(self.1.clone())
    }
}

impl Serialize for Games {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|game| match game {
            Ok(Record { game, tags }) => GameOrError::Game(ReplayedGame {
                start: game.start().into(),
                transcript: game.transcript(),
                r#final: game.position().into(),
                tags,
            }),
            Err(error) => GameOrError::Error(FailedGame { error: error.into() }),
        }))
    }
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
