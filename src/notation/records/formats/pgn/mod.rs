//! PGN: `[Name "value"]` tags, then numbered moves with comments and variations, then a result.

mod write;

use std::iter;

pub use self::write::write;
use super::properties::find_game;
use crate::{
    notation::{
        records::{
            commentary::Aside,
            draft::{Draft, Mark},
            error::Reason,
            movetext::{Numbering, Token, Tokens, count_squares, has_joined_squares, is_figure},
            scanner::{LINE_ENDS, Scanner},
            syntax::{Drafts, Syntax},
            tags::{is_in_name, start_in},
        },
        text::{is_blank, lines, quote, to_ascii_forms},
        watch::Watch,
    },
    rules::Move,
};

pub const SYNTAX: Syntax = Syntax::Text { recognises, read: drafts, write: Some(write) };

/// The glyphs that have a sign, with their numbers.
const SIGNS: [(&str, u8); 13] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("+=", 14),
    ("=+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

/// GGF or SGF can be quoted in a comment, and PGN in one of theirs, so the earlier mark decides.
fn recognises(text: &str) -> bool {
    lines(&text[..find_game(text).unwrap_or(text.len())]).any(|line| starts_with_tag(line.text))
}

fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let mut scanner = Scanner::new(text, watch);
    Box::new(iter::from_fn(move || {
        let reader = Reader {
            scanner: &mut scanner,
            draft: Draft::default(),
            numbering: Numbering::default(),
            section: Section::Before,
        };
        reader.read()
    }))
}

/// Whether `text` starts as in `[Event "`.
fn starts_with_tag(text: &str) -> bool {
    split_tag_name(text).is_some()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Before,
    Tags,
    Moves,
    AfterResult,
}

/// Reads one game.
struct Reader<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    draft: Draft,
    numbering: Numbering,
    section: Section,
}

impl<'a> Reader<'_, 'a> {
    fn read(mut self) -> Option<Draft> {
        while let Some(character) = self.scanner.skip_blanks() {
            if self.is_at_next_game() {
                break;
            }
            match character {
                '{' | ';' => self.read_comment(),
                '%' => _ = self.scanner.take_line(),
                _ if self.is_at_prose() => self.skip_prose(),
                '[' => self.read_tag(),
                '(' => self.read_variations(),
                _ => self.read_word(),
            }
        }
        (self.section != Section::Before || self.draft.fault.is_some()).then_some(self.draft)
    }

    fn is_at_next_game(&self) -> bool {
        let rest = self.scanner.rest();
        match self.section {
            Section::Before => false,
            // A game without moves ends where its first tag comes again.
            Section::Tags => split_tag_name(rest)
                .is_some_and(|(name, _)| self.draft.tags.first().is_some_and(|(first, _)| first == name)),
            Section::Moves => starts_with_tag(rest),
            Section::AfterResult => rest.starts_with('[') || rest.starts_with("1."),
        }
    }

    /// Titles and signatures may stand between games.
    fn is_at_prose(&self) -> bool {
        /// The start of a line tells, and one line can hold a million games.
        const SAMPLE_BYTES: usize = 120;
        if matches!(self.section, Section::Tags | Section::Moves) {
            return false;
        }
        let rest = self.scanner.rest();
        let sample = &rest[..rest.floor_char_boundary(SAMPLE_BYTES)];
        let line = to_ascii_forms(sample.split(LINE_ENDS).next().unwrap_or(sample));
        let is_tag = starts_with_tag(rest) || line.starts_with('[') && line.contains('"');
        let starts_with_move =
            Tokens::new(line.trim_start_matches(|c: char| !c.is_alphabetic())).next().is_some();
        !is_tag && count_squares(&line) < if starts_with_move { 1 } else { 4 }
    }

    fn skip_prose(&mut self) {
        let (line, text) = (self.scanner.line(), self.scanner.take_line());
        if has_joined_squares(text) {
            self.draft.fail(Reason::MoveOrRemark(quote(text)), line);
        }
    }

    fn read_tag(&mut self) {
        let (rest, line) = (self.scanner.rest(), self.scanner.line());
        if self.section == Section::Before {
            self.section = Section::Tags;
        }
        let Some((name, value, after)) = split_tag(rest) else {
            return self.draft.fail(Reason::NotATag(quote(self.scanner.take_line())), line);
        };
        self.scanner.take(rest.len() - after.len());
        match start_in(name, &value) {
            Ok(start) => self.draft.start = start.unwrap_or(self.draft.start),
            Err(reason) => self.draft.fail(reason, line),
        }
        self.draft.tag(name, value, line);
    }

    /// The next word, less a glyph at its end.
    fn take_word(&mut self, ends: &str) -> (String, Option<u8>) {
        let rest = self.scanner.rest();
        let ends_word =
            |character| is_blank(character) || "{([;,$\0".contains(character) || ends.contains(character);
        let length =
            rest.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(rest.len(), |(at, _)| at);
        let word = to_ascii_forms(self.scanner.take(length).trim_start_matches(','));
        let glyph = |text: &str| {
            let signed = SIGNS.iter().find(|sign| sign.0 == text).map(|sign| sign.1);
            signed.or_else(|| text.strip_prefix('$')?.parse().ok())
        };
        let bare = if glyph(&word).is_some() { "" } else { word.trim_end_matches(['!', '?']) };
        (bare.into(), glyph(&word[bare.len()..]))
    }

    fn read_word(&mut self) {
        let (line, (word, glyph)) = (self.scanner.line(), self.take_word(""));
        if !word.is_empty() {
            self.add_word(&word, line);
        }
        glyph.into_iter().for_each(|glyph| self.draft.annotate(Aside::Glyph(glyph), line));
    }

    fn add_word(&mut self, word: &str, line: usize) {
        if self.section == Section::AfterResult {
            self.draft.fail(Reason::AfterResult(quote(word)), line);
            self.scanner.take_line();
            return;
        }
        if word == "*" || is_figure(word) {
            self.section = Section::AfterResult;
            return;
        }
        self.section = Section::Moves;
        self.numbering.feed_word(&mut self.draft, word, Some(line));
    }

    /// Its line breaks only wrap it.
    fn read_comment(&mut self) {
        let line = self.scanner.line();
        let text =
            if self.scanner.take(1) == ";" { Some(self.scanner.take_line()) } else { self.take_braced() };
        match text {
            Some(text) if text.contains(LINE_ENDS) => {
                let unwrapped = lines(text).flat_map(|line| [line.text, " "]).collect::<String>();
                self.draft.annotate(Aside::Comment(&unwrapped), line);
            }
            Some(text) => self.draft.annotate(Aside::Comment(text), line),
            None => self.draft.fail(Reason::Unclosed("the comment that \"{\" opens"), line),
        }
    }

    /// Moves past the closing brace, but not into the next game, which a missing one would swallow.
    fn take_braced(&mut self) -> Option<&'a str> {
        let text = self.scanner.rest();
        loop {
            self.scanner.take_while(|character| character != '}' && !LINE_ENDS.contains(&character));
            if self.scanner.skip_blanks()? == '}' {
                self.scanner.take(1);
                return Some(&text[..text.len() - self.scanner.rest().len() - 1]);
            } else if starts_with_tag(self.scanner.rest()) {
                return None;
            }
        }
    }

    /// One, and those inside it.
    fn read_variations(&mut self) {
        let (first_line, mut depth) = (self.scanner.line(), 0_usize);
        while let Some(character) =
            self.scanner.skip_blanks().filter(|_| !starts_with_tag(self.scanner.rest()))
        {
            let line = self.scanner.line();
            match character {
                '{' | ';' => self.read_comment(),
                '(' | ')' => {
                    self.scanner.take(1);
                    let opens = character == '(';
                    self.draft.annotate(
                        if opens { Aside::Open(self.draft.line_length()) } else { Aside::Close },
                        line,
                    );
                    depth = if opens { depth + 1 } else { depth - 1 };
                    if depth == 0 {
                        return;
                    }
                }
                _ => self.read_variation_word(line),
            }
        }
        self.draft.fail(Reason::Unclosed("the variation that \"(\" opens"), first_line);
    }

    /// People also put remarks in round brackets, so what is not a move starts a comment.
    fn read_variation_word(&mut self, line: usize) {
        let (text, (word, glyph)) = (self.scanner.rest(), self.take_word(")"));
        let mut tokens = Tokens::new(&word);
        tokens.by_ref().for_each(drop);
        if !tokens.unread().is_empty() || is_figure(&word) {
            self.scanner.take_while(|character| !"(){;\r\n".contains(character));
            return self
                .draft
                .annotate(Aside::Comment(&text[..text.len() - self.scanner.rest().len()]), line);
        }
        let moves = Tokens::new(&word).filter_map(|token| match token {
            Token::Mark(Mark::Dash) | Token::Number(_) => None,
            Token::Mark(mark) => Some(Aside::Move(mark.square().map_or(Move::Pass, Move::Place))),
        });
        moves.chain(glyph.map(Aside::Glyph)).for_each(|aside| self.draft.annotate(aside, line));
    }
}

/// The name of a tag, and the text after the quote that opens its value.
fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let rest = text.trim_start_matches(is_in_name);
    let name = &text[..text.len() - rest.len()];
    let value = rest.trim_start_matches(is_space).strip_prefix(['"', '“'])?;
    (!name.is_empty()).then_some((name, value))
}

/// The name and value of a tag, and the text after it. Many writers leave quotes in a value unescaped.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = split_tag_name(text)?;
    let mut characters = rest.chars();
    let mut value = String::new();
    loop {
        match characters.next().filter(|character| !LINE_ENDS.contains(character))? {
            '\\' if characters.as_str().starts_with(['\\', '"']) => value.extend(characters.next()),
            quote @ ('"' | '”') => {
                let after = characters.as_str().trim_start_matches(is_space).strip_prefix(']');
                // A word processor's quote closes a value only if no other has to.
                let is_last = |after: &&str| {
                    after
                        .trim_start_matches(is_space)
                        .chars()
                        .next()
                        .is_none_or(|next| LINE_ENDS.contains(&next))
                };
                match after.filter(|after| {
                    quote == '"' || text[..text.len() - rest.len()].ends_with('“') || is_last(after)
                }) {
                    Some(after) => return Some((name, value, after)),
                    None => value.push(quote),
                }
            }
            character => value.push(character),
        }
    }
}

fn is_space(character: char) -> bool {
    is_blank(character) && !LINE_ENDS.contains(&character)
}
