//! The game in a link, as in `https://example.org/?moves=f5d6c3`.

use percent_encoding::percent_decode_str;

use super::{draft::Draft, error::Reason};
use crate::{
    notation::{
        board::{is_mostly_cells, read_position},
        lexer::count_squares,
        text::{is_one_of, quote},
    },
    rules::Position,
};

/// A value under one of these names is the moves, whatever it holds.
const MOVES: [&str; 4] = ["moves", "kifu", "transcript", "record"];
const SIDES: [&str; 3] = ["to_move", "turn", "side"];

/// Under any other name, or in the path, moves start with a first move, and are two, or five with a slip.
pub fn read(link: &str) -> Option<Draft> {
    let pieces = link.split(['/', '?', '&', '#', '=']);
    let decoded = |value| percent_decode_str(value).decode_utf8_lossy().replace('+', " ");
    let parts = pieces.clone().zip(pieces.skip(1).map(decoded));
    let named = parts.clone().filter(|(name, _)| is_one_of(name, &MOVES));
    let words = link.split(|mark: char| !mark.is_ascii_alphanumeric()).map(|word| ("", word.into()));
    let mut draft = named.chain(parts.clone()).chain(words).find_map(|(name, value)| {
        let mut draft = Draft::default();
        draft.push_moves(Some(&value).filter(|value| count_squares(value) > 0)?);
        let first = draft.entries.first().and_then(|entry| entry.mark.square());
        let opens = first.is_some_and(|square| Position::START.legal_moves().contains(square));
        (is_one_of(name, &MOVES)
            || opens && count_squares(&value) >= if draft.fault.is_none() { 2 } else { 5 })
        .then_some(draft)
    })?;
    if let Some((_, board)) = parts.clone().find(|(_, value)| value.len() >= 60 && is_mostly_cells(value)) {
        let side =
            parts.clone().find(|(name, _)| is_one_of(name, &SIDES)).and_then(|(_, side)| side.parse().ok());
        match read_position(&board, side) {
            Ok(start) => draft.start = start,
            Err(_) => draft = Draft::failed(Reason::NotAPosition(quote(&board)), None),
        }
    }
    Some(draft)
}
