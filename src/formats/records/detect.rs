//! Tells the formats apart by their content.

use super::{Format, pgn, properties, wthor};
use crate::formats::text::{is_blank, lines};

pub fn is_compressed(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..])
}

pub fn binary_format(bytes: &[u8]) -> Option<Format> {
    wthor::has_header(bytes).then_some(Format::Wthor)
}

/// Anything without the marks of another format is a transcript.
pub fn text_format(text: &str) -> Format {
    if is_json(text) {
        return Format::OthelloQuest;
    }
    // One format can be quoted in a comment of another, so the earlier mark decides.
    let (before, game) = text.split_at(properties::find_game(text).unwrap_or(text.len()));
    if lines(before).any(|line| pgn::starts_with_tag(line.text)) {
        Format::Pgn
    } else if game.is_empty() {
        Format::Transcript
    } else if is_ggf(game) {
        Format::Ggf
    } else {
        Format::Sgf
    }
}

/// An object or a list of them, but neither a PGN tag nor a `{remark}`.
fn is_json(text: &str) -> bool {
    let mut visible = text.chars().filter(|&character| !is_blank(character));
    matches!(
        [visible.next(), visible.next(), visible.next()],
        [Some('{'), Some('"'), _] | [Some('['), Some('{'), Some('"' | '}')]
    )
}

/// GGF names its game and has a board; SGF numbers its game.
fn is_ggf(game: &str) -> bool {
    let game = game.as_bytes();
    let verdict = game.windows(4).find_map(|window| match window.split_at(3) {
        (name, [first]) if name.eq_ignore_ascii_case(b"GM[") => Some(first.is_ascii_alphabetic()),
        (name, _) => name.eq_ignore_ascii_case(b"BO[").then_some(true),
    });
    verdict.unwrap_or(false)
}
