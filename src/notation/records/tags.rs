//! What the formats call the tags that they have in common, and what their values say.

use std::borrow::Cow;

use super::error::Reason;
use crate::{
    notation::{
        board::{resembles_board, whole_position},
        text::{is_one_of, quote},
    },
    rules::{Color, Position},
};

/// A format that can be written with tags, as its column of [`NAMES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Pgn,
    Ggf,
    Sgf,
}

/// The names in PGN, GGF and SGF, and then any others.
pub const NAMES: [&[&str]; 9] = [
    of_player(Color::Black),
    of_player(Color::White),
    &["BlackElo", "RB", "BR", "BlackRating"],
    &["WhiteElo", "RW", "WR", "WhiteRating"],
    EVENT,
    &["Site", "PC", "PC", "site"],
    &["Round", "Round", "RO", "round"],
    DATE,
    RESULT,
];

pub const DATE: &[&str] = &["Date", "DT", "DT", "date"];
pub const EVENT: &[&str] = &["Event", "Event", "EV", "event", "Tournament", "tournament", "tournamentName"];
pub const PRESET: &str = "Preset";
pub const RESULT: &[&str] = &["Result", "RE", "RE"];
/// A result in its old spelling, where the new one says less.
pub const RESULT_TEXT: &str = "ResultText";
pub const TERMINATION: &str = "Termination";

// WTHOR's.
pub const BLACK_ID: &str = "BlackId";
pub const WHITE_ID: &str = "WhiteId";
pub const TOURNAMENT_ID: &str = "TournamentId";
pub const BLACK_SCORE: &str = "BlackScore";

pub type Tags = Vec<(String, String)>;

pub fn value_of<'a>(tags: &[&'a (String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0 == name).map(|tag| &*tag.1)
}

pub const fn of_player(color: Color) -> &'static [&'static str] {
    match color {
        Color::Black => &["Black", "PB", "PB", "black", "black_player"],
        Color::White => &["White", "PW", "PW", "white", "white_player"],
    }
}

/// Whether a tag says that the game began with an opening that was drawn from the XOT list.
pub fn says_xot((name, value): &(String, String)) -> bool {
    if is_one_of(name, &["xot"]) {
        return is_one_of(value, &["1", "true", "yes"]);
    }
    is_one_of(name, &["Variant", "Event", "EV", "TY", "RU", "Type", "Opening", "Title"])
        && value.split(|character: char| !character.is_alphanumeric()).any(|word| is_one_of(word, &["xot"]))
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_-".contains(character)
}

/// A tag that GGF or SGF has no name for, as a line of the game's comment.
pub fn as_comment((name, value): &(String, String)) -> String {
    format!("{name}: {}", on_one_line(value))
}

/// The way back from [`as_comment`]. What would change the board, as `Size: 40 players` would, is only prose.
pub fn in_comment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(": ")?;
    let is_name = !name.is_empty() && name.chars().all(is_in_name);
    (is_name && start_in(name, value) == Ok(None)).then_some((name, value))
}

/// Control codes become the symbols that picture them, so that a file stays text. Lines end in LF.
pub fn as_text(value: &str) -> String {
    let symbol = |character: char| match character {
        '\n' | '\r' => '\n',
        '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + character as u32).unwrap_or(character),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    value.replace("\r\n", "\n").chars().map(symbol).collect()
}

/// For formats that give a tag one line.
pub fn on_one_line(value: &str) -> String {
    as_text(value).replace('\n', " ")
}

/// The start position, if this tag gives one. It fails if the tag says that the game is not ordinary Othello.
pub fn start_in(name: &str, value: &str) -> Result<Option<Position>, Reason> {
    let name: &str = &if name.contains('_') { Cow::Owned(name.replace('_', "")) } else { name.into() };
    // In most files `Board` is a table's number and `SetUp` a flag.
    if is_one_of(name, &["FEN", "StartPosition", "StartPos", "InitialBoard", "InitialPosition"])
        && !value.is_empty()
        || is_one_of(name, &["Board", "Position", "SetUp", "Start"]) && resembles_board(value)
    {
        whole_position(value).map(Some).ok_or_else(|| Reason::NotAPosition(quote(value)))
    } else if is_one_of(name, &["Size", "BoardSize"]) && !is_one_of(value.trim(), &["8", "8x8"]) {
        Err(Reason::BoardSize(quote(value)))
    } else if is_one_of(name, &["Variant"]) && is_one_of(value.trim(), &["anti", "anti-othello", "reverse"]) {
        Err(Reason::AntiOthello)
    } else {
        Ok(None)
    }
}
