//! Games: a file, its text as `record`, or the `moves` of one game.

use std::borrow::Cow;

use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::{
    board_file::with_boards,
    input::{Body, Input, InputField, Shape},
    position::{BOARD, MOVES, TO_MOVE},
};
use crate::{
    api::{
        fields::{Fields, Given, for_each_member},
        problem::{Code, Problem},
    },
    notation::{
        Encoding, Format, GameError, Record, Records,
        records::{LEAST_TAG_BYTES, MAX_TAG_BYTES},
        text::quote,
        watch::Watch,
    },
    rules::Game,
};

/// As a `format`, it says only that the body is a file.
const ANY_FORMAT: &str = "auto";

const RECORD: InputField = InputField {
    name: "record",
    about: "The text of the file, unless that is the whole body or `moves` is given.",
    shape: Shape::File,
};

const SIDE: InputField = InputField {
    about: "`black`, `white` or a disc letter, for a board that names no side: `board`, or one in the file.",
    ..TO_MOVE
};

const TAGS: InputField = InputField {
    name: "tags",
    about: "What else there is to say of the game in `moves`, such as who had `Black`.",
    shape: Shape::Tags,
};

const FORMAT: InputField = InputField {
    name: "format",
    about: "That of the file. With `auto` or none, it is told from the content. In the query, it also says that the \
        body is a file, whatever that holds.",
    shape: Shape::Format,
};

const ENCODING: InputField = InputField {
    name: "encoding",
    about: "Any WHATWG label, such as `windows-1250`, for a file that is the whole body. The default is the \
        `charset` of the request, or else what the file declares or its bytes suggest.",
    shape: Shape::Word,
};

/// The input of the operations on games: a file of them, or one. It is made with `From`.
#[derive(Clone, Debug)]
pub struct Games(Held);

#[derive(Clone, Debug)]
enum Held {
    File(Records<'static>),
    One(Record),
    /// Only some games of a file.
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only commands choose games"))]
    Chosen(Records<'static>, Vec<Record>),
}

impl From<Records<'static>> for Games {
    fn from(file: Records<'static>) -> Self {
        Self(Held::File(file))
    }
}

impl From<Record> for Games {
    fn from(record: Record) -> Self {
        Self(Held::One(record))
    }
}

impl From<Game> for Games {
    fn from(game: Game) -> Self {
        Record::from(game).into()
    }
}

impl Input for Games {
    const BODY: Body = Body::JsonOrGames;
    const FIELDS: &[InputField] = &[RECORD, MOVES, BOARD, SIDE, TAGS, FORMAT, ENCODING];

    fn read(fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let format = fields.get(FORMAT.name, read_format)?.flatten();
        let encoding = fields.parse(ENCODING.name)?;
        let record = fields.get(RECORD.name, read_record)?;
        let has_game = [MOVES, BOARD, TAGS].iter().any(|field| fields.has(field.name));
        let open = |bytes: Vec<u8>, encoding| {
            let file = Records::open_with(bytes, format, encoding)?;
            Ok(with_boards(file, fields.parse(SIDE.name)?)?.into())
        };
        match (file, record, has_game) {
            (file, None, false) => open(file.unwrap_or_default(), encoding),
            // It was decoded with the JSON around it.
            (None, Some(text), false) => open(text.into_bytes(), Some(Encoding::UTF_8)),
            (None, None, true) => {
                let mut record = Record::from(Game::read(fields, None)?);
                record.tags = fields.get(TAGS.name, read_tags)?.unwrap_or_default();
                Ok(record.into())
            }
            _ => Err(Code::InvalidRequest
                .because("give one of a file, record, and a position with moves and tags")),
        }
    }

    fn legacy_encoding(&self) -> Option<Encoding> {
        self.encoding().filter(|encoding| !encoding.is_unicode())
    }

    fn size_in_memory(&self) -> usize {
        match &self.0 {
            Held::File(file) | Held::Chosen(file, _) => file.size_in_memory(),
            Held::One(record) => size_of_tags(&record.tags),
        }
    }
}

impl PartialSchema for Format {
    fn schema() -> RefOr<Schema> {
        let names = Self::ALL.iter().map(|format| format.name()).chain([ANY_FORMAT]);
        let about = "A way of writing games down. Later versions may add others. Only a request has `auto`.";
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(names))
            .description(Some(about))
            .into()
    }
}

impl ToSchema for Format {}

fn read_format(value: &Given<'_>) -> Result<Option<Format>, Problem> {
    if value.string().is_some_and(|name| name.trim().eq_ignore_ascii_case(ANY_FORMAT)) {
        return Ok(None);
    }
    value.parse().map(Some).map_err(|problem| problem.about(FORMAT.name))
}

fn read_record(value: &Given<'_>) -> Result<String, Problem> {
    let text = value.string().ok_or_else(|| value.unexpected("the text of a file").about(RECORD.name))?;
    Ok(text.into_owned())
}

fn read_tags(value: &Given<'_>) -> Result<Vec<(String, String)>, Problem> {
    let expected = "an object such as {\"Black\": \"Ann\"}";
    let json = value.object().ok_or_else(|| value.unexpected(expected).about(TAGS.name))?;
    let mut members = Vec::new();
    for_each_member(json, |name, value| members.push((name, value)))?;

    let mut tags: Vec<(String, String)> = Vec::new();
    for (name, json) in members {
        let value = read_tag(json).map_err(|problem| problem.about(quote(&name)).in_field(&name))?;
        if tags.iter().any(|(known, _)| *known == name) {
            let detail = format!("the tag {} is given twice; give it once", quote(&name));
            return Err(Code::InvalidRequest.because(detail).in_field(&name));
        }
        tags.push((name.into_owned(), value));
        if size_of_tags(&tags) > MAX_TAG_BYTES {
            let detail = format!(
                "tags may take {MAX_TAG_BYTES} bytes, of which each counts as {LEAST_TAG_BYTES} or more"
            );
            return Err(Code::InvalidGame.because(detail).past_limit("max_tag_bytes"));
        }
    }
    Ok(tags)
}

/// A number or a boolean is kept as it was written.
fn read_tag(json: &str) -> Result<String, Problem> {
    let value = Given::Json(json);
    match value.string().map(Cow::into_owned) {
        Some(text) => Ok(text),
        None if json.starts_with(['"', '[', '{']) => Err(value.unexpected("a string or a number")),
        None => Ok(json.into()),
    }
}

fn size_of_tags(tags: &[(String, String)]) -> usize {
    tags.iter().map(|(name, value)| (name.len() + value.len()).max(LEAST_TAG_BYTES)).sum()
}

impl Games {
    #[cfg(feature = "server")]
    pub(crate) fn chosen_from(file: Records<'static>, records: Vec<Record>) -> Self {
        Self(Held::Chosen(file, records))
    }

    /// One game counts as JSON, which is how a request gives it.
    pub(crate) fn format(&self) -> Format {
        match &self.0 {
            Held::File(file) | Held::Chosen(file, _) => file.format(),
            Held::One(_) => Format::Json,
        }
    }

    pub(crate) fn lacks_names(&self) -> bool {
        match &self.0 {
            Held::File(file) | Held::Chosen(file, _) => file.lacks_names(),
            Held::One(_) => false,
        }
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        match &self.0 {
            Held::File(file) | Held::Chosen(file, _) => file.encoding(),
            Held::One(_) => Some(Encoding::UTF_8),
        }
    }
}

/// Replays games anew each time that they are gone through, so that none is held.
#[derive(Clone)]
pub struct Replayer {
    games: Games,
    watch: Watch,
}

impl Replayer {
    pub fn new(games: Games, watch: Watch) -> Self {
        Self { games, watch }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Result<Record, GameError>> + '_> {
        match &self.games.0 {
            Held::File(file) => Box::new(file.watched_games(self.watch.clone())),
            Held::One(record) => Box::new([Ok(record.clone())].into_iter()),
            Held::Chosen(_, records) => Box::new(records.iter().cloned().map(Ok)),
        }
    }

    /// Makes sure that one game is usable. If none is, the problem is that of the first.
    pub fn check_any(&self) -> Result<(), Problem> {
        let mut first_error = None;
        for game in self.iter() {
            match game {
                Ok(_) => return Ok(()),
                Err(error) => first_error.get_or_insert(error),
            };
        }
        Err(first_error.map_or_else(no_game, Problem::from))
    }

    /// Makes sure that there are games and that all are usable, for a reply that has no room for errors.
    pub fn check_all(&self) -> Result<(), Problem> {
        let count = self.iter().try_fold(0, |count, game| game.map(|_| count + 1))?;
        if count == 0 { Err(no_game()) } else { Ok(()) }
    }

    /// The game with this `number`, from 1, or else the only one.
    pub fn choose(&self, number: Option<u64>) -> Result<Record, Problem> {
        let skipped = number.map_or(0, |number| usize::try_from(number - 1).unwrap_or(usize::MAX));
        let mut games = self.iter();
        if let Some(game) = games.nth(skipped)
            && (number.is_some() || games.next().is_none())
        {
            return Ok(game?);
        }
        // One game with a bad line beside it is no file to choose from.
        if number.is_none() && self.iter().flatten().nth(1).is_none() {
            self.check_all()?;
        }
        let detail = match self.iter().count() {
            0 => return Err(no_game()),
            1 => "the record holds one game, so game can only be 1".into(),
            count => format!("the record holds {count} games; choose one with game, from 1 to {count}"),
        };
        Err(Code::InvalidRequest.because(detail).in_field("game"))
    }
}

impl std::fmt::Debug for Replayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.games.fmt(f)
    }
}

pub fn no_game() -> Problem {
    Code::InvalidGame.because(
        "no game was found; expected moves such as f5d6c3, a link that holds them, a board, or a CSV, PGN, GGF, SGF, WTHOR or \
         JSON file",
    )
}
