//! A file of games: telling its format, and going through it.

use std::{borrow::Cow, io, iter, mem, path::Path, str::FromStr};

use super::{
    commentary,
    draft::{Draft, Drafts},
    error::{FileError, GameError, NotOneGame},
    format::Format,
    formats::{sgf, wthor},
    judge::judge,
    limits::{MAX_TAG_BYTES, MOST_COMMENTARY_BYTES},
    names::Names,
    record::Record,
};
use crate::{
    notation::{
        comments::without_comments,
        encoding::{self, Encoding, EncodingError, SAMPLE_BYTES},
        lexer::Mark,
        text,
        watch::Watch,
    },
    rules::{Color, Game, IllegalMove},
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
    encoding: Option<Encoding>,
    is_guessed: bool,
    names: Names,
    /// For a board that names no side.
    to_move: Option<Color>,
    /// The games of a file that has turned out to hold boards.
    boards: Option<Vec<Game>>,
}

impl<'a> Records<'a> {
    /// Decodes a file's bytes, borrowed or owned, and tells its format from its content.
    ///
    /// # Errors
    /// If the file is compressed, is a picture or the like, or has a damaged encoding or header.
    pub fn open(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self, FileError> {
        Self::open_with(bytes, None, None)
    }

    /// Like [`open`](Self::open), for a file whose format is known.
    ///
    /// # Errors
    /// As for `open`.
    pub fn open_as(bytes: impl Into<Cow<'a, [u8]>>, format: Format) -> Result<Self, FileError> {
        Self::open_with(bytes, Some(format), None)
    }

    /// Like [`open`](Self::open), with whatever is known of the file. A byte-order mark overrules `encoding`, and
    /// that overrules SGF's `CA`.
    ///
    /// # Errors
    /// As for `open`.
    pub fn open_with(
        bytes: impl Into<Cow<'a, [u8]>>,
        format: Option<Format>,
        encoding: Option<Encoding>,
    ) -> Result<Self, FileError> {
        let bytes = bytes.into();
        refuse_compressed(&bytes)?;
        if format
            .map_or_else(|| wthor::recognises(&bytes, bytes.len() as u64), |format| format == Format::Wthor)
        {
            let names = Names::in_lists(wthor::lists_in(&bytes)?)?;
            return Ok(Self { bytes, names, ..Self::empty(Format::Wthor) });
        }
        let declared = encoding.or_else(|| declared_encoding(&bytes, format));
        let (mut text, encoding) = match bytes {
            Cow::Borrowed(bytes) => encoding::decode_any(bytes, declared)?,
            Cow::Owned(bytes) => {
                encoding::decode_any(&bytes, declared).map(|(text, used)| (text.into_owned().into(), used))?
            }
        };
        let bare = without_comments(&text);
        let format = format.unwrap_or_else(|| Format::of(&bare));
        // The other formats have values that run over lines, and must tell the comments from those themselves.
        if let Cow::Owned(bare) = bare
            && format.is_json()
        {
            text = bare.into();
        }
        let is_guessed = declared.is_none() && !encoding.is_unicode();
        Ok(Self { text, encoding: Some(encoding), is_guessed, ..Self::empty(format) })
    }

    fn empty(format: Format) -> Self {
        Self {
            format,
            text: Cow::default(),
            bytes: Cow::default(),
            encoding: None,
            is_guessed: false,
            names: Names::default(),
            to_move: None,
            boards: None,
        }
    }

    /// Gives the games of a WTHOR file the tags `Black`, `White` and `Event`, from the `.jou` and `.trn` files beside
    /// its `path`. Without those, or for another format, nothing changes. Lists that follow the games in the file
    /// itself have been read already, and are preferred.
    ///
    /// # Errors
    /// If one of them is there but cannot be read.
    pub fn with_names_beside(self, path: impl AsRef<Path>) -> io::Result<Self> {
        if self.format != Format::Wthor {
            return Ok(self);
        }
        Ok(self.with_names(&Names::beside(path.as_ref())?))
    }

    pub(super) fn with_names(mut self, names: &Names) -> Self {
        self.names.fill_from(names);
        self
    }

    #[cfg(feature = "api")]
    pub(crate) fn with_side(self, to_move: Option<Color>) -> Self {
        Self { to_move, ..self }
    }

    /// Puts the `games` of its boards in place of what its format reads.
    #[cfg(feature = "api")]
    pub(crate) fn holding(self, games: Vec<Game>) -> Self {
        let format = if self.format.is_json() { self.format } else { Format::Transcript };
        Self { format, boards: Some(games), ..self }
    }

    /// Whether it is a WTHOR file without its list of players.
    pub fn lacks_names(&self) -> bool {
        self.format == Format::Wthor && !self.names.has_players()
    }

    /// The file as text, which is empty for a binary format.
    #[cfg(feature = "api")]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What to tell someone who did not give its encoding, if that had to be guessed.
    #[cfg(feature = "server")]
    pub(crate) fn guess(&self) -> Option<String> {
        let guess = self.encoding.filter(|_| self.is_encoding_guessed())?;
        Some(format!("it is not UTF-8, and was read as {guess}; if names look wrong, give --encoding"))
    }

    /// Whether its [encoding](Self::encoding) is neither Unicode nor declared, so that names may be misspelt.
    pub fn is_encoding_guessed(&self) -> bool {
        self.is_guessed
    }

    /// That of a text: as given, as it declares, or as told from its bytes.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// The format, as given or as told from the content.
    pub fn format(&self) -> Format {
        self.format
    }

    /// About how many bytes it takes to hold the file and any one of its games, with that game's tags, comments and
    /// variations. No game is read for this.
    pub fn size_in_memory(&self) -> usize {
        let opens_something = |byte: &u8| matches!(byte, b'(' | b'{' | b'[' | b';' | b'$' | b'!' | b'?');
        let parts = self.text.bytes().filter(opens_something).count();
        let game = self.text.len() + parts * commentary::BYTES_EACH;
        let file = self.text.len() + self.bytes.len() + self.names.size_in_memory();
        file + game.min(MOST_COMMENTARY_BYTES + MAX_TAG_BYTES)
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
        let drafts = self.drafts(watch.clone()).flat_map(|mut draft| {
            let strays = mem::take(&mut draft.strays).into_iter();
            iter::once(draft).chain(strays.map(|(reason, line)| Draft::failed(reason, line)))
        });
        drafts.take_while(move |_| !watch.has_stopped()).zip(1..).map(|(draft, number)| {
            let record = judge(draft, number).map_err(|error| self.with_advice(error))?;
            Ok(self.names.add_to(record))
        })
    }

    fn drafts(&self, watch: Watch) -> Drafts<'_> {
        match &self.boards {
            Some(games) => Box::new(games.iter().map(draft_of)),
            None => self.format.drafts(&self.text, &self.bytes, self.to_move, watch),
        }
    }

    fn with_advice(&self, error: GameError) -> GameError {
        let goes_on = matches!(error.illegal, Some((_, IllegalMove::GameOver { .. })));
        let line = (error.game == 1).then(|| self.single_line()).flatten();
        GameError {
            may_be_joined: line.is_some_and(|line| goes_on || line.len() > LONGEST_TRANSCRIPT),
            ..error
        }
    }

    /// The text, if it is all on one line and its format gives line breaks a meaning.
    fn single_line(&self) -> Option<&str> {
        let mut lines =
            text::lines(&self.text).filter(|_| matches!(self.format, Format::Transcript | Format::Pgn));
        lines.next().filter(|_| lines.next().is_none()).map(|line| line.text)
    }
}

/// What SGF's `CA` names. Another format may only quote one.
fn declared_encoding(bytes: &[u8], format: Option<Format>) -> Option<Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let sample = sample.contains(&b'(').then(|| String::from_utf8_lossy(sample))?;
    let sample = without_comments(&sample);
    let encoding = sgf::declared_encoding(&sample)?;
    let format = format.unwrap_or_else(|| Format::of(&sample));
    matches!(format, Format::Sgf | Format::Ggf).then_some(encoding)
}

fn draft_of(game: &Game) -> Draft {
    let mut draft = Draft::new(game.start());
    game.turns().iter().for_each(|turn| draft.push(Mark::Move(turn.action), None));
    draft
}

fn refuse_compressed(start: &[u8]) -> Result<(), FileError> {
    if matches!(start, [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..]) {
        Err(FileError::Compressed)
    } else {
        Ok(())
    }
}

/// Refuses a file of this `length` whose `start` shows that it cannot be opened.
pub(super) fn check_start(start: &[u8], length: u64, encoding: Option<Encoding>) -> Result<(), FileError> {
    refuse_compressed(start)?;
    let is_foreign = !wthor::recognises(start, length) && encoding::is_binary(start, encoding);
    if is_foreign { Err(EncodingError::Binary.into()) } else { Ok(()) }
}

/// Reads a text that holds one game, in any format.
impl FromStr for Record {
    type Err = NotOneGame;

    fn from_str(text: &str) -> Result<Self, NotOneGame> {
        let records = Records::open_with(text.as_bytes(), None, Some(Encoding::UTF_8))?;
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
