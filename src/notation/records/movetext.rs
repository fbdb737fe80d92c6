//! The spelling of moves, move numbers and results that transcripts and PGN share.

use std::borrow::Cow;

use super::{
    draft::{Draft, Mark},
    error::Reason,
};
use crate::{
    notation::text::{is_blank, quote, strip_prefix_any_case},
    rules::{Move, Square},
};

/// Longer spellings come before their own prefixes.
const PASSES: [&str; 8] = ["passes", "passed", "pass", "pa", "ps", "pp", "@@", "パス"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Mark(Mark),
    Number(Number),
}

/// A move number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: usize,
    /// No full stop or bracket follows, so it could also be what is left of a mistyped square.
    pub is_bare: bool,
}

/// The tokens at the front of a word such as `12.f5d6--c3!`.
pub struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub fn new(word: &'a str) -> Self {
        Self(word)
    }

    /// Once the tokens have run out, the part of the word that is none.
    pub fn unread(&self) -> &'a str {
        self.0
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.0 = self.0.trim_start_matches(['.', '…', ':', '!', '?', '/', '>', ')', '+']);
        let (token, rest) = if let Some((action, rest)) = split_move(self.0) {
            (Token::Mark(Mark::Move(action)), rest)
        } else if let Some(rest) = self.0.strip_prefix("--") {
            (Token::Mark(Mark::Blank), rest)
        } else if let Some(rest) = self.0.strip_prefix('-') {
            (Token::Mark(Mark::Dash), rest)
        } else {
            let rest = self.0.trim_start_matches(|character: char| character.is_ascii_digit());
            let value = self.0[..self.0.len() - rest.len()].parse().ok()?;
            (Token::Number(Number { value, is_bare: !rest.starts_with(['.', '…', ':', ')']) }), rest)
        };
        self.0 = rest;
        Some(token)
    }
}

/// Follows the move numbers of one game, to tell a bare one from a square that lost its letter.
#[derive(Default)]
pub struct Numbering {
    pub last: Option<Number>,
}

impl Numbering {
    /// Adds a token to `draft`.
    pub fn feed(&mut self, draft: &mut Draft, token: Token, line: Option<usize>) {
        match token {
            Token::Mark(mark) => draft.push(mark, line),
            Token::Number(number) if self.allows(number, draft.entries.len()) => self.last = Some(number),
            Token::Number(number) => draft.doubt(Reason::NotAMove(quote(&number.value.to_string())), line),
        }
    }

    fn allows(&self, number: Number, moves_before: usize) -> bool {
        let counts_on =
            |last: Number| number.value.checked_sub(1).is_some_and(|n| n == last.value || n == moves_before);
        !number.is_bare || moves_before == 0 || self.last.is_some_and(|last| last.is_bare && counts_on(last))
    }
}

/// A text that is one square or one pass and nothing else.
pub fn whole_move(text: &str) -> Option<Move> {
    whole_mark(text).map(|mark| mark.square().map_or(Move::Pass, Move::Place))
}

/// Like [`whole_move`], where a list may be padded.
pub fn whole_mark(text: &str) -> Option<Mark> {
    match text.trim() {
        "-" | "--" => Some(Mark::Blank),
        text => split_move(text).filter(|(_, rest)| rest.is_empty()).map(|(action, _)| Mark::Move(action)),
    }
}

/// Adds the moves of a field that holds nothing else, such as `f5d6` or `1. f5, d6`.
pub fn push_moves(draft: &mut Draft, text: &str) {
    let mut numbering = Numbering::default();
    for word in to_ascii_forms(text).split(|character| is_blank(character) || matches!(character, ',' | ';'))
    {
        let mut tokens = Tokens::new(word);
        tokens.by_ref().for_each(|token| numbering.feed(draft, token, None));
        if !tokens.unread().is_empty() {
            return draft.fail(Reason::NotAMove(quote(tokens.unread())), None);
        }
    }
}

/// The moves of a text that has only those and numbers such as `1.`; or the first word that is neither, and how
/// many moves come before it.
pub fn moves_in(text: &str) -> Result<Vec<Move>, (usize, String)> {
    let mut moves = Vec::new();
    for word in to_ascii_forms(text).split(|character| is_blank(character) || matches!(character, ',' | ';'))
    {
        let mut tokens = Tokens::new(word);
        for token in tokens.by_ref() {
            match token {
                Token::Mark(Mark::Dash) | Token::Number(Number { is_bare: false, .. }) => {}
                Token::Mark(mark) => moves.push(mark.square().map_or(Move::Pass, Move::Place)),
                Token::Number(_) => return Err((moves.len(), word.into())),
            }
        }
        if !tokens.unread().is_empty() {
            return Err((moves.len(), tokens.unread().into()));
        }
    }
    Ok(moves)
}

fn split_move(text: &str) -> Option<(Move, &str)> {
    let square =
        text.split_at_checked(2).and_then(|(name, rest)| Some((Move::Place(name.parse().ok()?), rest)));
    square.or_else(|| Some((Move::Pass, PASSES.iter().find_map(|pass| strip_prefix_any_case(text, pass))?)))
}

/// The squares spelled anywhere in `text`.
pub fn squares_in(text: &str) -> impl Iterator<Item = Square> {
    let rows = text.bytes().enumerate().skip(1).filter(|(_, byte)| byte.is_ascii_digit());
    rows.filter_map(|(at, _)| text.get(at - 1..=at)?.parse().ok())
}

pub fn count_squares(text: &str) -> usize {
    squares_in(text).count()
}

/// A result, score, time or date, such as `33-31`, `½-½`, `B+12` or `0:07`; not a plain number.
pub fn is_figure(word: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit() || character == '½';
    let word = word.trim_end_matches(['.', '!']);
    let unsigned = ["+", "-", "B+", "W+"].iter().find_map(|sign| strip_prefix_any_case(word, sign));
    let digits = unsigned.unwrap_or(word);
    digits.starts_with(is_digit)
        && digits.ends_with(is_digit)
        && digits.chars().all(|character| is_digit(character) || "-:/.".contains(character))
        && !word.chars().all(is_digit)
}

/// Replaces full-width characters and typographic dashes with their ASCII forms.
pub fn to_ascii_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |character| match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => character,
    };
    text.chars().map(plain).collect()
}
