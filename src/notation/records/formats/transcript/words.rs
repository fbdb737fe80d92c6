//! Splits a line into words, and says what each is.

use std::iter;

use super::link;
use crate::notation::{
    records::{
        draft::Mark,
        movetext::{count_squares, split_move},
    },
    text::is_one_of,
};

/// Words that only announce moves.
const LABELS: [&str; 5] = ["black", "white", "move", "moves", "transcript"];
/// The same in Japanese, Chinese and Korean, which need no space around them.
const LABEL_SIGNS: &str = "黒黑白先後手目番第步棋譜方흑백수";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Mark(Mark),
    /// `12.`, `3)`, `1手目`
    Ordinal,
    /// `12`, which may also be a result, or a square that lost its letter.
    Number,
    /// `33-31`, `+4`, `0:07`
    Figure,
    Link,
    Comment,
    Text,
    /// Labels and punctuation.
    Filler,
}

pub struct Word<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
    pub end: usize,
}

impl Word<'_> {
    pub fn is_square(&self) -> bool {
        matches!(self.kind, Kind::Mark(mark) if mark.square().is_some())
    }

    /// Whether it could be what a slip left of a square, as in `c9`, `cc` or `3`.
    pub fn is_scrap(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Number) && self.text.len() <= 2
    }
}

pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let (mut end, mut is_among_moves) = (0, false);
    iter::from_fn(move || {
        let (at, (kind, length)) = (end, first_word(&line[end..], is_among_moves)?);
        end += length;
        let word = Word { kind, text: &line[at..end], at, end };
        is_among_moves |= word.is_square();
        Some(word)
    })
}

/// Its kind and its length. Before the moves only braces make a comment, since titles have brackets, `#` and `%`.
fn first_word(text: &str, is_among_moves: bool) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let run = |fits: &dyn Fn(char) -> bool| &text[..text.find(|next| !fits(next)).unwrap_or(text.len())];
    if let Some(length) = link::length(text) {
        return Some((Kind::Link, length));
    } else if let Some((action, rest)) = split_move(text)
        && (action.square().is_some()
            || !rest.starts_with(char::is_alphabetic)
            || rest.get(..2).map(count_squares) == Some(1))
    {
        return Some((Kind::Mark(Mark::Move(action)), text.len() - rest.len()));
    }
    Some(match text.as_bytes() {
        [b'{', ..] => comment(text, ['{', '}'], |_| true),
        [b'(', ..] if is_among_moves => comment(text, ['(', ')'], is_more_than_squares),
        [b'[', ..] if is_among_moves => comment(text, ['[', ']'], is_more_than_squares),
        [b'#' | b'%', b' ', ..] | [b'/', b'/', b' ', ..] if is_among_moves => (Kind::Comment, text.len()),
        [b'#' | b'%', ..] | [b'/', b'/', ..] => (Kind::Text, 1),
        [b'0'..=b'9', ..] | [b'+' | b'-' | b'$', b'0'..=b'9', ..] => {
            let figure = run(&|next| next.is_ascii_digit() || "+-$:/.".contains(next));
            let figure = figure.trim_end_matches(|last: char| !last.is_ascii_digit());
            let is_ordinal = |next| ".…:)".contains(next) || LABEL_SIGNS.contains(next);
            match figure.bytes().all(|byte| byte.is_ascii_digit()) {
                true if text[figure.len()..].starts_with(is_ordinal) => (Kind::Ordinal, figure.len()),
                true => (Kind::Number, figure.len()),
                false => (Kind::Figure, figure.len()),
            }
        }
        [b'-', b'-', b'-', ..] => (Kind::Text, run(&|next| next == '-').len()),
        [b'-', b'-', ..] => (Kind::Mark(Mark::Blank), 2),
        [b'-', ..] => (Kind::Mark(Mark::Dash), 1),
        [b'B' | b'W' | b'X' | b'O' | b'b' | b'w' | b'x' | b'o', b' ' | b':', ..] => (Kind::Filler, 1),
        _ => {
            // A title needs no space after it, as in `定石f5d6`.
            let is_alike = |next: char| (next < '\u{3040}') == (first < '\u{3040}');
            match run(&|next| next.is_alphabetic() && is_alike(next) && !LABEL_SIGNS.contains(next)) {
                "" => (Kind::Filler, first.len_utf8()),
                word => (if is_one_of(word, &LABELS) { Kind::Filler } else { Kind::Text }, word.len()),
            }
        }
    })
}

/// A bracket that opens no comment starts a remark.
fn comment(text: &str, brackets: [char; 2], is_comment: fn(&str) -> bool) -> (Kind, usize) {
    let closed = text[1..].split_inclusive(brackets).next().filter(|inside| inside.ends_with(brackets[1]));
    closed
        .filter(|inside| is_comment(inside))
        .map_or((Kind::Text, 1), |inside| (Kind::Comment, 1 + inside.len()))
}

/// `(c3 d3)` may be moves that were played.
fn is_more_than_squares(text: &str) -> bool {
    let squares = count_squares(text);
    squares == 0 || text.matches(char::is_alphabetic).count() > squares
}
