//! A game as it is written, with all that stood beside it, before the judge has seen it.

use std::collections::BTreeSet;

use super::{
    commentary::{Aside, Commentary},
    error::Reason,
    limits::{LEAST_TAG_BYTES, MAX_TAG_BYTES, MOST_ASIDES, MOST_ENTRIES},
    note::NotedMove,
};
use crate::{
    notation::{
        lexer::{Mark, has_square, marks_in},
        text::quote,
    },
    rules::{Position, Square, SquareSet},
};

/// Of the text around a game that is kept for reading.
const MOST_PROSE_BYTES: usize = 1000;
/// Of a name that only a message shows.
const MOST_PLACE_BYTES: usize = 100;

/// What a format makes of a file.
pub type Drafts<'a> = Box<dyn Iterator<Item = Draft> + Send + 'a>;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub mark: Mark,
    pub line: Option<usize>,
}

/// A text that was not read as moves, and where it stood.
#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub value: String,
    pub line: Option<usize>,
}

/// What could not be read. It comes after the last entry.
#[derive(Debug)]
pub struct Fault {
    pub reason: Reason,
    pub line: Option<usize>,
    /// For text that may be a remark: it only matters if one of these squares could have been the next move.
    pub doubt: Option<SquareSet>,
}

#[derive(Debug)]
pub struct Draft {
    pub start: Position,
    pub entries: Vec<Entry>,
    pub tags: Vec<Field>,
    /// Whether it has its format's full heading, as all that we write has.
    pub is_formal: bool,
    /// What has squares in it, and is not even kept as a tag.
    pub leftovers: Vec<Field>,
    /// In a table of moves, the squares down each other column.
    pub columns: Vec<Field>,
    pub commentary: Commentary,
    /// What a review says of the last turns.
    pub review: Option<Vec<NotedMove>>,
    /// The kinds of thing that were skipped, such as `"move times"`.
    pub unread: BTreeSet<&'static str>,
    pub fault: Option<Fault>,
    /// Bad lines that stood among its own. Each is an error by itself, after the game.
    pub strays: Vec<(Reason, usize)>,
    tag_bytes: usize,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Draft {
    pub fn new(start: Position) -> Self {
        Self {
            start,
            entries: Vec::new(),
            tags: Vec::new(),
            is_formal: false,
            leftovers: Vec::new(),
            columns: Vec::new(),
            commentary: Commentary::default(),
            review: None,
            unread: BTreeSet::new(),
            fault: None,
            strays: Vec::new(),
            tag_bytes: 0,
        }
    }

    pub fn failed(reason: Reason, line: impl Into<Option<usize>>) -> Self {
        let mut draft = Self::default();
        draft.fail(reason, line);
        draft
    }

    /// Adds a move, unless a fault has already ended the draft.
    #[inline]
    pub fn push(&mut self, mark: Mark, line: impl Into<Option<usize>>) {
        match &mut self.fault {
            // Doubtful text with a move after it was not a closing remark.
            Some(fault) => _ = fault.doubt.take_if(|_| !matches!(mark, Mark::Dash | Mark::Blank)),
            None if self.entries.len() == MOST_ENTRIES => self.fail(Reason::TooLong, line),
            None => self.entries.push(Entry { mark, line: line.into() }),
        }
    }

    /// Adds the moves of a field that holds nothing else.
    pub fn push_moves(&mut self, text: &str) {
        for mark in marks_in(text) {
            match mark {
                Ok(mark) => self.push(mark, None),
                Err(word) => return self.fail(Reason::NotAMove(quote(word)), None),
            }
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.entries.iter().filter_map(|entry| entry.mark.square())
    }

    /// How many moves the line that is being read has: the game, or a variation.
    pub fn line_length(&self) -> usize {
        self.commentary.variation_length().unwrap_or(self.entries.len())
    }

    pub fn annotate(&mut self, aside: Aside<'_>, line: impl Into<Option<usize>>) {
        if self.fault.as_ref().is_none_or(|fault| fault.doubt.is_some())
            && let Err(reason) = self.commentary.add(aside, self.entries.len())
        {
            self.fail(reason, line);
        }
    }

    /// Refuses the game. The first reason stands.
    pub fn fail(&mut self, reason: Reason, line: impl Into<Option<usize>>) {
        self.fault.get_or_insert(Fault { reason, line: line.into(), doubt: None }).doubt = None;
    }

    /// Refuses the game if one of `squares` can be played at this point.
    pub fn doubt(&mut self, squares: SquareSet, reason: Reason, line: impl Into<Option<usize>>) {
        let fault = self.fault.get_or_insert(Fault { reason, line: line.into(), doubt: Some(squares) });
        fault.doubt = fault.doubt.map(|earlier| earlier | squares);
    }

    /// Adds a part of the game that was read on its own. With a `line`, all of it is on that line.
    pub fn append(&mut self, part: Self, line: Option<usize>) {
        self.entries.reserve(part.entries.len());
        part.entries.iter().for_each(|entry| self.push(entry.mark, line));
        part.tags.iter().for_each(|tag| self.extend_tag(&tag.name, &tag.value, line.or(tag.line)));
        part.leftovers.iter().for_each(|left| self.leave(&left.name, &left.value, line.or(left.line)));
        self.unread.extend(part.unread);
        match part.fault {
            Some(Fault { reason, doubt: Some(squares), .. }) => self.doubt(squares, reason, line),
            Some(fault) => self.fail(fault.reason, line.or(fault.line)),
            None => {}
        }
    }

    /// The same, from a text that is all on this line of its file.
    pub fn on_line(mut self, line: Option<usize>) -> Self {
        self.entries.iter_mut().for_each(|entry| entry.line = line);
        self.tags.iter_mut().chain(&mut self.leftovers).for_each(|field| field.line = line);
        self.fault.iter_mut().for_each(|fault| fault.line = line);
        self
    }

    /// Hands the judge a text that is neither played nor kept.
    pub fn leave(&mut self, name: &str, text: &str, line: impl Into<Option<usize>>) {
        if self.leftovers.len() == MOST_ASIDES {
            self.fail(Reason::TooLong, line);
        } else if has_square(text) {
            let name = name[..name.floor_char_boundary(MOST_PLACE_BYTES)].into();
            self.leftovers.push(Field { name, value: text.into(), line: line.into() });
        }
    }

    /// Whether so many bad lines wait for the game that it has to end here.
    pub fn is_crowded(&self) -> bool {
        self.strays.len() >= MOST_ASIDES
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name == name)
    }

    /// Keeps the first value of each name.
    pub fn tag(&mut self, name: &str, value: impl AsRef<str> + Into<String>, line: impl Into<Option<usize>>) {
        let line = line.into();
        if self.has_tag(name) {
            self.leave(name, value.as_ref(), line);
        } else if self.admits(name, (name.len() + value.as_ref().len()).max(LEAST_TAG_BYTES), line) {
            self.tags.push(Field { name: name.into(), value: value.into(), line });
        }
    }

    /// Keeps every value of a name, each on a line.
    pub fn extend_tag(&mut self, name: &str, value: &str, line: impl Into<Option<usize>>) {
        match self.tags.iter().position(|tag| tag.name == name) {
            _ if value.is_empty() => {}
            None => self.tag(name, value, line),
            Some(place) => {
                if self.admits(name, value.len() + 1, line.into()) {
                    self.tags[place].value.extend(["\n", value]);
                }
            }
        }
    }

    /// Like [`extend_tag`](Self::extend_tag), for text that may be cut short.
    pub fn add_prose(&mut self, name: &str, text: &str) {
        let used = self.tags.iter().find(|tag| tag.name == name).map_or(0, |tag| tag.value.len());
        let kept = &text[..text.floor_char_boundary(MOST_PROSE_BYTES.saturating_sub(used))];
        self.extend_tag(name, kept, None);
        if kept.len() < text.len() {
            self.leave(name, text, None);
        }
    }

    /// Refuses the game unless its tags have room for so many more `bytes`.
    fn admits(&mut self, name: &str, bytes: usize, line: Option<usize>) -> bool {
        let has_room = self.tag_bytes + bytes <= MAX_TAG_BYTES;
        if has_room {
            self.tag_bytes += bytes;
        } else {
            self.fail(Reason::TagsTooLong(quote(name)), line);
        }
        has_room
    }
}
