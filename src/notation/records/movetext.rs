//! The spelling of moves, move numbers and results that transcripts and PGN share.

use super::{
    draft::{Draft, Mark},
    error::Reason,
};
use crate::{
    notation::text::{is_blank, quote, strip_prefix_any_case, to_ascii_forms},
    rules::{Move, Position, Square, Status},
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
    last: Option<Number>,
}

impl Numbering {
    /// Adds a token to `draft`.
    fn feed(&mut self, draft: &mut Draft, token: Token, line: Option<usize>) {
        match token {
            Token::Mark(mark) => draft.push(mark, line),
            Token::Number(number) if self.allows(number, draft.entries.len()) => self.last = Some(number),
            Token::Number(number) => draft.doubt(Reason::NotAMove(quote(&number.value.to_string())), line),
        }
    }

    /// Adds the tokens of a word that is meant as moves.
    pub fn feed_word(&mut self, draft: &mut Draft, word: &str, line: Option<usize>) {
        let mut tokens = Tokens::new(word);
        // In `c33` the square is not to be trusted, even where the next move would be number 3.
        let is_overlong = matches!(word.as_bytes(), [.., b'A'..=b'z', b'0'..=b'9', b'0'..=b'9']);
        if is_overlong {
            tokens = Tokens::new(&word[..word.len() - 3]);
        }
        tokens.by_ref().for_each(|token| self.feed(draft, token, line));
        let unread = &word[word.len() - tokens.unread().len() - 3 * usize::from(is_overlong)..];
        match count_squares(unread) {
            _ if unread.is_empty() => {}
            // It may be a remark after the end of the game, such as `B13`.
            0 | 1 if unread == word && !word.starts_with('{') => {
                draft.doubt(Reason::NotAMove(quote(unread)), line)
            }
            _ => draft.fail(Reason::NotAMove(quote(unread)), line),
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
        numbering.feed_word(draft, word, None);
    }
    // Nothing but moves may stand here, even after the end of the game.
    draft.fault.iter_mut().for_each(|fault| fault.is_doubt = false);
}

/// The moves of a text that has only those and numbers such as `1.`; or the first word that is neither, and how
/// many moves come before it.
#[cfg(feature = "api")]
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

/// The square or the pass that `text` starts with, and the rest.
pub fn split_move(text: &str) -> Option<(Move, &str)> {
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

/// Whether two squares stand together, as in `f5d6`. Hardly anything but moves is written so.
pub fn has_joined_squares(text: &str) -> bool {
    let is_square = |name: &[u8]| matches!(name, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    text.as_bytes().windows(4).any(|pair| is_square(&pair[..2]) && is_square(&pair[2..]))
}

/// Whether some of the squares in `text` are a game from the usual start to its end.
pub fn holds_whole_game(text: &str) -> bool {
    let mut games: Vec<Position> = Vec::new();
    squares_in(&to_ascii_forms(text)).any(|square| {
        games.push(Position::START);
        games.retain_mut(|position| position.play_or_pass(square.into()).is_ok());
        games.iter().any(|position| position.status() == Status::GameOver)
    })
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
