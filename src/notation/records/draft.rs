//! A game as it is written, before anyone has checked it against the rules.

use super::error::Reason;
use crate::{
    notation::text::quote,
    rules::{Color, Move, Position, Square},
};

/// Room for 64 moves, each with a pass and dashes around it. The limit keeps an endless game small.
pub const MOST_ENTRIES: usize = 300;
const MOST_TAGS: usize = 100;
/// A name and its value together, as UTF-8.
pub const MAX_TAG_BYTES: usize = 64 * 1024;

/// What stands in the place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Move(Move),
    /// A move whose record also says who made it.
    MoveBy(Color, Move),
    /// A pass where one is forced, and elsewhere only a separator.
    Dash,
    /// `--`: a pass, or after the last move a place that was left empty.
    Blank,
}

impl Mark {
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Move(action) | Self::MoveBy(_, action) => action.square(),
            Self::Dash | Self::Blank => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub mark: Mark,
    pub line: Option<usize>,
}

/// What could not be read. It comes after the last entry.
#[derive(Debug)]
pub struct Fault {
    pub reason: Reason,
    pub line: Option<usize>,
    /// The text only matters if it could be a move, so not if the game is over.
    pub is_doubt: bool,
}

#[derive(Debug)]
pub struct Draft {
    pub start: Position,
    pub entries: Vec<Entry>,
    pub tags: Vec<(String, String)>,
    pub fault: Option<Fault>,
}

impl Draft {
    pub fn new() -> Self {
        Self { start: Position::START, entries: Vec::new(), tags: Vec::new(), fault: None }
    }

    pub fn failed(reason: Reason, line: impl Into<Option<usize>>) -> Self {
        let mut draft = Self::new();
        draft.fail(reason, line);
        draft
    }

    /// Adds a move, unless a fault has already ended the draft.
    pub fn push(&mut self, mark: Mark, line: impl Into<Option<usize>>) {
        match &mut self.fault {
            // Doubtful text with a move after it was not a closing remark.
            Some(fault) => fault.is_doubt &= matches!(mark, Mark::Dash | Mark::Blank),
            None if self.entries.len() == MOST_ENTRIES => self.fail(Reason::TooLong, line),
            None => self.entries.push(Entry { mark, line: line.into() }),
        }
    }

    /// Refuses the game. The first reason stands.
    pub fn fail(&mut self, reason: Reason, line: impl Into<Option<usize>>) {
        self.fault.get_or_insert(Fault { reason, line: line.into(), is_doubt: false }).is_doubt = false;
    }

    /// Refuses the game unless it is over at this point.
    pub fn doubt(&mut self, reason: Reason, line: impl Into<Option<usize>>) {
        self.fault.get_or_insert(Fault { reason, line: line.into(), is_doubt: true });
    }

    /// Keeps the first value of each name.
    pub fn tag(&mut self, name: &str, value: impl AsRef<str> + Into<String>, line: impl Into<Option<usize>>) {
        if name.len() + value.as_ref().len() > MAX_TAG_BYTES {
            self.fail(Reason::TagTooLong { name: quote(name), most: MAX_TAG_BYTES }, line);
        } else if self.tags.len() < MOST_TAGS && self.tags.iter().all(|(known, _)| known != name) {
            self.tags.push((name.to_owned(), value.into()));
        }
    }
}
