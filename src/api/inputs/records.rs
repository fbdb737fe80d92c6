//! A file of games: the whole body, or `record`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use crate::{
    api::{
        fields::Fields,
        operation::Input,
        problem::{Code, Problem},
        values::{Text, parsed},
    },
    notation::{Format, GameError, Record, Records, encoding::decode_any, text::is_blank, watch::Watch},
};

#[derive(PartialEq, Deserialize, ToSchema)]
pub struct RecordFields {
    /// The text of the file, unless that is the whole body.
    #[schema(required)]
    record: Option<Text>,
    /// Told from the content if left out.
    format: Option<FormatField>,
}

impl Input for Records<'static> {
    type Fields = RecordFields;

    /// Other JSON, and a PGN that opens with a comment, are files themselves.
    fn json_in(body: &[u8]) -> Result<Option<Cow<'_, str>>, Problem> {
        let opens_object = body.iter().filter(|byte| byte.is_ascii_graphic()).take(2).eq(b"{\"");
        let text =
            opens_object.then(|| decode_any(body).ok()).flatten().filter(|text| text.contains("\"record\""));
        let Some(text) = text else { return Ok(None) };
        // A file may have several objects, and a request may be broken.
        let first = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(
            text.trim_start_matches(is_blank),
        ));
        let is_request = Fields::new("", first.map_or(&*text, RawValue::get))?.has("record");
        Ok(is_request.then_some(text))
    }

    fn new(fields: RecordFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let bytes = fields.record.map(|record| record.0.into_bytes()).or(file).unwrap_or_default();
        Ok(match fields.format {
            Some(FormatField(format)) => Self::open_as(bytes, format),
            None => Self::open(bytes),
        }?)
    }
}

/// The games of a file, replayed anew each time that they are gone through, so that none is held.
pub struct Games(Records<'static>, Watch);

impl Games {
    /// Makes sure that one game is usable, or every game if a reply has no room for errors.
    pub fn checked(records: Records<'static>, watch: Watch, needs_all: bool) -> Result<Self, Problem> {
        let games = Self(records, watch);
        let has_usable = games.iter().any(|game| game.is_ok());
        let error = (needs_all || !has_usable).then(|| games.iter().find_map(Result::err)).flatten();
        match error {
            Some(error) => Err(error.into()),
            None if has_usable => Ok(games),
            None => Err(no_game()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Result<Record, GameError>> {
        self.0.watched_games(self.1.clone())
    }
}

pub fn no_game() -> Problem {
    Code::InvalidGame.because(
        "no game was found; expected moves such as f5d6c3, a link that holds them, or a PGN, GGF, SGF, WTHOR or JSON file \
         with no code fence or comment around it",
    )
}

/// The game with this `number`, from 1, or else the only one.
pub fn chosen_game(records: &Records<'_>, number: Option<u64>, watch: &Watch) -> Result<Record, Problem> {
    let mut games = records.watched_games(watch.clone());
    let detail = match games.nth(number.map_or(0, |number| number as usize - 1)) {
        Some(game) if number.is_some() || games.next().is_none() => return Ok(game?),
        _ => match records.watched_games(watch.clone()).count() {
            0 => return Err(no_game()),
            1 => "the record holds one game, so game can only be 1".into(),
            count => format!("the record holds {count} games; choose one with game, from 1 to {count}"),
        },
    };
    Err(Code::InvalidRequest.because(detail).in_field("game"))
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
pub struct FormatField(pub Format);

impl TryFrom<&RawValue> for FormatField {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        parsed(json, "the name of a format").map(Self)
    }
}

impl Serialize for FormatField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.name().serialize(serializer)
    }
}

impl PartialSchema for FormatField {
    fn schema() -> RefOr<Schema> {
        let names = Format::ALL.iter().map(|format| format.name());
        let about = "A way of writing games down. Later versions may add others.";
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(names))
            .description(Some(about))
            .into()
    }
}

impl ToSchema for FormatField {
    fn name() -> Cow<'static, str> {
        "Format".into()
    }
}
