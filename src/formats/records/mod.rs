//! Game records: transcripts, PGN, GGF, SGF, WTHOR and Othello Quest JSON.
//!
//! Each format's module turns its syntax into [`Record`](record::Record)s, one at a time, and
//! [`replay`] alone decides whether a record is a game.

mod detect;
mod error;
mod ggf;
mod movetext;
mod othello_quest;
mod pgn;
mod properties;
mod record;
mod replay;
mod scanner;
mod sgf;
mod start;
#[cfg(test)]
mod tests;
mod transcript;
mod wthor;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use error::{FileError, GameError};
pub use record::MAX_TAG_BYTES;

use super::{text, watch::Watch};
use crate::rules::{IllegalMove, Position, Square, Turn};

/// Sixty squares of two characters.
const LONGEST_TRANSCRIPT: usize = 120;

/// A way of writing games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Squares in playing order, as people type and paste them.
    Transcript,
    /// Portable Game Notation.
    Pgn,
    /// The Generic Game Format of the GGS server.
    Ggf,
    /// Smart Game Format.
    Sgf,
    /// A `.wtb` file of the French federation's database.
    Wthor,
    /// The JSON of the Othello Quest app.
    OthelloQuest,
}

/// A game whose every move is legal. It may be unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    /// Includes the passes, written or implied.
    pub turns: Vec<Turn>,
    pub end: Position,
    /// What the record says about the game. No name occurs twice.
    pub tags: Vec<(String, String)>,
}

impl Game {
    /// The squares played, as in `f5d6c3`, without the passes.
    pub fn transcript(&self) -> String {
        self.turns.iter().filter_map(|turn| turn.action.square()).map(Square::name).collect()
    }
}

/// A file of games.
#[derive(Debug)]
pub struct Records<'a> {
    source: Source<'a>,
    watch: Watch,
}

#[derive(Debug)]
enum Source<'a> {
    Transcript(Cow<'a, str>),
    Pgn(Cow<'a, str>),
    Ggf(Cow<'a, str>),
    Sgf(Cow<'a, str>),
    Wthor(wthor::Database<'a>),
    OthelloQuest(Cow<'a, str>),
}

impl<'a> Records<'a> {
    /// Decodes a file, and detects its format unless one is given.
    ///
    /// # Errors
    /// If the encoding or a WTHOR header is damaged, or the file is compressed.
    pub fn open(bytes: &'a [u8], format: Option<Format>) -> Result<Self, FileError> {
        if detect::is_compressed(bytes) {
            return Err(FileError::Compressed);
        }
        let format = format.or_else(|| detect::binary_format(bytes));
        let text =
            if format == Some(Format::Wthor) { Cow::default() } else { text::decode_or_latin1(bytes)? };
        let source = match format.unwrap_or_else(|| detect::text_format(&text)) {
            Format::Transcript => Source::Transcript(text),
            Format::Pgn => Source::Pgn(text),
            Format::Ggf => Source::Ggf(text),
            Format::Sgf => Source::Sgf(text),
            Format::Wthor => Source::Wthor(wthor::Database::open(bytes)?),
            Format::OthelloQuest => Source::OthelloQuest(text),
        };
        Ok(Self { source, watch: Watch::default() })
    }

    /// Makes [`games`](Self::games) end where `watch` stops.
    pub fn watched_by(self, watch: &Watch) -> Self {
        Self { watch: watch.clone(), ..self }
    }

    /// The format, as given or detected.
    pub fn format(&self) -> Format {
        match self.source {
            Source::Transcript(_) => Format::Transcript,
            Source::Pgn(_) => Format::Pgn,
            Source::Ggf(_) => Format::Ggf,
            Source::Sgf(_) => Format::Sgf,
            Source::Wthor(_) => Format::Wthor,
            Source::OthelloQuest(_) => Format::OthelloQuest,
        }
    }

    /// Reads and replays the games one at a time. A bad game does not stop those after it.
    pub fn games(&self) -> impl Iterator<Item = Result<Game, GameError>> {
        let watch = &self.watch;
        let records: Box<dyn Iterator<Item = record::Record>> = match &self.source {
            Source::Transcript(text) => Box::new(transcript::records(text, watch)),
            Source::Pgn(text) => Box::new(pgn::records(text, watch)),
            Source::Ggf(text) => Box::new(ggf::records(text, watch)),
            Source::Sgf(text) => Box::new(sgf::records(text, watch)),
            Source::Wthor(database) => Box::new(database.records(watch)),
            Source::OthelloQuest(text) => Box::new(othello_quest::records(text, watch)),
        };
        let single_line = self.single_line();
        records.take_while(|_| !watch.has_stopped()).zip(1..).map(move |(record, game)| {
            replay::replay(record, game).map_err(|error| {
                let goes_on = matches!(error.illegal, Some((_, IllegalMove::GameOver { .. })));
                let may_be_joined =
                    single_line.is_some_and(|line| goes_on || line.len() > LONGEST_TRANSCRIPT);
                GameError { may_be_joined, ..error }
            })
        })
    }

    /// The text, if it is all on one line and its format gives line breaks a meaning.
    fn single_line(&self) -> Option<&str> {
        let (Source::Transcript(text) | Source::Pgn(text)) = &self.source else { return None };
        let mut lines = text::lines(text);
        lines.next().filter(|_| lines.next().is_none()).map(|line| line.text)
    }
}
