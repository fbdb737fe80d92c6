//! The one lexer of moves, and of what people write between them. Every format and every request goes through it.

use std::{iter, mem};

use super::text::{LINE_ENDS, ascii_form, is_blank, is_one_of};
use crate::rules::{Color, Move, Square};

/// Longer spellings come before their own prefixes.
const PASSES: [&str; 8] = ["passes", "passed", "pass", "pa", "ps", "pp", "@@", "パス"];
/// Words that only announce moves.
const LABELS: [&str; 5] = ["black", "white", "move", "moves", "transcript"];
/// The same in Japanese, Chinese and Korean, which need no space around them.
const LABEL_SIGNS: &str = "黒黑白先後手目番第步棋譜方흑백수";
/// The glyphs that have a sign, with their numbers in PGN.
const JUDGEMENTS: [(&str, u8); 6] = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];
/// These count only where a word ends with them.
const ASSESSMENTS: [(&str, u8); 7] =
    [("+=", 14), ("=+", 15), ("+/-", 16), ("-/+", 17), ("+-", 18), ("-+", 19), ("=", 10)];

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
        self.action()?.square()
    }

    /// What it stands for when nothing is known of the position.
    pub fn action(self) -> Option<Move> {
        match self {
            Self::Move(action) | Self::MoveBy(_, action) => Some(action),
            Self::Blank => Some(Move::Pass),
            Self::Dash => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mark(Mark),
    /// `12.`, `3)` or `1手目`. A bare number is one too if a move follows it, and it is the first or counts on.
    MoveNumber(usize),
    /// Any other whole number, which may be what is left of a mistyped square.
    Number,
    /// A result, score, time or date: `33-31`, `½-½`, `B+12`, `+4`, `0:07`.
    Figure,
    /// `!`, `+/-` or `$14`, as its number in PGN.
    Glyph(u8),
    Link,
    /// In braces. After a move also in other brackets, or from `#`, `%` or `//` to the end of the line.
    Comment,
    /// `Black`, `W` or `黒`, or punctuation that is not usual between moves.
    Label,
    Word,
    /// A blank, or punctuation that is.
    Gap,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn square(&self) -> Option<Square> {
        if let Kind::Mark(mark) = self.kind { mark.square() } else { None }
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word && !self.is_scrap()
    }

    /// Whether it could be what a slip left of a square, as in `c9`, `cc` or `3`.
    pub fn is_scrap(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number) && self.text.len() <= 2
    }
}

/// The tokens of a text, but for its gaps.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut lexer = Lexer::default();
    let mut end = 0;
    iter::from_fn(move || {
        loop {
            let at = end;
            let (kind, length) = lexer.first(&text[at..])?;
            end += length;
            if kind != Kind::Gap {
                return Some(Token { kind, text: &text[at..end], at });
            }
        }
    })
}

/// What has to be remembered from one token of a game to the next.
#[derive(Clone, Copy, Default)]
pub struct Lexer {
    has_moved: bool,
    last_bare_number: Option<usize>,
}

impl Lexer {
    /// The kind and the length of the token that `text` starts with.
    #[inline]
    pub fn first(&mut self, text: &str) -> Option<(Kind, usize)> {
        let Some((action, rest)) = split_move(text) else { return self.first_of_others(text) };
        self.has_moved |= action != Move::Pass;
        // In `c33`, the second digit numbers no move.
        self.last_bare_number.take_if(|_| rest.starts_with(is_digit));
        Some((Kind::Mark(Mark::Move(action)), text.len() - rest.len()))
    }

    fn first_of_others(&mut self, text: &str) -> Option<(Kind, usize)> {
        let length_of = |count: usize| text.chars().take(count).map(char::len_utf8).sum();
        let mut ahead = text.chars().map(ascii_form);
        let first = ahead.next()?;
        if let Some(glyph) = matches!(first, '!' | '?' | '+' | '-' | '=').then(|| glyph(text)).flatten() {
            return Some(glyph);
        }
        Some(match (first, ahead.next(), ahead.next()) {
            ('0'..='9' | '½', ..) => self.number(text),
            ('+' | '-' | '$', Some('0'..='9'), _) => self.number(text),
            ('B' | 'W' | 'b' | 'w', Some('+'), Some('0'..='9')) => {
                (Kind::Figure, length_of(1) + figure(&text[length_of(1)..]).len())
            }
            ('#' | '%', Some(' '), _) | ('/', Some('/'), Some(' ')) if self.has_moved => {
                (Kind::Comment, text.find(LINE_ENDS).unwrap_or(text.len()))
            }
            ('#' | '%', ..) | ('/', Some('/'), _) => (Kind::Word, length_of(1)),
            _ if is_gap(first) => (Kind::Gap, length_of(1)),
            ('{', ..) => bracketed(text, ['{', '}'], |_| true),
            // Before the moves, brackets are part of a title.
            ('(', ..) if self.has_moved => bracketed(text, ['(', ')'], is_more_than_squares),
            ('[', ..) if self.has_moved => bracketed(text, ['[', ']'], is_more_than_squares),
            ('-', Some('-'), Some('-')) => (Kind::Word, run(text, |next| next == '-').len()),
            ('-', Some('-'), _) => (Kind::Mark(Mark::Blank), length_of(2)),
            ('-', ..) => (Kind::Mark(Mark::Dash), length_of(1)),
            ('B' | 'W' | 'X' | 'O' | 'b' | 'w' | 'x' | 'o', Some(' ' | ':'), _) => {
                (Kind::Label, length_of(1))
            }
            _ => word(text, first).unwrap_or((Kind::Label, length_of(1))),
        })
    }

    fn number(&mut self, text: &str) -> (Kind, usize) {
        let figure = figure(text);
        let rest = &text[figure.len()..];
        let has_full_stop = rest.starts_with(|next| ".…:)".contains(ascii_form(next)) || is_label_sign(next));
        let kind = match value(figure) {
            Some(number) if has_full_stop => Kind::MoveNumber(number),
            Some(number) => {
                let counts_on = mem::take(&mut self.last_bare_number).is_some_and(|last| last + 1 == number);
                let has_move = split_move(&rest[run(rest, is_gap).len()..]).is_some();
                self.last_bare_number = (has_move && (counts_on || !self.has_moved)).then_some(number);
                self.last_bare_number.map_or(Kind::Number, Kind::MoveNumber)
            }
            None => figure
                .strip_prefix('$')
                .and_then(|glyph| glyph.parse().ok())
                .map_or(Kind::Figure, Kind::Glyph),
        };
        (kind, figure.len())
    }
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | '.' | '…' | ':' | '/' | '>' | ')' | '+' | ',' | ';' | '\0')
        || is_blank(character)
}

fn is_digit(character: char) -> bool {
    matches!(ascii_form(character), '0'..='9' | '½')
}

fn is_label_sign(character: char) -> bool {
    !character.is_ascii() && LABEL_SIGNS.contains(character)
}

/// The start of `text`, as far as the ASCII forms of its characters fit.
fn run(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|next| !fits(ascii_form(next))).unwrap_or(text.len())]
}

/// The digits that `text` starts with, and the signs before and between them.
fn figure(text: &str) -> &str {
    let sign = run(text, |next| "+-$".contains(next));
    let digits = run(&text[sign.len()..], |next| is_digit(next) || "+-:/.".contains(next));
    &text[..sign.len() + digits.trim_end_matches(|last| !is_digit(last)).len()]
}

/// That of a plain number. One that is absurdly large has some other large value.
fn value(digits: &str) -> Option<usize> {
    let append = |value: u16, digit| {
        Some(value.saturating_mul(10).saturating_add(ascii_form(digit).to_digit(10)? as u16))
    };
    digits.chars().try_fold(0, append).map(usize::from)
}

fn glyph(text: &str) -> Option<(Kind, usize)> {
    let split = |&(sign, number): &(&str, u8)| Some((number, after(text, sign)?));
    let ends_word =
        |rest: &str| rest.chars().next().is_none_or(|next| is_blank(next) || "(){;".contains(next));
    let assessment = || ASSESSMENTS.iter().filter_map(split).find(|(_, rest)| ends_word(rest));
    let (number, rest) = JUDGEMENTS.iter().find_map(split).or_else(assessment)?;
    Some((Kind::Glyph(number), text.len() - rest.len()))
}

/// A bracket that opens no comment on its line is a word.
fn bracketed(text: &str, [open, close]: [char; 2], is_comment: fn(&str) -> bool) -> (Kind, usize) {
    let start = text.ceil_char_boundary(1);
    let inside = run(&text[start..], |next| next != open && next != close && !LINE_ENDS.contains(&next));
    match text[start + inside.len()..].chars().next() {
        Some(last) if ascii_form(last) == close && is_comment(inside) => {
            (Kind::Comment, start + inside.len() + last.len_utf8())
        }
        _ => (Kind::Word, start),
    }
}

/// `(c3 d3)` may be moves that were played.
fn is_more_than_squares(text: &str) -> bool {
    let squares = count_squares(text);
    squares == 0 || text.matches(char::is_alphabetic).count() > squares
}

fn word(text: &str, first: char) -> Option<(Kind, usize)> {
    // A title needs no space after it, as in `定石f5d6`.
    let is_alike = |next: char| (next < '\u{3040}') == (first < '\u{3040}');
    let word = run(text, |next| next.is_alphabetic() && is_alike(next) && !is_label_sign(next));
    if text[word.len()..].starts_with("://") || text.starts_with("www.") {
        return Some((Kind::Link, link_length(text)));
    }
    let kind = if is_one_of(word, &LABELS) { Kind::Label } else { Kind::Word };
    (!word.is_empty()).then_some((kind, word.len()))
}

fn link_length(text: &str) -> usize {
    // A comma ends a cell of a table, unless it stands between two squares.
    let is_inner =
        |at: usize| text.get(at.saturating_sub(2)..at + 3).is_some_and(|around| count_squares(around) == 2);
    let ends = |&(at, mark): &(usize, char)| {
        is_blank(mark) || ";|\"<>)".contains(mark) || mark == ',' && !is_inner(at)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// `text` after `word`, which it may have in any case and width.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let is_next = |wanted| rest.next().is_some_and(|next| ascii_form(next).to_ascii_lowercase() == wanted);
    word.chars().all(is_next).then_some(rest.as_str())
}

#[inline]
fn split_square(text: &str) -> Option<(Square, &str)> {
    let mut rest = text.chars();
    let col @ 'a'..='h' = ascii_form(rest.next()?).to_ascii_lowercase() else { return None };
    let row @ '1'..='8' = ascii_form(rest.next()?) else { return None };
    Some((Square::new(row as u8 - b'0', col as u8 - b'a' + 1)?, rest.as_str()))
}

/// The square or the pass that `text` starts with, and the rest.
#[inline]
fn split_move(text: &str) -> Option<(Move, &str)> {
    if let Some((square, rest)) = split_square(text) {
        return Some((Move::Place(square), rest));
    } else if !text.starts_with(['p', 'P', '@', 'ｐ', 'Ｐ', 'パ']) {
        return None;
    }
    let after_pass = |text| PASSES.iter().find_map(|pass| after(text, pass));
    let ends_word = |rest: &str| !rest.starts_with(char::is_alphabetic) || split_square(rest).is_some();
    // Both sides may pass at the end of a game.
    let rest = after_pass(text).filter(|rest| ends_word(rest) || after_pass(rest).is_some_and(ends_word))?;
    Some((Move::Pass, rest))
}

/// A text that is one square or one pass and nothing else. In a list of those, a dash pads as `--` does.
pub fn whole_mark(text: &str) -> Option<Mark> {
    if let Some((square, "")) = split_square(text) {
        return Some(Mark::Move(square.into()));
    }
    let text = text.trim_matches(is_blank);
    match Lexer::default().first(text).filter(|&(_, length)| length == text.len())? {
        (Kind::Mark(Mark::Dash), _) => Some(Mark::Blank),
        (Kind::Mark(mark), _) => Some(mark),
        _ => None,
    }
}

/// Like [`whole_mark`], where nothing is padded.
pub fn whole_move(text: &str) -> Option<Move> {
    whole_mark(text)?.action()
}

/// The marks of a field that holds moves and nothing else, such as `f5d6` or `1. f5, d6!`. Any other word is `Err`.
pub fn marks_in(text: &str) -> impl Iterator<Item = Result<Mark, &str>> {
    tokens(text).filter_map(|token| match token.kind {
        Kind::Mark(mark) => Some(Ok(mark)),
        Kind::MoveNumber(_) | Kind::Glyph(_) => None,
        _ => Some(Err(first_word(&text[token.at..]))),
    })
}

/// The moves of such a field; or how many come before the first word that is none, and that word.
#[cfg(feature = "api")]
pub fn moves_in(text: &str) -> Result<Vec<Move>, (usize, String)> {
    let mut moves = Vec::new();
    for mark in marks_in(text) {
        moves.extend(mark.map_err(|word| (moves.len(), word.into()))?.action());
    }
    Ok(moves)
}

/// What a message quotes of a slip at the start of `text`.
pub fn first_word(text: &str) -> &str {
    run(text, |next| !is_blank(next) && !",;".contains(next))
}

/// The squares spelled anywhere in `text`, even inside a word or a comment.
pub fn squares_in(text: &str) -> impl Iterator<Item = Square> {
    // A full-width letter starts with the byte 0xef.
    let starts =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'a'..=b'h' | b'A'..=b'H' | 0xef));
    starts.filter_map(|(at, _)| Some(split_square(&text[at..])?.0))
}

pub fn count_squares(text: &str) -> usize {
    squares_in(text).count()
}

pub fn has_square(text: &str) -> bool {
    squares_in(text).next().is_some()
}

/// Whether `text` starts with so many squares that touch, as in `f5d6`. Hardly anything but moves is written so.
pub fn starts_with_joined(text: &str, squares: usize) -> bool {
    (0..squares).try_fold(text, |rest, _| Some(split_square(rest)?.1)).is_some()
}

pub fn has_joined_squares(text: &str) -> bool {
    text.char_indices().any(|(at, _)| starts_with_joined(&text[at..], 2))
}
