//! A game as it is written, before anyone has checked it against the rules.

use std::collections::BTreeSet;

use super::{
    commentary::{Aside, Commentary},
    error::Reason,
    movetext::{holds_whole_game, squares_in},
    tags::Tags,
};
use crate::{
    notation::text::quote,
    rules::{Color, Move, Position, Square},
};

/// Room for 64 moves, each with a pass and dashes around it. The limit keeps an endless game small.
pub const MOST_ENTRIES: usize = 300;
/// Of all the names and values of a game together, as UTF-8.
pub const MAX_TAG_BYTES: usize = 128 * 1024;
/// What a shorter tag counts as, which bounds their number.
pub const LEAST_TAG_BYTES: usize = 512;
/// Of the text around a game that is kept for reading, and holds no moves.
const MOST_PROSE_BYTES: usize = 1000;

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
    pub tags: Tags,
    pub commentary: Commentary,
    /// The kinds of thing that were skipped, such as `"move times"`.
    pub unread: BTreeSet<&'static str>,
    pub fault: Option<Fault>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            start: Position::START,
            entries: Vec::new(),
            tags: Tags::new(),
            commentary: Commentary::default(),
            unread: BTreeSet::new(),
            fault: None,
        }
    }
}

impl Draft {
    pub fn failed(reason: Reason, line: impl Into<Option<usize>>) -> Self {
        let mut draft = Self::default();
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

    /// How many moves the line that is being read has: the game, or a variation.
    pub fn line_length(&self) -> usize {
        self.commentary.variation_length().unwrap_or(self.entries.len())
    }

    pub fn annotate(&mut self, aside: Aside<'_>, line: usize) {
        if self.fault.as_ref().is_none_or(|fault| fault.is_doubt)
            && let Err(reason) = self.commentary.add(aside, self.entries.len())
        {
            self.fail(reason, line);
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

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.entries.iter().filter_map(|entry| entry.mark.square())
    }

    /// Adds the moves, the tags and the fault of a part of the game that was read on its own.
    pub fn append(&mut self, part: Self, line: Option<usize>) {
        part.entries.iter().for_each(|entry| self.push(entry.mark, line));
        part.tags.iter().for_each(|(name, value)| self.extend_tag(name, value, line));
        self.unread.extend(part.unread);
        match part.fault {
            Some(Fault { reason, is_doubt: true, .. }) => self.doubt(reason, line),
            Some(Fault { reason, .. }) => self.fail(reason, line),
            None => {}
        }
    }

    /// Refuses the game if another, played to its end, would be lost in one of its tags.
    pub fn refuse_game_in_tag(&mut self, line: Option<usize>) {
        let is_other_game = |value: &str| holds_whole_game(value) && !squares_in(value).eq(self.squares());
        if let Some((name, _)) = self.tags.iter().find(|(_, value)| is_other_game(value)) {
            self.fail(Reason::GameInTag(quote(name)), line);
        }
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.0 == name)
    }

    /// Keeps the first value of each name.
    pub fn tag(&mut self, name: &str, value: impl AsRef<str> + Into<String>, line: impl Into<Option<usize>>) {
        if !self.has_tag(name)
            && self.admits(name, (name.len() + value.as_ref().len()).max(LEAST_TAG_BYTES), line)
        {
            self.tags.push((name.to_owned(), value.into()));
        }
    }

    /// Keeps every value of a name, each on a line.
    pub fn extend_tag(&mut self, name: &str, value: &str, line: impl Into<Option<usize>>) {
        match self.tags.iter().position(|tag| tag.0 == name) {
            _ if value.is_empty() => {}
            None => self.tag(name, value, line),
            Some(place) => {
                if self.admits(name, value.len() + 1, line) {
                    self.tags[place].1.extend(["\n", value]);
                }
            }
        }
    }

    /// Refuses the game unless its tags have room for so many more `bytes`.
    fn admits(&mut self, name: &str, bytes: usize, line: impl Into<Option<usize>>) -> bool {
        let used: usize =
            self.tags.iter().map(|(name, value)| (name.len() + value.len()).max(LEAST_TAG_BYTES)).sum();
        if used + bytes > MAX_TAG_BYTES {
            self.fail(Reason::TagsTooLong(quote(name)), line);
        }
        used + bytes <= MAX_TAG_BYTES
    }

    /// Like [`extend_tag`](Self::extend_tag), for text that may be cut short.
    pub fn add_prose(&mut self, name: &str, text: &str) {
        let used = self.tags.iter().find(|tag| tag.0 == name).map_or(0, |tag| tag.1.len());
        self.extend_tag(name, &text[..text.floor_char_boundary(MOST_PROSE_BYTES.saturating_sub(used))], None);
    }
}
