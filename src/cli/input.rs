//! Where a command's input comes from, and what `solve` and `analyze` find in it.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use super::error::Error;
use crate::{
    formats::{
        board::{self, BoardError, read_board},
        endgame_list::Case,
        obf,
        records::Records,
        text,
        watch::Watch,
    },
    operations::{Code, Failure, Problem, endgames, fields::Fields},
    rules::Position,
};

pub struct Input {
    /// For error messages.
    pub name: String,
    pub bytes: Vec<u8>,
    is_argument: bool,
}

/// What `solve` or `analyze` was given.
pub enum Positions {
    One(Position),
    Obf(Vec<Case>),
    EndgameList(Vec<Case>),
}

/// The name and the reader of a file, or of standard input for none or `-`.
pub fn open(file: Option<&Path>) -> io::Result<(String, Box<dyn Read + Send>)> {
    let Some(path) = file.filter(|path| *path != "-") else {
        if io::stdin().is_terminal() {
            eprintln!("reading standard input; end it with Ctrl-D");
        }
        return Ok(("standard input".into(), Box::new(io::stdin())));
    };
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    Ok((name, Box::new(file)))
}

fn unreadable(name: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {name}: {error}"))
}

impl Input {
    pub fn read(file: Option<&Path>) -> io::Result<Self> {
        let ((name, mut reader), mut bytes) = (open(file)?, Vec::new());
        reader.read_to_end(&mut bytes).map_err(|error| unreadable(&name, &error))?;
        Ok(Self { name, bytes, is_argument: false })
    }

    /// An argument is a file if there is one of that name, or if it can be nothing else.
    pub fn from_argument(path: Option<&Path>) -> io::Result<Self> {
        let Some(text) = path.filter(|path| !path.exists() && *path != "-").and_then(Path::to_str) else {
            return Self::read(path);
        };
        if text.starts_with("--") && text.len() < 32 {
            return Err(io::Error::other(format!("there is no flag {}; see --help", text::quote(text))));
        }
        let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
            (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
        let has_folder = text.contains(std::path::is_separator) && !text.contains(char::is_whitespace);
        if (has_extension || has_folder) && !board::is_mostly_cells(text) && read_board(text).is_err() {
            return Self::read(path);
        }
        Ok(Self { name: "the argument".into(), bytes: text.into(), is_argument: true })
    }

    pub fn error(&self, failure: impl Into<Failure>) -> Error {
        Error::in_source(&self.name, failure)
    }

    /// `lone_case_is_list`: whether 8 rows and a side, which are both, count as a list or as a board.
    pub fn positions(&self, to_move: Option<&str>, lone_case_is_list: bool) -> Result<Positions, Problem> {
        let text = text::decode_or_latin1(&self.bytes)?;
        let list = endgames::read_list(&text, &Watch::default());
        let is_list =
            list.as_ref().is_ok_and(|cases| cases.len() != 1 || lone_case_is_list && !self.is_argument);
        let is_obf = obf::is_obf(&text) && text::lines(&text).nth(1).is_some();
        let found = match read_board(&text) {
            _ if is_list => Positions::EndgameList(list?),
            _ if is_obf => Positions::Obf(
                obf::read(&text).map_err(|error| Problem::from_line(error, Code::InvalidBoard))?,
            ),
            Ok(_) => {
                let fields = Fields::default().with("board", Some(&text)).with("to_move", to_move);
                return fields.position().map(Positions::One);
            }
            Err(error) => Positions::One(self.other_position(&text, list, error)?),
        };
        match to_move {
            Some(_) => {
                Err(Code::InvalidRequest
                    .because("--to-move is for a bare board, and this input says who moves"))
            }
            None => Ok(found),
        }
    }

    /// The end of a game record, or else the error of whatever the text most resembles.
    fn other_position(
        &self,
        text: &str,
        list: Result<Vec<Case>, Problem>,
        error: BoardError,
    ) -> Result<Position, Problem> {
        let list_error = match list {
            Ok(cases) => return Ok(cases[0].position),
            Err(problem) => problem,
        };
        let records = Records::open(&self.bytes, None).map_err(|error| Code::InvalidGame.because(error))?;
        let mut games = records.games();
        let line_count = text::lines(text).count();
        let starts_with_row = text::lines(text).next().is_some_and(|line| board::is_mostly_cells(line.text));
        match (games.next(), games.next()) {
            _ if starts_with_row && line_count > 8 => Err(list_error),
            (Some(Ok(game)), None) => Ok(game.end),
            _ if starts_with_row || obf::is_obf(text) => Err(error.into()),
            (Some(Err(error)), _) => Err(error.into()),
            (Some(_), Some(_)) => Err(Code::InvalidGame.because("this holds several games; give one")),
            (None, _) if self.is_argument && text.len() < 48 => Err(Code::InvalidRequest.because(format!(
                "{} is not a file, a board or a transcript such as f5d6",
                text::quote(text)
            ))),
            (None, _) => Err(error.into()),
        }
    }
}
