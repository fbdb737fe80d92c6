//! Splits a line into words and says what each is. Comments and labels are left out.

use std::iter;

use super::link;
use crate::notation::{
    records::movetext::{Tokens, count_squares, has_joined_squares, is_figure},
    text::{is_blank, is_one_of},
};

/// Words that only announce moves.
const LABELS: [&str; 6] = ["black", "white", "move", "moves", "transcript", "$"];
/// The same in Japanese, Chinese and Korean, which need no space around them.
const LABEL_SIGNS: &str = "黒黑白先後手目番第步棋譜方흑백수";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Squares, passes and move numbers, perhaps with a slip among them: `12.f5d6--`, `f5d6c`.
    Moves,
    /// A result, a time or a date.
    Figure,
    Link,
    Text,
}

pub struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
    pub kind: Kind,
    pub squares: usize,
}

/// Before the moves have begun, only braces make a comment: `#`, `%` and brackets are common in titles.
pub fn words(line: &str, mut has_begun: bool) -> impl Iterator<Item = Word<'_>> {
    let mut end = 0;
    iter::from_fn(move || {
        loop {
            let rest = line[end..].trim_start_matches(is_separator);
            let (length, kind) = match rest.chars().next()? {
                _ if has_begun && ["# ", "// ", "% "].iter().any(|mark| rest.starts_with(mark)) => {
                    return None;
                }
                '{' => bracketed(rest, '}'),
                '(' if has_begun => bracketed(rest, ')'),
                '[' if has_begun => bracketed(rest, ']'),
                '(' | '[' | '#' | '=' => (1, None),
                first => match link::length(rest) {
                    Some(length) => (length, Some(Kind::Link)),
                    None => {
                        let (word, after) = rest.split_at(word_length(rest, first));
                        (word.len(), kind_of(word, after))
                    }
                },
            };
            end = line.len() - rest.len() + length;
            let (text, Some(kind)) = (&rest[..length], kind) else { continue };
            let squares = if kind == Kind::Moves { count_squares(text) } else { 0 };
            has_begun |= squares > 0;
            return Some(Word { text, at: end - length, kind, squares });
        }
    })
}

fn kind_of(word: &str, after: &str) -> Option<Kind> {
    let mut tokens = Tokens::new(word);
    let has_tokens = tokens.by_ref().count() > 0;
    let unnumbered = word.trim_start_matches(|character: char| !character.is_alphabetic());
    let name = word.trim_end_matches(|last: char| last == ':' || word.starts_with('$') && last.is_numeric());
    let is_side = is_one_of(name, &["B", "W", "X", "O"]) && after.contains(char::is_alphanumeric);
    match tokens.unread().is_empty() {
        _ if is_side || is_one_of(name, &LABELS) => None,
        _ if is_figure(word) => Some(Kind::Figure),
        _ if has_joined_squares(word) || unnumbered.get(..2).map(count_squares) == Some(1) => {
            Some(Kind::Moves)
        }
        // A rule such as `-----` is not passes.
        true => (has_tokens && !word.contains("---")).then_some(Kind::Moves),
        false => Some(Kind::Text),
    }
}

/// A comment, unless it is left open or only holds squares. That is a word of moves, and will be refused.
fn bracketed(text: &str, closer: char) -> (usize, Option<Kind>) {
    let end = text.find(closer);
    let text = &text[..end.map_or(text.len(), |at| at + 1)];
    let squares = count_squares(text);
    let is_doubtful = match closer {
        '}' => end.is_none(),
        _ => squares > 0 && (end.is_none() || text.matches(char::is_alphabetic).count() == squares),
    };
    (text.len(), is_doubtful.then_some(Kind::Moves))
}

/// A title needs no space after it, as in `Tiger:f5d6`, `R2=f5d6` or `定石f5d6`.
fn word_length(text: &str, first: char) -> usize {
    let is_ideograph = |character| matches!(character, '\u{3040}'..='\u{d7a3}');
    let mut letters = usize::from(first.is_alphabetic());
    for (at, character) in text.char_indices().skip(1) {
        if is_separator(character)
            || "({[=".contains(character)
            || is_ideograph(character) != is_ideograph(first)
        {
            return at;
        } else if character == ':' && (letters > 0 || first.is_alphabetic())
            || character.is_ascii_punctuation() && letters > 2
        {
            return at + 1;
        }
        letters = if character.is_alphabetic() { letters + 1 } else { 0 };
    }
    text.len()
}

fn is_separator(character: char) -> bool {
    is_blank(character)
        || character.is_control()
        || matches!(character, ',' | ';' | '|' | '"' | '\'' | '`' | '*' | '<' | ']' | '«' | '»' | '・')
        // Typographic quotes and bullets, arrows and symbols, East Asian punctuation, emoji.
        || matches!(character, '‘'..='•' | '←'..='\u{2bff}' | '、'..='〟' | '\u{1f000}'..='\u{1faff}')
        || !character.is_ascii() && LABEL_SIGNS.contains(character)
}

/// Whether a word could be what a slip left of a square: `c9`, `cx3`, `cc`, `3`.
pub fn is_scrap(word: &str) -> bool {
    let word = word.rsplit(['.', ')']).find(|part| !part.is_empty()).unwrap_or(word);
    word.chars().all(char::is_alphanumeric)
        && word.chars().count() <= 2 + usize::from(word.contains(char::is_numeric))
}
