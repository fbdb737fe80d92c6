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
        text::{is_blank, is_one_of, quote},
    },
    rules::Position,
};

/// A value under one of these names is the moves, whatever it holds.
const MOVES: [&str; 4] = ["moves", "kifu", "transcript", "record"];
const SIDES: [&str; 3] = ["to_move", "turn", "side"];

/// That of the link that `text` starts with.
pub fn length(text: &str) -> Option<usize> {
    let after_scheme = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    // A comma ends a cell of a table, unless it stands between two squares.
    let is_inner =
        |at: usize| text.get(at.saturating_sub(2)..at + 3).is_some_and(|around| count_squares(around) == 2);
    let ends = |&(at, mark): &(usize, char)| {
        is_blank(mark) || ";|\"<>)".contains(mark) || mark == ',' && !is_inner(at)
    };
    let end = || text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    (after_scheme.starts_with("://") || text.starts_with("www.")).then(end)
}

/// Under any other name, or in the path, moves start with a first move, and are two, or five with a slip.
pub fn read(link: &str) -> Option<Draft> {
    let pieces = link.split(['/', '?', '&', '#', '=']);
    let decoded = |value| percent_decode_str(value).decode_utf8_lossy().replace('+', " ");
    let parts = pieces.clone().zip(pieces.skip(1).map(decoded));
    let named = parts.clone().filter(|(name, _)| is_one_of(name, &MOVES));
    let words = link.split(|mark: char| !mark.is_ascii_alphanumeric()).map(|word| ("", word.into()));
    let mut draft = named.chain(parts.clone()).chain(words).find_map(|(name, value)| {
        let mut draft = Draft::default();
        push_moves(&mut draft, Some(&value).filter(|value| count_squares(value) > 0)?);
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
