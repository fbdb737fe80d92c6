//! A file of games: the whole body, `record`, or the `moves` of one game.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::{BoardField, Line, Moves, PositionFields, Side};
use crate::{
    api::{
        fields::Fields,
        operation::Input,
        problem::{Code, Problem},
        values::{Text, parsed},
    },
    notation::{
        Encoding, Format, GameError, Record, Records,
        encoding::{decode, decode_any},
        text::is_blank,
        watch::Watch,
    },
};

#[derive(PartialEq, Deserialize, ToSchema)]
pub struct RecordFields {
    /// The text of the file, unless that is the whole body or `moves` is given.
    record: Option<Text>,
    /// One game, as in `f5d6c3`, in place of a file.
    moves: Option<Moves>,
    /// Where `moves` start. The default is `start`.
    board: Option<BoardField>,
    to_move: Option<Side>,
    /// Told from the content if left out.
    format: Option<FormatField>,
    /// Any WHATWG label, such as `windows-1250`, for a file that is the whole body. Told from its bytes if left out.
    encoding: Option<EncodingField>,
}

/// A game with its tags takes less.
const LONGEST_GAME_BYTES: usize = 256 * 1024;

impl Input for Records<'static> {
    type Fields = RecordFields;

    /// Other JSON, and a PGN that opens with a comment, are files themselves.
    fn json_in(body: &[u8]) -> Result<Option<Cow<'_, str>>, Problem> {
        let opens_object = body.iter().filter(|byte| byte.is_ascii_graphic()).take(2).eq(b"{\"");
        let decoded = opens_object.then(|| decode_any(body, None).ok()).flatten();
        let Some((text, encoding)) = decoded.filter(|(text, _)| text.contains("\"record\"")) else {
            return Ok(None);
        };
        // A file may have several objects, and a request may be broken.
        let first = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(
            text.trim_start_matches(is_blank),
        ));
        match Fields::new("", first.map_or(&*text, RawValue::get))?.has("record") {
            true if !encoding.is_unicode() => Ok(Some(decode(body)?)),
            is_request => Ok(is_request.then_some(text)),
        }
    }

    /// In one object with `moves`, only what is not an option is a tag.
    fn split_options(file: Vec<u8>, names: &[&str]) -> (String, Vec<u8>) {
        let split = || {
            let text = decode(Some(&file).filter(|file| file.len() <= LONGEST_GAME_BYTES)?).ok()?;
            let mut game: BTreeMap<String, &RawValue> = serde_json::from_str(&text).ok()?;
            let is_option = |name: &str| names.contains(&name) || ["format", "encoding"].contains(&name);
            let options: BTreeMap<_, _> = game.extract_if(.., |name, _| is_option(name)).collect();
            (game.contains_key("moves") && !options.is_empty()).then_some(())?;
            serde_json::to_string(&options).ok().zip(serde_json::to_vec(&game).ok())
        };
        split().unwrap_or((String::new(), file))
    }

    fn new(fields: RecordFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let RecordFields { record, moves, board, to_move, format, encoding } = fields;
        let (format, file) = (format.map(|format| format.0), file.filter(|file| !file.is_empty()));
        let has_game = moves.is_some() || board.is_some() || to_move.is_some();
        Ok(match (record, file) {
            (None, None) if has_game => {
                let Line { game, .. } = Line::new(PositionFields { board, to_move, moves }, None)?;
                Self::open_as(game.to_string().into_bytes(), Format::Transcript)
            }
            _ if has_game => {
                let detail =
                    "moves, board and to_move give a game of their own; leave out either them or the record";
                return Err(Code::InvalidRequest.because(detail));
            }
            // It was decoded with the JSON around it.
            (Some(record), _) => Self::open_with(record.0.into_bytes(), format, None),
            (None, file) => Self::open_with(file.unwrap_or_default(), format, encoding.map(|label| label.0)),
        }?)
    }
}

/// What to tell someone who did not give the file's encoding, if that had to be guessed.
pub fn guess_in(file: &Records<'_>) -> Option<String> {
    let guess = file.encoding().filter(|encoding| !encoding.is_unicode())?;
    Some(format!("it is not UTF-8, and was read as {guess}; if names look wrong, give --encoding"))
}

/// The games of a file, replayed anew each time that they are gone through, so that none is held.
pub struct Games(Records<'static>, Watch);

impl Games {
    pub fn new(file: Records<'static>, watch: Watch) -> Self {
        Self(file, watch)
    }

    pub fn file(&self) -> &Records<'static> {
        &self.0
    }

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
        "no game was found; expected moves such as f5d6c3, a link that holds them, or a CSV, PGN, GGF, SGF, WTHOR or JSON file \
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

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(try_from = "&RawValue")]
#[schema(value_type = String)]
struct EncodingField(Encoding);

impl TryFrom<&RawValue> for EncodingField {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        parsed(json, "the label of an encoding").map(Self)
    }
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
