//! A file of games: the whole body, `record`, or the `moves` of one game.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::{BoardField, MovesField, PositionFields, Side};
use crate::{
    api::{Body, Code, Input, Problem, values::Parsed},
    notation::{Encoding, Format, GameError, Record, Records, watch::Watch},
    rules::Game,
};

#[derive(Deserialize, ToSchema)]
pub struct RecordFields {
    /// The text of the file, unless that is the whole body or `moves` is given.
    record: Option<String>,
    /// One game, as in `f5d6c3`, in place of a file.
    moves: Option<MovesField>,
    /// Where `moves` start. The default is `start`.
    board: Option<BoardField>,
    to_move: Option<Side>,
    /// Told from the content if left out.
    format: Option<FormatField>,
    /// Any WHATWG label, such as `windows-1250`, for a file that is the whole body. Told from its bytes if left out.
    #[schema(value_type = Option<String>)]
    encoding: Option<Parsed<Encoding>>,
}

impl Input for Records<'static> {
    const BODY: Body = Body::Records;

    type Fields = RecordFields;

    fn new(fields: RecordFields, file: Option<Vec<u8>>) -> Result<Self, Problem> {
        let RecordFields { record, moves, board, to_move, format, encoding } = fields;
        let format = format.map(|FormatField(format)| format.0);
        Ok(match (record, file, moves.is_some() || board.is_some() || to_move.is_some()) {
            (None, None, true) => {
                let game = <Game as Input>::new(PositionFields { board, to_move, moves }, None)?;
                Self::open_as(game.to_string().into_bytes(), Format::Transcript)
            }
            // It was decoded with the JSON around it.
            (Some(record), None, false) => Self::open_with(record.into_bytes(), format, None),
            (None, file, false) => {
                Self::open_with(file.unwrap_or_default(), format, encoding.map(|label| label.0))
            }
            _ => {
                return Err(
                    Code::InvalidRequest.because("give one of a file, record, and a position with moves")
                );
            }
        }?)
    }

    fn legacy_encoding(&self) -> Option<Encoding> {
        self.encoding().filter(|encoding| !encoding.is_unicode())
    }
}

/// The games of a file, replayed anew each time that they are gone through, so that none is held.
pub struct Games(pub Records<'static>, pub Watch);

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
        "no game was found; expected moves such as f5d6c3, a link that holds them, or a CSV, PGN, GGF, SGF, WTHOR or JSON file \
         with no code fence or comment around it",
    )
}

/// The game with this `number`, from 1, or else the only one.
pub fn chosen_game(records: &Records<'_>, number: Option<i64>, watch: &Watch) -> Result<Record, Problem> {
    let mut games = records.watched_games(watch.clone());
    let skipped = number.map_or(0, |number| usize::try_from(number - 1).unwrap_or(usize::MAX));
    let detail = match games.nth(skipped) {
        Some(game) if number.is_some() || games.next().is_none() => return Ok(game?),
        _ => match records.watched_games(watch.clone()).count() {
            0 => return Err(no_game()),
            1 => "the record holds one game, so game can only be 1".into(),
            count => format!("the record holds {count} games; choose one with game, from 1 to {count}"),
        },
    };
    Err(Code::InvalidRequest.because(detail).in_field("game"))
}

#[derive(Deserialize)]
pub struct FormatField(pub Parsed<Format>);

impl Serialize for FormatField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.0.name().serialize(serializer)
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
