//! PGN: `[Name "value"]` tags, then numbered moves with comments and variations, then a result.

use std::iter;

use super::properties::find_game;
use crate::{
    notation::{
        board::write_fen,
        records::{
            draft::Draft,
            error::Reason,
            movetext::{Number, Numbering, Token, Tokens, count_squares, is_figure, to_ascii_forms},
            record::Record,
            scanner::{LINE_ENDS, Scanner},
            syntax::{Drafts, Syntax},
            tags::{self, Naming, start_in},
        },
        text::{is_blank, is_one_of, lines, quote},
        watch::Watch,
    },
    rules::{Color, Game, Position, Status},
};

pub const SYNTAX: Syntax = Syntax::Text { recognises, read: drafts, write: Some(write) };

const TURNS_A_LINE: usize = 12;

/// GGF or SGF can be quoted in a comment, and PGN in one of theirs, so the earlier mark decides.
fn recognises(text: &str) -> bool {
    lines(&text[..find_game(text).unwrap_or(text.len())]).any(|line| starts_with_tag(line.text))
}

fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    let mut scanner = Scanner::new(text, watch);
    Box::new(iter::from_fn(move || {
        let reader = Reader {
            scanner: &mut scanner,
            draft: Draft::new(),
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

impl Reader<'_, '_> {
    fn read(mut self) -> Option<Draft> {
        while let Some(character) = self.scanner.skip_blanks() {
            if self.is_at_next_game() {
                break;
            }
            match character {
                '{' => self.skip_comment(),
                ';' | '%' => _ = self.scanner.take_line(),
                _ if self.is_at_prose() => _ = self.scanner.take_line(),
                '[' => self.read_tag(),
                '(' => self.skip_variation(),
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

    fn read_word(&mut self) {
        let (rest, line) = (self.scanner.rest(), self.scanner.line());
        let ends_word = |character| is_blank(character) || "{([;,$\0".contains(character);
        let length =
            rest.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(rest.len(), |(at, _)| at);
        let word = to_ascii_forms(self.scanner.take(length).trim_start_matches(','));
        if is_annotation(&word) {
            return;
        }
        if self.section == Section::AfterResult {
            self.draft.fail(Reason::AfterResult(quote(&word)), line);
            self.scanner.take_line();
            return;
        }
        if is_result(&word) {
            self.section = Section::AfterResult;
            return;
        }
        self.section = Section::Moves;
        let has_square = count_squares(&word) > 0;
        let mut tokens = Tokens::new(&word);
        for token in tokens.by_ref() {
            // `d33` is a typo even where the next move would be number 3.
            if matches!(token, Token::Number(Number { is_bare: true, .. })) && has_square {
                return self.draft.fail(Reason::NotAMove(quote(&word)), line);
            }
            self.numbering.feed(&mut self.draft, token, Some(line));
        }
        match tokens.unread() {
            "" => {}
            unread if has_square => self.draft.fail(Reason::NotAMove(quote(unread)), line),
            unread => self.draft.doubt(Reason::NotAMove(quote(unread)), line),
        }
    }

    fn skip_comment(&mut self) {
        let line = self.scanner.line();
        if self.skip_to(&['}']).is_none() {
            self.draft.fail(Reason::Unclosed("the comment that \"{\" opens"), line);
        }
    }

    fn skip_variation(&mut self) {
        let line = self.scanner.line();
        let mut depth = 0_usize;
        while let Some(found) = self.skip_to(&['(', ')', '{', ';']) {
            match found {
                '(' => depth += 1,
                ')' if depth == 1 => return,
                ')' => depth -= 1,
                '{' => self.skip_comment(),
                _ => _ = self.scanner.take_line(),
            }
        }
        self.draft.fail(Reason::Unclosed("the variation that \"(\" opens"), line);
    }

    /// Moves past the next of `wanted`, but not into the next game, which a missing bracket would swallow.
    fn skip_to(&mut self, wanted: &[char]) -> Option<char> {
        loop {
            self.scanner
                .take_while(|character| !wanted.contains(&character) && !LINE_ENDS.contains(&character));
            let found = self.scanner.rest().chars().next()?;
            if wanted.contains(&found) {
                self.scanner.take(1);
                return Some(found);
            }
            self.scanner.skip_blanks();
            if starts_with_tag(self.scanner.rest()) {
                return None;
            }
        }
    }
}

fn is_result(word: &str) -> bool {
    word == "*" || is_figure(word)
}

/// A numbered glyph such as `$12`, or a verdict such as `+/-`.
fn is_annotation(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok())
        || is_one_of(word, &["", "=", "+=", "=+", "+-", "-+", "+/-", "-/+"])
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

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_-".contains(character)
}

pub fn write(record: &Record, previous: Option<&Game>) -> String {
    let game = &record.game;
    let mut tags: Vec<(String, String)> = Vec::new();
    for (name, value) in tags::renamed(&record.tags, Naming::Pgn) {
        let (name, value) = (name.replace(|character| !is_in_name(character), "_"), tags::on_one_line(value));
        let is_true =
            start_in(&name, &value).is_ok_and(|start| start.is_none_or(|start| start == game.start()));
        if is_true && !name.is_empty() && tags.iter().all(|tag| tag.0 != name) {
            tags.push((name, value));
        }
    }
    if game.start() != Position::START
        && !tags.iter().any(|(name, value)| matches!(start_in(name, value), Ok(Some(_))))
    {
        tags.retain(|tag| tag.0 != "FEN");
        tags.push(("FEN".into(), write_fen(game.start())));
    }
    let given = tags.iter().find(|tag| tag.0 == "Result").map(|tag| tag.1.clone());
    let result = given.clone().filter(|given| is_result(given)).unwrap_or_else(|| result(game.position()));
    tags.extend(given.is_none().then(|| ("Result".into(), result.clone())));

    let mut text = String::from(if previous.is_some() { "\n" } else { "" });
    for (name, value) in tags {
        text += &format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', r#"\""#));
    }
    text += "\n";
    let (mut notes, turns_a_line) =
        (record.notes.iter(), if record.notes.is_empty() { TURNS_A_LINE } else { 2 });
    for (turn, ply) in game.turns().iter().zip(usize::from(game.start().to_move == Color::White)..) {
        if turn.player == Color::Black {
            text += &format!("{}. ", ply / 2 + 1);
        } else if text.ends_with("\n\n") {
            text += "1... ";
        }
        text += turn.action.square().map_or("--", |square| square.name());
        text.extend(notes.next().and_then(Option::as_ref).map(|note| format!(" {{{}}}", note.text())));
        text += if (ply + 1) % turns_a_line == 0 { "\n" } else { " " };
    }
    text + &result + "\n"
}

/// The discs of black and white, with the empty squares going to the winner.
fn result(end: Position) -> String {
    let black = 32 + end.score_for(Color::Black) / 2;
    if end.status() == Status::GameOver { format!("{black}-{}", 64 - black) } else { "*".into() }
}
