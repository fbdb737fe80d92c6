//! SGF: `(;GM[2]AB[d5][e4]AW[d4][e5];B[f5];W[df](;...)(;...))`, of which the main line is the game.

use super::properties::{self, Dialect, Property, find_game, is_tag_name, letter, names_othello};
use crate::{
    notation::{
        records::{
            draft::{Draft, Mark},
            error::Reason,
            movetext::whole_move,
            record::Record,
            scanner::Scanner,
            syntax::{Drafts, Syntax},
            tags::{self, Naming},
        },
        text::quote,
        watch::Watch,
    },
    rules::{Board, Color, Game, Move, Square, SquareSet, Status},
};

pub const SYNTAX: Syntax =
    Syntax::Text { recognises: |text| find_game(text).is_some(), read: drafts, write: Some(write) };

fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    properties::drafts(Scanner::new(text, watch), Dialect::Sgf, || {
        let mut setup = Setup::default();
        move |draft, property| {
            read(draft, &mut setup, &property).unwrap_or_else(|reason| draft.fail(reason, property.line));
        }
    })
}

fn read(draft: &mut Draft, setup: &mut Setup, property: &Property<'_>) -> Result<(), Reason> {
    let &Property { name, line, .. } = property;
    let value = property.value.trim();
    let has_moves = !draft.entries.is_empty();
    match name {
        "B" | "W" if property.is_further_value => {
            return Err(Reason::not_a_property("", value));
        }
        "B" | "W" => {
            let player = if name == "B" { Color::Black } else { Color::White };
            if !has_moves && setup.leaves_side_open() {
                draft.start.to_move = player;
            }
            let action = action(value).ok_or_else(|| Reason::NotAMove(quote(value)))?;
            draft.push(Mark::MoveBy(player, action), line);
        }
        "AB" | "AW" | "AE" if has_moves => return Err(Reason::LateSetup),
        "AB" | "AW" | "AE" => {
            setup.add(name, area(value).ok_or_else(|| Reason::NotAnArea(quote(value)))?);
            draft.start.board = setup.board();
        }
        // Once play has begun, each move says whose it is.
        "PL" if has_moves => {}
        "PL" => {
            draft.start.to_move = value.parse().map_err(|_| Reason::NotAPosition(quote(value)))?;
            setup.has_side = true;
        }
        "GM" if value != "2" && !names_othello(value) => return Err(Reason::OtherGame(quote(value))),
        "SZ" if !matches!(value, "8" | "8:8") => return Err(Reason::BoardSize(quote(value))),
        // SGF has no other names of one letter, so this is a mistyped move.
        _ if name.len() == 1 && !"CLMNV".contains(name) => return Err(Reason::not_a_property(name, value)),
        _ if !property.is_in_root && name.starts_with(['B', 'W']) && square(value).is_some() => {
            return Err(Reason::not_a_property(name, value));
        }
        _ if property.is_in_root && !property.is_further_value => {
            draft.tag(name, unescape(property.value), line)
        }
        _ => {}
    }
    Ok(())
}

/// What `AB`, `AW`, `AE` and `PL` have said so far.
#[derive(Default)]
struct Setup {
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

fn action(value: &str) -> Option<Move> {
    if value.is_empty() || value.eq_ignore_ascii_case("tt") {
        return Some(Move::Pass);
    }
    square(value).map(Move::Place).or_else(|| whole_move(value))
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
    let (first, last) = (square(first)?, square(last)?);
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

pub fn write(record: &Record, _: Option<&Game>) -> String {
    let (game, mut tags) = (&record.game, tags::renamed(&record.tags, Naming::Sgf));
    // GGF's result is a signed number.
    tags.retain(|&(name, value)| is_tag_name(name) && !(name == "RE" && value.starts_with(['+', '-'])));
    let mut text = String::from("(;FF[4]GM[2]CA[UTF-8]SZ[8]");
    for (name, value) in &tags {
        text += &format!("{name}[{}]", value.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]"));
    }
    let end = game.position();
    if tags.iter().all(|tag| tag.0 != "RE") && end.status() == Status::GameOver {
        let result = |winner| format!("RE[{}+{}]", letter(winner), end.score_for(winner));
        text += &end.leader().map_or("RE[0]".into(), result);
    }
    let board = game.start().board;
    let [black, white] = [Color::Black, Color::White].map(|color| board.discs(color));
    let cleared = board.empties() - Board::START.empties();
    for (name, squares) in [("AB", black), ("AW", white), ("AE", cleared)] {
        if !squares.is_empty() {
            text += name;
            text.extend(squares.iter().map(point));
        }
    }
    text += &format!("PL[{}]\n", letter(game.start().to_move));
    for (place, turn) in game.turns().iter().enumerate() {
        text += &format!(";{}{}", letter(turn.player), turn.action.square().map_or("[]".into(), point));
        if let Some(note) = record.note(place) {
            let for_black = if turn.player == Color::Black { note.score } else { -note.score };
            text += &format!("V[{for_black}]C[{}]\n", note.text());
        }
    }
    text + ")\n"
}

fn point(square: Square) -> String {
    let [col, row] = [square.col(), square.row()].map(|number| char::from(b'a' - 1 + number));
    format!("[{col}{row}]")
}
