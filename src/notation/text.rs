//! What the readers share: blanks, lines, and quoting for error messages.

use std::borrow::Cow;

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// White space, and the invisible marks that editors, chat programs and joined files leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}'
        )
}

/// A line with something on it, trimmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Counts every physical line, from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are not blank. A line ends in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone + Send {
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(line, number)| Line { number, text: line.trim_matches(is_blank) })
        .filter(|line| !line.text.is_empty())
}

/// A user's text for an error message: in quotes, cut short, with control characters escaped.
pub fn quote(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// `text` after `prefix`, which may be in any case.
pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `word` is one of `words`, in any case.
pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Cuts off the notes after a position. They start at `;`, or at a `%` that is not the `%20` of an address.
pub fn without_notes(text: &str) -> &str {
    let text = text.split_once(';').map_or(text, |(before, _)| before);
    text.split_once('%')
        .filter(|(before, after)| before.ends_with(is_blank) || !after.starts_with('2'))
        .map_or(text, |(before, _)| before)
}

/// The ASCII form of a full-width character or a typographic dash, or else the character itself.
#[inline]
pub fn ascii_form(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => character,
    }
}

pub fn to_ascii_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(ascii_form).collect() }
}

/// Where `part`, which is a slice of `text`, starts in it.
#[cfg(feature = "records")]
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
