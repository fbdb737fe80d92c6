//! What the formats call the tags that they have in common.

use super::error::Reason;
use crate::{
    notation::{
        board::{resembles_board, whole_position},
        text::{is_one_of, quote},
    },
    rules::{Color, Position},
};

/// A format that can be written with tags, as its column of [`NAMES`].
#[derive(Clone, Copy)]
pub enum Naming {
    Pgn,
    Ggf,
    Sgf,
}

/// The names in PGN, GGF and SGF, and then any others.
const NAMES: [&[&str]; 8] = [
    &["Black", "PB", "PB", "black", "black_player"],
    &["White", "PW", "PW", "white", "white_player"],
    &["BlackElo", "RB", "BR", "BlackRating"],
    &["WhiteElo", "RW", "WR", "WhiteRating"],
    &["Event", "EV", "EV", "Tournament"],
    &["Site", "PC", "PC"],
    DATE,
    &["Round", "RO", "RO"],
];

pub const DATE: &[&str] = &["Date", "DT", "DT", "date"];

/// What says only how a GGF or SGF file is written. Writers make their own.
const SYNTAX: [&str; 4] = ["GM", "FF", "SZ", "CA"];

pub fn of_player(color: Color) -> &'static [&'static str] {
    NAMES[usize::from(color == Color::White)]
}

/// The tags under a format's own names. One whose new name is taken keeps its old one.
pub fn renamed(tags: &[(String, String)], naming: Naming) -> Vec<(&str, &str)> {
    let mut renamed: Vec<(&str, &str)> = Vec::new();
    for (name, value) in tags.iter().filter(|(name, _)| !SYNTAX.contains(&name.as_str())) {
        let own =
            NAMES.iter().find(|names| names.contains(&name.as_str())).map(|names| names[naming as usize]);
        let is_free =
            |own: &&str| tags.iter().all(|tag| tag.0 != *own) && renamed.iter().all(|tag| tag.0 != *own);
        renamed.push((own.filter(is_free).unwrap_or(name), value));
    }
    // WTHOR has only a year.
    let date = DATE[naming as usize];
    if let Some(&(_, year)) = renamed.iter().find(|tag| tag.0 == "Year")
        && renamed.iter().all(|tag| tag.0 != date)
    {
        renamed.push((date, year));
    }
    renamed
}

/// As in `2021.03.04`, `2021-03` or GGS's seconds since 1970. Where the year comes last, only it is certain.
pub fn date_in(value: &str) -> Option<[u16; 3]> {
    const SECONDS_A_YEAR: u64 = 31_556_952;
    if let Ok(seconds @ 100_000_000..=9_999_999_999) = value.parse::<u64>() {
        return Some(
            [1970 + seconds / SECONDS_A_YEAR, 1 + seconds % SECONDS_A_YEAR * 12 / SECONDS_A_YEAR, 0]
                .map(|part| part as u16),
        );
    }
    let parts: Vec<u16> =
        value.split(|c: char| !c.is_ascii_digit()).take(8).map(|part| part.parse().unwrap_or(0)).collect();
    match parts[..] {
        [1900..=2999, ..] => Some([0, 1, 2].map(|place| parts.get(place).copied().unwrap_or(0))),
        _ => parts.into_iter().find(|year| (1900..=2999).contains(year)).map(|year| [year, 0, 0]),
    }
}

/// For formats that give a tag one line.
pub fn on_one_line(value: &str) -> String {
    value.replace(['\n', '\r'], " ")
}

/// The start position, if this tag gives one. It fails if the tag says that the game is not ordinary Othello.
pub fn start_in(name: &str, value: &str) -> Result<Option<Position>, Reason> {
    let name = &name.replace('_', "");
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
