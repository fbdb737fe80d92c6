//! The game in a link, as in `https://example.org/?moves=f5d6c3`.

use percent_encoding::percent_decode_str;

use crate::{
    notation::{
        board::{is_mostly_cells, read_position},
        records::{
            draft::Draft,
            error::Reason,
            movetext::{count_squares, push_moves},
        },
        text::{is_one_of, quote},
    },
    rules::Position,
};

/// A value under one of these names is the moves, whatever it holds.
const MOVES: [&str; 4] = ["moves", "kifu", "transcript", "record"];
const SIDES: [&str; 3] = ["to_move", "turn", "side"];

/// Under any other name, or in the path, moves must be two or more from a first move and nothing else.
pub fn read(link: &str) -> Option<Draft> {
    let parts = link.split(['/', '?', '&', '#']).map(|part| part.split_once('=').unwrap_or(("", part)));
    let parts =
        parts.map(|(name, value)| (name, percent_decode_str(value).decode_utf8_lossy().replace('+', " ")));
    let named = parts.clone().filter(|(name, _)| is_one_of(name, &MOVES));
    let mut draft = named.chain(parts.clone()).find_map(|(name, value)| {
        let mut draft = Draft::new();
        push_moves(&mut draft, Some(&value).filter(|value| count_squares(value) > 0)?);
        let first = draft.entries.first().and_then(|entry| entry.mark.square());
        let opens = first.is_some_and(|square| Position::START.legal_moves().contains(square));
        (is_one_of(name, &MOVES) || opens && draft.entries.len() >= 2 && draft.fault.is_none())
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
