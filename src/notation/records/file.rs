//! A file of games: telling its format, and going through it.

use std::{borrow::Cow, io, path::Path, str::FromStr};

use super::{
    error::{FileError, GameError, NotOneGame},
    formats::Format,
    names::Names,
    record::Record,
    replay::replay,
    syntax::Syntax,
};
use crate::{
    notation::{encoding, text, watch::Watch},
    rules::{Game, IllegalMove},
};

/// Sixty squares of two characters.
const LONGEST_TRANSCRIPT: usize = 120;

/// A file of games, in any [`Format`] and any usual encoding.
///
/// ```
/// use othello::notation::{Format, Records};
///
/// let file = Records::open(b"f5d6c3\nf5d6a1\nf5f6")?;
/// assert_eq!(file.format(), Format::Transcript);
///
/// let mut games = file.games();
/// assert_eq!(games.next().unwrap()?.game.transcript(), "f5d6c3");
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("game 2, move 3 (line 2): a1 flips nothing"));
///
/// let mut sgf = Vec::new();
/// Format::Sgf.write(file.games().flatten(), &mut sgf)?;
/// assert_eq!(Records::open(sgf)?.games().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Records<'a> {
    format: Format,
    /// One of these is empty, as the format is text or not.
    text: Cow<'a, str>,
    bytes: Cow<'a, [u8]>,
    names: Option<Names>,
}

impl<'a> Records<'a> {
    /// Decodes a file's bytes, borrowed or owned, and tells its format from its content.
    ///
    /// # Errors
    /// If the file is compressed, is a picture or the like, or has a damaged encoding or header.
    pub fn open(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, FileError> {
        let bytes = bytes.into();
        let is_binary = |format: &&Format| matches!(format.syntax(), Syntax::Binary { recognises, .. } if recognises(&bytes));
        if let Some(&format) = Format::ALL.iter().find(is_binary) {
            return Self::open_as(bytes, format);
        }
        let mut records = Self::open_as(bytes, Format::Transcript)?;
        let fits = |format: &&Format| matches!(format.syntax(), Syntax::Text { recognises, .. } if recognises(&records.text));
        records.format = *Format::ALL.iter().find(fits).unwrap_or(&records.format);
        Ok(records)
    }

    /// Like [`open`](Self::open), for a file whose format is known.
    ///
    /// # Errors
    /// As for `open`.
    pub fn open_as(bytes: impl Into<Cow<'a, [u8]>>, format: Format) -> Result<Self, FileError> {
        let bytes = bytes.into();
        if matches!(*bytes, [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..]) {
            return Err(FileError::Compressed);
        }
        let text = match (format.syntax(), bytes) {
            (Syntax::Binary { read, .. }, bytes) => {
                drop(read(&bytes, Watch::default())?);
                return Ok(Self { format, text: Cow::default(), bytes, names: None });
            }
            (_, Cow::Borrowed(bytes)) => encoding::decode_any(bytes)?,
            (_, Cow::Owned(bytes)) => encoding::decode_any(&bytes)?.into_owned().into(),
        };
        Ok(Self { format, text, bytes: Cow::default(), names: None })
    }

    /// Gives the games of a WTHOR file the tags `Black`, `White` and `Event`, from `WTH.JOU` and `WTH.TRN` beside
    /// its `path`. Without those, or for another format, nothing changes.
    ///
    /// # Errors
    /// If one of them is there but cannot be read.
    pub fn with_names_beside(self, path: impl AsRef<Path>) -> io::Result<Self> {
        let names = (self.format == Format::Wthor).then(|| Names::beside(path.as_ref())).transpose()?;
        Ok(Self { names, ..self })
    }

    /// The same text, read as `format`.
    pub(crate) fn into_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// The format, as given or as told from the content.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Reads and replays the games one at a time. A bad game does not stop those after it.
    pub fn games(&self) -> impl Iterator<Item = Result<Record, GameError>> + Send {
        self.watched_games(Watch::default())
    }

    /// The games as far as `watch` lets them be read.
    pub(crate) fn watched_games(
        &self,
        watch: Watch,
    ) -> impl Iterator<Item = Result<Record, GameError>> + Send {
        let drafts = match self.format.syntax() {
            Syntax::Text { read, .. } => Some(read(&self.text, watch.clone())),
            Syntax::Binary { read, .. } => read(&self.bytes, watch.clone()).ok(),
        };
        let single_line = self.single_line();
        drafts.into_iter().flatten().take_while(move |_| !watch.has_stopped()).zip(1..).map(
            move |(draft, game)| {
                replay(draft, game)
                    .map(|record| self.names.iter().fold(record, |record, names| names.add_to(record)))
                    .map_err(|error| {
                        let goes_on = matches!(error.illegal, Some((_, IllegalMove::GameOver { .. })));
                        let may_be_joined =
                            single_line.is_some_and(|line| goes_on || line.len() > LONGEST_TRANSCRIPT);
                        GameError { may_be_joined, ..error }
                    })
            },
        )
    }

    /// The text, if it is all on one line and its format gives line breaks a meaning.
    fn single_line(&self) -> Option<&str> {
        let mut lines =
            text::lines(&self.text).filter(|_| matches!(self.format, Format::Transcript | Format::Pgn));
        lines.next().filter(|_| lines.next().is_none()).map(|line| line.text)
    }
}

/// Reads a text that holds one game, in any format.
impl FromStr for Record {
    type Err = NotOneGame;

    fn from_str(text: &str) -> Result<Self, NotOneGame> {
        let records = Records::open(text.as_bytes())?;
        let mut games = records.games();
        let first = games.next().ok_or(NotOneGame::Count(0))?;
        match games.count() {
            0 => Ok(first?),
            more => Err(NotOneGame::Count(1 + more)),
        }
    }
}

/// Reads a text that holds one game, in any format, such as `f5d6c3`.
impl FromStr for Game {
    type Err = NotOneGame;

    fn from_str(text: &str) -> Result<Self, NotOneGame> {
        text.parse().map(|record: Record| record.game)
    }
}
