//! The lines of moves, each with the tags and text that come before it.

use std::{collections::VecDeque, iter};

use super::line::{self, Content, Moves, is_remark};
use crate::{
    notation::{
        records::draft::{Draft, MAX_TAG_BYTES},
        text::quote,
        watch::Watch,
    },
    rules::SquareSet,
};

/// The tag that keeps the words that were not read as moves.
const TEXT: &str = "Text";
const MOST_TEXT_BYTES: usize = 1000;

/// A line of moves, and what lies between it and the one before.
pub struct Row {
    pub number: usize,
    /// `None` at the end of the text.
    pub moves: Option<Box<Moves>>,
    /// The lines up to the first blank one, and those after it.
    pub asides: [Asides; 2],
    pub follows_blank: bool,
    /// A blank line, a tag or text comes before it.
    pub follows_gap: bool,
}

impl Row {
    /// Whether a line of text comes before it.
    pub fn has_heading(&self) -> bool {
        self.asides.iter().any(|asides| !asides.text.is_empty())
    }
}

/// Lines that are not moves.
#[derive(Default)]
pub struct Asides {
    pub tags: Vec<(String, String)>,
    text: String,
    /// The first that looks like moves gone wrong, and the first that names squares.
    pub suspect: Option<Aside>,
    pub mention: Option<Aside>,
}

pub struct Aside {
    pub number: usize,
    pub quoted: String,
    pub squares: SquareSet,
    pub follows_gap: bool,
}

impl Asides {
    fn has(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.0 == name)
    }

    fn add_tag(&mut self, name: &str, value: &str) {
        if !value.is_empty() && name.len() + value.len() <= MAX_TAG_BYTES && self.tags.len() < 100 {
            self.tags.push((name.into(), value.into()));
        }
    }

    pub fn add_text(&mut self, text: &str) {
        let room = MOST_TEXT_BYTES.saturating_sub(self.text.len());
        if room > 0 && text.contains(char::is_alphanumeric) {
            self.text += if self.text.is_empty() { "" } else { "\n" };
            self.text += &text[..text.floor_char_boundary(room)];
        }
    }

    pub fn append(&mut self, more: Self) {
        more.tags.iter().for_each(|(name, value)| self.add_tag(name, value));
        self.add_text(&more.text);
    }

    pub fn add_to(self, draft: &mut Draft) {
        let text = Some((TEXT.into(), self.text)).filter(|(_, text)| !text.is_empty());
        self.tags.into_iter().chain(text).for_each(|(name, value)| draft.tag(&name, value, None));
    }
}

/// What the line above was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Moves,
    LabelledMove,
    Tag,
    /// A tag such as `Notes`, whose text may go on over several lines.
    Remark,
    Other,
}

pub fn rows(text: &str, watch: Watch) -> impl Iterator<Item = Row> {
    let mut lines = watch.lines(text).map(|line| (line, line::read(line.text)));
    let mut below = VecDeque::new();
    let mut previous = Some((0, Above::Other));
    iter::from_fn(move || {
        let (mut last, mut above) = previous.take()?;
        let mut row = Row {
            number: 0,
            moves: None,
            asides: Default::default(),
            follows_blank: false,
            follows_gap: false,
        };
        let is_first = last == 0;
        while let Some((line, content)) = below.pop_front().or_else(|| lines.next()) {
            below.extend(lines.by_ref().take(2 - below.len()));
            above = if line.number > last + 1 && above == Above::Remark { Above::Tag } else { above };
            row.follows_blank |= line.number > last + 1;
            row.follows_gap |= row.follows_blank;
            (last, row.number) = (line.number, line.number);
            let asides = &mut row.asides[usize::from(row.follows_blank)];
            let below = [0, 1].map(|index| below.get(index).map(|(_, content)| content));
            above = match content {
                Content::Moves(moves)
                    if above == Above::Remark && !is_first && (moves.has_real_title || moves.is_link) =>
                {
                    asides.add_text(line.text);
                    above
                }
                Content::Moves(moves) => {
                    previous = Some((last, Above::Moves));
                    return Some(Row { moves: Some(moves), ..row });
                }
                Content::MoveOrTag(moves, name, _) if is_remark(name) && is_first && below[0].is_none() => {
                    previous = Some((last, Above::Moves));
                    return Some(Row { moves: Some(moves), ..row });
                }
                Content::MoveOrTag(moves, name, _)
                    if !is_remark(name) && is_move(&moves, asides.has(name), above, below) =>
                {
                    previous = Some((last, Above::LabelledMove));
                    return Some(Row { moves: Some(moves), ..row });
                }
                Content::MoveOrTag(_, name, value) | Content::Tag(name, value) => {
                    asides.add_tag(name, value);
                    row.follows_gap = true;
                    if is_remark(name) { Above::Remark } else { Above::Tag }
                }
                Content::Text(squares, is_suspect) => {
                    let first = if is_suspect { &mut asides.suspect } else { &mut asides.mention };
                    if first.is_none() && (is_suspect || !squares.is_empty()) {
                        *first = Some(Aside {
                            number: line.number,
                            quoted: quote(line.text),
                            squares,
                            follows_gap: row.follows_gap,
                        });
                    }
                    asides.add_text(line.text);
                    row.follows_gap |= !is_suspect;
                    if above == Above::Remark { above } else { Above::Other }
                }
                Content::Nothing => above,
            };
        }
        Some(row)
    })
}

/// `Black: d3` is a move in a list of such lines, and above the rest of its game. Beside a tag, or where no game is, it names a player.
fn is_move(moves: &Moves, is_named: bool, above: Above, [below, further]: [Option<&Content<'_>>; 2]) -> bool {
    match (above, below) {
        (Above::LabelledMove, _) => true,
        (Above::Tag, Some(Content::MoveOrTag(..)))
            if !is_named && matches!(further, Some(Content::Tag(..))) =>
        {
            false
        }
        (_, Some(Content::MoveOrTag(..))) if moves.opens() => true,
        (_, Some(Content::Moves(next))) if moves.opens() && !next.opens() && next.start.is_none() => true,
        (Above::Tag | Above::Remark, _) | (_, Some(Content::Tag(..))) => false,
        _ => above == Above::Moves || moves.opens(),
    }
}
