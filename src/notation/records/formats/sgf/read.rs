//! Reads the properties of SGF.

use super::glyphs::{GLYPH, JUDGEMENTS};
use crate::{
    notation::{
        encoding::Encoding,
        lexer::{Mark, count_squares, whole_move},
        records::{
            commentary::Aside,
            draft::Draft,
            error::Reason,
            formats::properties::{Dialect, Property, Reader, add_comment, find_game, names_othello},
        },
        text::quote,
    },
    rules::{Board, Color, Move, Square, SquareSet},
};

const OTHER_PROPERTIES: &str = "marks, values and clocks of moves";

pub fn recognises(text: &str) -> bool {
    find_game(text).is_some()
}

/// What the `CA` of a file's first game names. If that can be read as ASCII, the file is not in UTF-16.
pub fn declared_encoding(text: &str) -> Option<Encoding> {
    let game = &text[find_game(text)?..];
    let is_whole_name =
        |&(at, _): &(usize, &str)| !game[..at].ends_with(|last: char| last.is_ascii_uppercase());
    let (at, name) = game.match_indices("CA[").find(is_whole_name)?;
    let (label, _) = game[at + name.len()..].split_once(']')?;
    label.parse().ok().filter(|encoding: &Encoding| !encoding.is_utf16())
}

impl Reader for Setup {
    const DIALECT: Dialect = Dialect::Sgf;

    fn read(&mut self, draft: &mut Draft, property: &Property<'_>) -> Result<(), Reason> {
        let &Property { name, line, .. } = property;
        let value = property.value.trim();
        let has_moves = !draft.entries.is_empty();
        let is_variation = draft.commentary.variation_length().is_some();
        let judgement =
            JUDGEMENTS.iter().find(|known| (known.0, known.1) == (name, value)).map(|known| known.2);
        let glyph = judgement.or_else(|| value.parse().ok().filter(|_| name == GLYPH)).map(Aside::Glyph);
        if let Some(glyph) = glyph {
            draft.annotate(glyph, line);
            return Ok(());
        }
        match name {
            "C" if has_moves || !property.is_in_root => {
                draft.annotate(
                    Aside::Comment(&unescape(property.value).replace("\r\n", "\n").replace('\r', "\n")),
                    line,
                );
            }
            "B" | "W" if is_variation => draft.annotate(Aside::Move(action(value)?), line),
            _ if is_variation => _ = draft.unread.insert(OTHER_PROPERTIES),
            "B" | "W" if property.is_further_value => {
                return Err(Reason::not_a_property("", value));
            }
            "B" | "W" => {
                let player = if name == "B" { Color::Black } else { Color::White };
                if !has_moves && self.leaves_side_open() {
                    draft.start.to_move = player;
                }
                draft.push(Mark::MoveBy(player, action(value)?), line);
            }
            "AB" | "AW" | "AE" if has_moves => return Err(Reason::LateSetup),
            "AB" | "AW" | "AE" => {
                self.add(name, area(value).ok_or_else(|| Reason::NotAnArea(quote(value)))?);
                draft.start.board = self.board();
            }
            // Once play has begun, each move says whose it is.
            "PL" if has_moves => {}
            "PL" => {
                draft.start.to_move = value.parse().map_err(|_| Reason::NotAPosition(quote(value)))?;
                self.has_side = true;
            }
            "GM" if value != "2" && !names_othello(value) => return Err(Reason::OtherGame(quote(value))),
            "SZ" if !matches!(value, "8" | "8:8") => return Err(Reason::BoardSize(quote(value))),
            // SGF has no other names of one letter, so this is a mistyped move.
            _ if name.len() == 1 && !"CLMNV".contains(name) => {
                return Err(Reason::not_a_property(name, value));
            }
            _ if !property.is_in_root && name.starts_with(['B', 'W']) && square(value).is_some() => {
                return Err(Reason::not_a_property(name, value));
            }
            "GC" => add_comment(draft, name, &unescape(property.value), line),
            _ if property.is_in_root && !property.is_further_value => {
                draft.is_formal |= name == "FF";
                draft.tag(name, unescape(property.value), line)
            }
            _ => {
                draft.unread.insert(OTHER_PROPERTIES);
                // One square only marks the board.
                if count_squares(value) > 1 {
                    draft.leave(name, value, line);
                }
            }
        }
        Ok(())
    }
}

/// What `AB`, `AW`, `AE` and `PL` have said so far.
#[derive(Default)]
pub struct Setup {
    black: SquareSet,
    white: SquareSet,
    cleared: SquareSet,
    has_side: bool,
}

impl Setup {
    fn add(&mut self, name: &str, area: SquareSet) {
        self.black -= area;
        self.white -= area;
        *match name {
            "AB" => &mut self.black,
            "AW" => &mut self.white,
            _ => &mut self.cleared,
        } |= area;
    }

    fn leaves_side_open(&self) -> bool {
        !self.has_side && !(self.black | self.white | self.cleared).is_empty()
    }

    /// A list of both colours is the whole board. A handicap or an erasure changes the usual start.
    fn board(&self) -> Board {
        let is_whole = !self.black.is_empty() && !self.white.is_empty() && self.cleared.is_empty();
        let base = if is_whole { Board::EMPTY } else { Board::START };
        let untouched = !(self.black | self.white | self.cleared);
        let discs = |color, added| base.discs(color) & untouched | added;
        Board::new(discs(Color::Black, self.black), discs(Color::White, self.white)).unwrap_or(base)
    }
}

fn action(value: &str) -> Result<Move, Reason> {
    if value.is_empty() || value.eq_ignore_ascii_case("tt") {
        return Ok(Move::Pass);
    }
    square(value).map(Move::Place).or_else(|| whole_move(value)).ok_or_else(|| Reason::NotAMove(quote(value)))
}

/// `f5`, or the standard `fe` with a letter for the row.
fn square(value: &str) -> Option<Square> {
    let &[col, row] = value.as_bytes() else { return None };
    let number = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a' - 1);
    Square::new(number(row), number(col)).or_else(|| value.parse().ok())
}

/// One square, or the rectangle between two as in `aa:cc`.
fn area(value: &str) -> Option<SquareSet> {
    if value.is_empty() {
        return Some(SquareSet::EMPTY);
    }
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let first = square(first)?;
    let last = square(last)?;
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row_of = |row| span(first.col(), last.col()).filter_map(move |col| Square::new(row, col));
    Some(span(first.row(), last.row()).flat_map(row_of).collect())
}

/// A backslash protects the next character, or removes a line break.
fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
        } else if characters.next_if_eq(&'\r').is_some() {
            characters.next_if_eq(&'\n');
        } else {
            text.extend(characters.next().filter(|&escaped| escaped != '\n'));
        }
    }
    text
}
