use std::{fmt, process::ExitStatus};

use crate::notation::text::quote;

const MOST_LAST_CHARACTERS: usize = 200;

/// Why a player lost before the game had ended.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Offence {
    #[error("could not be started: {0}")]
    Start(String),
    #[error("ran out of time")]
    Time,
    #[error("was left out, since it never answered in time; a program must flush its output")]
    Silence,
    #[error("crashed or quit, with {0}")]
    Exit(ExitStatus),
    #[error("closed its output")]
    Closed,
    #[error("could not be asked: {0}")]
    Unreachable(String),
    #[error("answered with HTTP status {0}")]
    Status(u16),
    #[error("resigned")]
    Resignation,
    #[error("made an illegal move: {0}")]
    IllegalMove(String),
    #[error("answered {answer} in place of {expected}")]
    Nonsense { answer: String, expected: &'static str },
    #[error("answered {answer} to {command}")]
    Refusal { answer: String, command: String },
    #[error(
        "does not take setboard, so it cannot start from a board; give it starts that are moves, such as f5d6c3"
    )]
    NoBoards,
}

impl Offence {
    pub(super) fn nonsense(answer: &str, expected: &'static str) -> Self {
        Self::Nonsense { answer: quote(answer), expected }
    }
}

#[derive(Clone, Debug)]
pub struct Forfeit {
    pub offence: Offence,
    pub last_words: Option<String>,
}

impl Forfeit {
    pub fn new(offence: Offence, last_words: Option<String>) -> Self {
        let last_words = last_words.map(|words| words.chars().take(MOST_LAST_CHARACTERS).collect());
        Self { offence, last_words }
    }
}

impl From<Offence> for Forfeit {
    fn from(offence: Offence) -> Self {
        Self::new(offence, None)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.offence.fmt(f)?;
        self.last_words.iter().try_for_each(|words| write!(f, "; it last said {words:?}"))
    }
}
