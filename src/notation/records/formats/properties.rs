//! The `(;NAME[value]...)` syntax that GGF and SGF share.

use std::{borrow::Cow, iter};

use crate::{
    notation::{
        comments::is_comment,
        records::{
            commentary::Aside,
            draft::{Draft, Drafts, Field},
            error::Reason,
            leftovers::has_moves,
            scanner::Scanner,
            tags::{self, NAMES, Naming},
        },
        text::{LINE_ENDS, is_blank, lines, quote, strip_prefix_any_case},
        watch::Watch,
    },
    rules::Color,
};

/// Far more than can be open in a game, where each needs a move.
const MOST_BRANCHES: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Games do not nest, and a backslash is an ordinary character.
    Ggf,
    /// Games hold variations, and a backslash escapes the next character.
    Sgf,
}

impl Dialect {
    /// The name of the game's comment.
    fn comment(self) -> &'static str {
        match self {
            Self::Ggf => "CO",
            Self::Sgf => "GC",
        }
    }

    fn naming(self) -> Naming {
        match self {
            Self::Ggf => Naming::Ggf,
            Self::Sgf => Naming::Sgf,
        }
    }
}

/// Reads the properties of one game into its draft.
pub trait Reader: Default {
    const DIALECT: Dialect;

    fn read(&mut self, draft: &mut Draft, property: &Property<'_>) -> Result<(), Reason>;
}

/// One value of a property.
pub struct Property<'a> {
    /// In capitals.
    pub name: &'a str,
    /// As written, escapes included.
    pub value: &'a str,
    /// Whether it follows another value of the same name, as in `AB[d5][e4]`.
    pub is_further_value: bool,
    pub is_in_root: bool,
    pub line: usize,
}

/// Splits the text into games. A line with moves outside them is an error of its own.
pub fn drafts<R: Reader>(text: &str, watch: Watch) -> Drafts<'_> {
    let mut scanner = Scanner::new(text, watch);
    Box::new(iter::from_fn(move || {
        while !starts_with_game(scanner.next_word().map(|_| scanner.rest())?) {
            let line = scanner.line();
            let text = scanner.take(text_before_game(&scanner).len());
            if (holds_move(text) || has_moves(text)) && !is_comment(text) {
                return Some(Draft::failed(Reason::OutsideGame(quote(text)), line));
            }
        }
        let mut draft = read_game::<R>(&mut scanner);
        restore_prose(&mut draft, R::DIALECT);
        // Moves without a header of their own were cut off from this game by a stray bracket.
        let after = text_before_game(&scanner);
        if holds_move(after) && !after.contains("GM[") {
            draft.fail(Reason::OutsideGame(quote(scanner.take(after.len()))), scanner.line());
        }
        Some(draft)
    }))
}

/// Where the first `(;NAME[` is.
pub fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| starts_with_game(&text[at..]))
}

pub fn starts_with_game(text: &str) -> bool {
    first_name(text).is_some()
}

/// The name of the first property, if `text` starts as a game or a variation does.
fn first_name(text: &str) -> Option<&str> {
    let node = text.strip_prefix('(')?.trim_start_matches(is_blank).strip_prefix(';')?;
    let node = node.trim_start_matches(|character| is_blank(character) || character == ';');
    let rest = node.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    rest.trim_start_matches(is_blank).starts_with('[').then(|| &node[..node.len() - rest.len()])
}

/// A header cannot start a variation, so it shows where a damaged game ends.
fn starts_with_header(text: &str) -> bool {
    first_name(text).is_some_and(|name| ["GM", "FF"].iter().any(|header| name.eq_ignore_ascii_case(header)))
}

/// As far as the end of the line.
fn text_before_game<'a>(scanner: &Scanner<'a>) -> &'a str {
    let rest = scanner.rest();
    let ends = |&(at, next): &(usize, char)| LINE_ENDS.contains(&next) || starts_with_game(&rest[at..]);
    &rest[..rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)]
}

fn holds_move(text: &str) -> bool {
    text.contains("B[") || text.contains("W[")
}

/// A pair of round brackets that is open.
struct Branch {
    is_variation: bool,
    /// How many moves its line had where the first branch inside it began.
    fork: Option<usize>,
}

fn read_game<R: Reader>(scanner: &mut Scanner<'_>) -> Draft {
    let mut draft = Draft::default();
    let mut reader = R::default();
    let first_line = scanner.line();
    scanner.take(1);
    let mut branches = vec![Branch { is_variation: false, fork: None }];
    let mut nodes = 0_usize;
    while let Some(character) = scanner.next_word() {
        let line = scanner.line();
        match (character, branches.last_mut()) {
            ('(', _) if starts_with_header(scanner.rest()) => break,
            // The first branch at a fork goes on with its line, and the others are variations.
            ('(', Some(Branch { fork, .. })) if R::DIALECT == Dialect::Sgf => {
                let is_variation = fork.is_some();
                let fork = *fork.get_or_insert(draft.line_length());
                if is_variation {
                    draft.annotate(Aside::Open(fork + 1), line);
                }
                branches.push(Branch { is_variation, fork: None });
            }
            (')', _) => {
                if branches.pop().is_some_and(|branch| branch.is_variation) {
                    draft.annotate(Aside::Close, line);
                }
            }
            (';', _) => nodes += 1,
            _ => {
                let outcome = read_property(scanner, R::DIALECT, nodes <= 1, |property| {
                    if draft.fault.is_none() {
                        reader
                            .read(&mut draft, &property)
                            .unwrap_or_else(|reason| draft.fail(reason, property.line));
                    }
                });
                outcome.unwrap_or_else(|reason| draft.fail(reason, line));
                continue;
            }
        }
        scanner.take(1);
        match branches.len() {
            0 => return draft,
            MOST_BRANCHES => break,
            _ => {}
        }
    }
    draft.fail(Reason::Unclosed("the game that \"(;\" opens"), first_line);
    draft
}

/// Reads a name and its values, and always moves on.
fn read_property(
    scanner: &mut Scanner<'_>,
    dialect: Dialect,
    is_in_root: bool,
    mut read: impl FnMut(Property<'_>),
) -> Result<(), Reason> {
    let mut written = scanner.take_while(|character| !is_blank(character) && !"[();".contains(character));
    if written.is_empty() && scanner.rest().starts_with('(') {
        written = scanner.take(1);
    }
    let name = capitals(written);
    let is_name = !name.is_empty() && written.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let mut values = 0;
    while scanner.next_word() == Some('[') {
        let line = scanner.line();
        let value = take_value(scanner, dialect)?;
        if !is_name {
            return Err(Reason::not_a_property(written, value));
        }
        read(Property { name: &name, value, is_further_value: values > 0, is_in_root, line });
        values += 1;
    }
    if values == 0 { Err(Reason::NotAProperty(quote(written))) } else { Ok(()) }
}

/// Old SGF spells `AB` as `AddBlack`; a name without any capitals is just in the wrong case.
fn capitals(name: &str) -> Cow<'_, str> {
    let is_small = |character: char| character.is_ascii_lowercase();
    if !name.contains(is_small) {
        Cow::Borrowed(name)
    } else if name.chars().all(is_small) {
        Cow::Owned(name.to_ascii_uppercase())
    } else {
        Cow::Owned(name.replace(is_small, ""))
    }
}

fn take_value<'a>(scanner: &mut Scanner<'a>, dialect: Dialect) -> Result<&'a str, Reason> {
    const UNCLOSED: Reason = Reason::Unclosed("the value that \"[\" opens");
    scanner.take(1);
    let rest = scanner.rest();
    let mut characters = rest.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if dialect == Dialect::Sgf => _ = characters.next(),
            '(' if starts_with_header(&rest[at..]) => {
                scanner.take(at);
                return Err(UNCLOSED);
            }
            ']' => {
                scanner.take(at + 1);
                return if ends_inside_move(&rest[..at]) { Err(UNCLOSED) } else { Ok(&rest[..at]) };
            }
            _ => {}
        }
    }
    scanner.take(rest.len());
    Err(UNCLOSED)
}

/// A value that lost its closing bracket runs on to that of the next move, as in `C[good;W[d6]`.
fn ends_inside_move(value: &str) -> bool {
    value.rsplit_once('[').is_some_and(|(before, after)| before.ends_with(['B', 'W']) && !after.contains(']'))
}

/// Whether `name` is a game of Othello, as in `GM[Othello]` or `reversi1`.
pub fn names_othello(name: &str) -> bool {
    ["othello", "reversi"].iter().any(|game| strip_prefix_any_case(name.trim(), game).is_some())
}

/// Adds a game's comment. Its lines of the form `Name: value` are tags that the format has no name for.
pub fn add_comment(draft: &mut Draft, name: &str, comment: &str, line: usize) {
    for text in lines(comment) {
        let (name, value) = tags::in_comment(text.text).unwrap_or((name, text.text));
        draft.extend_tag(name, value, line);
    }
}

/// Beside `PB[Ann]`, the comment `Black: played well` names no player.
fn restore_prose(draft: &mut Draft, dialect: Dialect) {
    for names in NAMES {
        let [common, own] = [Naming::Pgn, dialect.naming()].map(|naming| names[naming as usize]);
        if let Some(place) = draft.tags.iter().position(|tag| tag.name == common)
            && common != own
            && draft.has_tag(own)
        {
            let Field { name, value, line } = draft.tags.remove(place);
            draft.extend_tag(dialect.comment(), &tags::as_comment(&(name, value)), line);
        }
    }
}

/// `B` or `W`.
pub fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}
