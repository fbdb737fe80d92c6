//! Splits a line into words and says what each looks like. Remarks and figures are left out.

use crate::{
    formats::{
        records::{
            movetext::{Number, Token, Tokens, count_squares, is_figure},
            record::Mark,
            scanner::{is_one_of, strip_prefix_any_case},
        },
        text::is_blank,
    },
    rules::Move,
};

/// Words that only announce moves.
const CAPTIONS: [&str; 8] = ["black", "white", "move", "moves", "transcript", "黒", "白", "棋譜"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One or more squares, perhaps with passes and numbers: `f5`, `1.f5d6`.
    Squares,
    /// Nearly that: `c9`, `f5d6c`.
    Garbled,
    Pass,
    Dash,
    Number(Number),
    Prose,
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// How many squares it spells. Prose spells none.
    pub squares: usize,
}

impl<'a> Word<'a> {
    fn new(text: &'a str) -> Option<Self> {
        let is_caption = is_one_of(text.trim_end_matches(':'), &CAPTIONS) || is_one_of(text, &["B:", "W:"]);
        let is_glyph = text.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
        if is_caption || is_glyph || is_figure(text) {
            return None;
        }
        let squares = count_squares(text);
        let mut tokens = Tokens::new(text);
        let last = tokens.by_ref().last();
        let is_clean = tokens.unread().is_empty();
        let kind = match last {
            None if is_clean => return None,
            Some(Token::Number(Number { is_bare: true, .. })) if squares > 0 && is_clean => Kind::Garbled,
            _ if squares > 0 && is_clean => Kind::Squares,
            // Rules such as `-----`, and the `PS:` of a letter.
            _ if squares == 0 && (text.contains("---") || text.eq_ignore_ascii_case("ps:")) => Kind::Prose,
            Some(Token::Mark(Mark::Move(Move::Pass))) if is_clean => Kind::Pass,
            Some(Token::Mark(Mark::Dash)) if is_clean => Kind::Dash,
            Some(Token::Number(number)) if is_clean => Kind::Number(number),
            _ if is_garbled(text, squares) => Kind::Garbled,
            _ => Kind::Prose,
        };
        Some(Self { text, kind, squares: if kind == Kind::Prose { 0 } else { squares } })
    }

    pub fn resembles_squares(&self) -> bool {
        matches!(self.kind, Kind::Squares | Kind::Garbled)
    }

    /// Prose of so few characters that it could be a mistyped square.
    pub fn is_scrap(&self) -> bool {
        self.kind == Kind::Prose && self.text.chars().nth(3).is_none() && !self.text.starts_with(is_ideograph)
    }

    /// Prose that no slip of the fingers makes of a square.
    pub fn is_real_prose(&self) -> bool {
        self.kind == Kind::Prose && !self.is_scrap()
    }
}

fn is_garbled(text: &str, squares: usize) -> bool {
    let unnumbered =
        text.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    let is_off_board = matches!(unnumbered.as_bytes(), [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic());
    // `Game1` is a title, but `c4es3` is two moves.
    let has_two_rows = unnumbered.matches(char::is_numeric).nth(1).is_some();
    let longest = 4 * squares + usize::from(has_two_rows);
    is_off_board || squares >= 8 || squares > 0 && unnumbered.chars().count() <= longest
}

pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    Words { rest: line, has_seen_square: false }
}

struct Words<'a> {
    rest: &'a str,
    has_seen_square: bool,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        loop {
            self.rest = self.rest.trim_start_matches(is_separator);
            let word = match self.rest.chars().next()? {
                _ if starts_comment(self.rest) => return None,
                '{' => self.take_brackets('}'),
                '(' if self.has_seen_square => self.take_brackets(')'),
                '[' if self.has_seen_square => self.take_brackets(']'),
                // Before the first move, brackets may as well enclose the game.
                '(' | '[' | '#' => {
                    self.take(1);
                    None
                }
                _ if starts_link(self.rest) => self.take_link(),
                first => Word::new(self.take(word_length(self.rest, first))),
            };
            if let Some(word) = word {
                self.has_seen_square |= word.squares > 0;
                return Some(word);
            }
        }
    }
}

impl<'a> Words<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// After moves, a link shows that the words around it are a sentence.
    fn take_link(&mut self) -> Option<Word<'a>> {
        let end = self.rest.find(|character| is_blank(character) || ",;\"".contains(character));
        let text = self.take(end.unwrap_or(self.rest.len()));
        self.has_seen_square.then_some(Word { text, kind: Kind::Prose, squares: 0 })
    }

    /// Skips a remark. Brackets that are left open, or hold only squares, may hide moves of the game.
    fn take_brackets(&mut self, closer: char) -> Option<Word<'a>> {
        let end = self.rest.find(closer);
        let text = self.take(end.map_or(self.rest.len(), |at| at + 1));
        let squares = count_squares(text);
        let only_squares = || text.chars().filter(|c| c.is_alphabetic()).count() == squares;
        let may_hide_moves = squares > 0 && (end.is_none() || closer != '}' && only_squares());
        may_hide_moves.then_some(Word { text, kind: Kind::Garbled, squares })
    }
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

/// `#3` numbers a game, whereas `# 3` is a comment.
fn starts_comment(text: &str) -> bool {
    let is_hash = text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    is_hash || text.starts_with("//") || text.starts_with('%')
}

fn starts_link(text: &str) -> bool {
    let after_scheme = text.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    after_scheme.starts_with("://") || strip_prefix_any_case(text, "www.").is_some()
}

fn is_separator(character: char) -> bool {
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
