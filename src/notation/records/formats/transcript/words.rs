//! Splits a line into words and says what each is. Comments and labels are left out.

use std::ops::Range;

use crate::notation::{
    records::{
        draft::Mark,
        movetext::{Number, Token, Tokens, count_squares, is_figure},
    },
    text::{is_blank, is_one_of, strip_prefix_any_case},
};

/// Words that only announce moves.
const LABELS: [&str; 8] = ["black", "white", "move", "moves", "transcript", "黒", "白", "棋譜"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One or more squares, perhaps with passes and numbers: `f5`, `1.f5d6`.
    Squares,
    /// Nearly that: `c9`, `f5d6c`.
    Slip,
    /// One or two characters, which could be what is left of a square: `c`, `cc`.
    Stub,
    Pass,
    Dash,
    Number(Number),
    Link,
    Text,
}

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// Where it stands in the line.
    pub place: Range<usize>,
    pub kind: Kind,
    /// How many squares it spells. Text and links spell none.
    pub squares: usize,
}

impl Word<'_> {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Link)
    }

    /// Whether it is surely meant as moves.
    pub fn has_moves(&self) -> bool {
        self.kind == Kind::Squares || self.squares >= 2
    }
}

/// `None` for a label, a result, a date or the like.
fn kind_of(word: &str, squares: usize) -> Option<Kind> {
    let is_label = is_one_of(word.trim_end_matches(':'), &LABELS) || is_one_of(word, &["B:", "W:", "="]);
    let is_glyph = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    if is_label || is_glyph || is_figure(word) {
        return None;
    }
    let mut tokens = Tokens::new(word);
    let last = tokens.by_ref().last();
    // Rules such as `-----`, and the `PS:` of a letter, are not passes.
    let is_clean =
        tokens.unread().is_empty() && (squares > 0 || !word.contains("---") && !is_one_of(word, &["PS:"]));
    Some(match last {
        None if is_clean => return None,
        Some(Token::Number(Number { is_bare: true, .. })) if is_clean && squares > 0 => Kind::Slip,
        _ if is_clean && squares > 0 => Kind::Squares,
        Some(Token::Number(number)) if is_clean => Kind::Number(number),
        Some(Token::Mark(Mark::Dash)) if is_clean => Kind::Dash,
        _ if is_clean => Kind::Pass,
        _ => {
            unclean_kind_of(word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'), word, squares)
        }
    })
}

fn unclean_kind_of(unnumbered: &str, word: &str, squares: usize) -> Kind {
    let length = unnumbered.trim_end_matches(['.', '!', '?']).chars().count();
    let starts_with_square = unnumbered.get(..2).is_some_and(|start| count_squares(start) == 1);
    if word.starts_with(is_ideograph) || word.ends_with([':', '=']) && squares == 0 && length > 2 {
        Kind::Text
    } else if squares > 0 && length <= 3 * squares + 1 + usize::from(starts_with_square)
        || length <= 3 && unnumbered.contains(char::is_numeric)
    {
        Kind::Slip
    } else if length <= 2 {
        Kind::Stub
    } else {
        Kind::Text
    }
}

pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    Words { line, at: 0, has_seen_square: false, has_side_letters: false }
}

struct Words<'a> {
    line: &'a str,
    at: usize,
    has_seen_square: bool,
    /// `B` and `W`, or `X` and `O`, are labels in a line that has one before its first move, and otherwise stubs.
    has_side_letters: bool,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        loop {
            let rest = self.line[self.at..].trim_start_matches(is_separator);
            let (length, kind) = match rest.chars().next()? {
                _ if starts_comment(rest) => return None,
                '{' => brackets(rest, '}'),
                '(' if self.has_seen_square => brackets(rest, ')'),
                '[' if self.has_seen_square => brackets(rest, ']'),
                // Before the first move, brackets may as well enclose the game.
                '(' | '[' | '#' => (1, None),
                _ if starts_link(rest) => (link_length(rest), Some(Kind::Link)),
                first => {
                    let word = &rest[..word_length(rest, first)];
                    let is_side = is_one_of(word, &["B", "W", "X", "O"])
                        && (self.has_side_letters || !self.has_seen_square);
                    let is_side = is_side && rest[word.len()..].contains(char::is_alphanumeric);
                    self.has_side_letters |= is_side;
                    (word.len(), kind_of(word, count_squares(word)).filter(|_| !is_side))
                }
            };
            let start = self.line.len() - rest.len();
            self.at = start + length;
            if let Some(kind) = kind {
                let text = &rest[..length];
                let squares =
                    if matches!(kind, Kind::Squares | Kind::Slip) { count_squares(text) } else { 0 };
                self.has_seen_square |= squares > 0;
                return Some(Word { text, place: start..self.at, kind, squares });
            }
        }
    }
}

/// A comment, unless it is left open or holds only squares, which may then be moves of the game.
fn brackets(text: &str, closer: char) -> (usize, Option<Kind>) {
    let end = text.find(closer);
    let text = &text[..end.map_or(text.len(), |at| at + 1)];
    let squares = count_squares(text);
    let only_squares = || text.chars().filter(|c| c.is_alphabetic()).count() == squares;
    (text.len(), (squares > 0 && (end.is_none() || closer != '}' && only_squares())).then_some(Kind::Slip))
}

/// A label ends its word, as in `Moves:f5d6`, and so does a change of script in text without spaces.
fn word_length(text: &str, first: char) -> usize {
    let mut previous = first;
    for (at, character) in text.char_indices().skip(1) {
        if is_separator(character)
            || "({[".contains(character)
            || is_ideograph(character) != is_ideograph(first)
        {
            return at;
        }
        if matches!(character, ':' | '=') && previous.is_alphabetic() {
            return at + 1;
        }
        previous = character;
    }
    text.len()
}

/// A comma ends a link, as in a spreadsheet, unless it stands between two squares.
fn link_length(text: &str) -> usize {
    let is_square = |name: Option<&str>| name.is_some_and(|name| count_squares(name) == 1);
    let is_between_squares = |at: usize| {
        is_square(text.get(at - 2..at))
            && is_square(text.get(at + 1..at + 3))
            && !is_square(text.get(at + 3..at + 5))
    };
    let ends = |&(at, character): &(usize, char)| {
        is_blank(character) || ";\"<>)".contains(character) || character == ',' && !is_between_squares(at)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// `#3` numbers a game, whereas `# 3` is a comment.
fn starts_comment(text: &str) -> bool {
    let is_hash = text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    is_hash || text.starts_with("//") || text.starts_with('%')
}

fn starts_link(text: &str) -> bool {
    let after_scheme = text.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    after_scheme.starts_with("://") || strip_prefix_any_case(text, "www.").is_some()
}

pub fn is_separator(character: char) -> bool {
    is_blank(character)
        || character.is_control()
        || matches!(character, ',' | ';' | '|' | '"' | '\'' | '`' | '*' | '<' | ']' | '«' | '»' | '・')
        // Typographic quotes and bullets, arrows and symbols, East Asian punctuation, emoji.
        || matches!(character, '‘'..='•' | '←'..='\u{2bff}' | '、'..='〟' | '\u{1f000}'..='\u{1faff}')
}

/// Japanese, Chinese and Korean script.
fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{d7a3}')
}
