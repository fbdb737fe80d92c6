//! The side to move: a word, a disc letter, or a phrase such as `White to move`.

use std::{ops::Range, str::FromStr};

use super::cells::{BoardError, cell, is_mostly_cells, is_separator};
use crate::{
    notation::text::{LINE_ENDS, is_blank, is_one_of, lines, quote, strip_prefix_any_case, without_notes},
    rules::{Color, Square},
};

/// What may follow a side to say that it is to move.
const SEQUELS: [&str; 7] = [" to move", " to play", " must pass", "'s turn", "'s move", "’s turn", "’s move"];
/// What may come before it.
const LABELS: [&str; 7] = ["side to move:", "side:", "side=", "to move:", "to play:", "turn:", "next:"];

/// The text does not name a side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a side; use black or white (or B or W)")]
pub struct NotAColor(String);

/// Reads `black`, `white` or a disc letter, in either case.
impl FromStr for Color {
    type Err = NotAColor;

    fn from_str(text: &str) -> Result<Self, NotAColor> {
        named(text.trim_matches(is_blank)).ok_or_else(|| NotAColor(quote(text)))
    }
}

pub fn named(word: &str) -> Option<Color> {
    split_leading(word).filter(|(_, rest)| rest.is_empty()).map(|(color, _)| color)
}

/// The side that `text` starts with. The `b` of `b3` is none.
pub fn split_leading(text: &str) -> Option<(Color, &str)> {
    let after_name = |color: Color| Some((color, strip_prefix_any_case(text, color.name())?));
    after_name(Color::Black).or_else(|| after_name(Color::White)).or_else(|| {
        let mut characters = text.chars();
        let color = cell(characters.next()?)??;
        let is_square = characters.as_str().starts_with(|next: char| next.is_ascii_digit());
        (!is_square).then_some((color, characters.as_str()))
    })
}

/// A space in `words` also stands for the no-break space of a web page.
fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let mut words = words.split(' ');
    let rest = strip_prefix_any_case(text, words.next()?)?;
    words.try_fold(rest, |rest, word| strip_prefix_any_case(rest.strip_prefix([' ', '\u{a0}'])?, word))
}

/// The phrases that say who is to move, and where they stand.
fn phrases(text: &str) -> impl Iterator<Item = (Color, Range<usize>)> {
    let starts = text.match_indices(|character| is_separator(character) || character == '(');
    [0].into_iter().chain(starts.map(|(at, before)| at + before.len())).filter_map(|start| {
        let rest = &text[start..];
        let labelled = LABELS.iter().find_map(|label| strip_words(rest, label));
        let (color, after) = split_leading(labelled.map_or(rest, str::trim_start))?;
        let after = match labelled {
            Some(_) => after,
            None => SEQUELS.iter().find_map(|sequel| strip_words(after, sequel))?,
        };
        // As in "Last turn: white" and "White's move was d3".
        let word_before =
            text[..start].strip_suffix([' ', '\u{a0}']).and_then(|before| before.rsplit(is_blank).next());
        let is_past = strip_words(after, " was").is_some()
            || word_before.is_some_and(|word| is_one_of(word, &["last", "previous"]));
        (!is_past && !after.starts_with(char::is_alphanumeric))
            .then_some((color, start..text.len() - after.len()))
    })
}

/// The side that a diagram's text states: in a phrase, or as a word at its end.
pub fn stated_in(text: &str) -> Result<Option<Color>, BoardError> {
    let last_line = text.trim_matches(is_blank).rsplit(LINE_ENDS).next().unwrap_or_default();
    let last_word = without_notes(last_line).trim_matches(is_blank);
    let mut sides = phrases(text).map(|(color, _)| color).chain(named(last_word));
    let first = sides.next();
    if sides.all(|side| Some(side) == first) { Ok(first) } else { Err(BoardError::BothSides) }
}

/// Parts a text into its cells and the side that a phrase, or a line of its own, states before or after them.
/// Whatever else is there is a note, unless it could be a move or another board.
pub fn split_phrase(text: &str) -> Result<Option<(&str, Color)>, BoardError> {
    let own_line = || {
        let (cells, rest) = text.split_once('\n')?;
        let name = lines(rest).next()?.text;
        Some((named(name)?, cells.len()..cells.len() + 1 + rest.find(name)? + name.len()))
    };
    let Some((color, place)) = phrases(text).next().or_else(own_line) else { return Ok(None) };
    let before = text[..place.start].trim_end_matches('(');
    let after = &text[place.end..];
    let (cells, notes) = match is_mostly_cells(before) {
        true => (before, after),
        false => (after.split_once(['\n', '\r', ':']).map_or(after, |(_, cells)| cells), before),
    };
    let (cells, after_cells) = split_word(cells.trim_end_matches(is_blank));
    if phrases(text).map(|(color, _)| color).chain(after_cells).any(|other| other != color) {
        return Err(BoardError::BothSides);
    }
    let has_square = notes
        .split(is_separator)
        .any(|word| word.get(..2).is_some_and(|start| start.parse::<Square>().is_ok()));
    Ok((is_mostly_cells(cells) && !has_square && !is_mostly_cells(notes)).then_some((cells, color)))
}

/// Parts a text into its cells and the side after them, if there is one.
pub fn split_word(text: &str) -> (&str, Option<Color>) {
    let split = match text.rsplit_once(is_separator) {
        // Among cells that are spaced out, one letter more is a slip and not a side.
        Some((cells, word)) => {
            Some((cells, word)).filter(|_| word.len() > 3 || stands_apart(&text[..text.len() - word.len()]))
        }
        None => text.char_indices().nth(64).map(|(at, _)| text.split_at(at)),
    };
    split.and_then(|(cells, word)| Some((cells, Some(named(word)?)))).unwrap_or((text, None))
}

/// Whether `before` ends in a whole row, or nearly, and then a gap.
fn stands_apart(before: &str) -> bool {
    let cells = before.trim_end_matches(is_separator);
    let is_new_line = before[cells.len()..].contains(LINE_ENDS);
    let ends_group =
        |character| if is_new_line { matches!(character, '\n' | '\r') } else { is_separator(character) };
    cells
        .chars()
        .rev()
        .take_while(|&mark| !ends_group(mark))
        .filter(|&mark| !is_separator(mark))
        .nth(6)
        .is_some()
}
