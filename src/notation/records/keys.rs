//! What the name of a column, a JSON member or a tag says of its value.

use crate::notation::text::is_one_of;

/// Of a game's moves. In each list, the earlier name is preferred.
pub const MOVES: &[&str] = &[
    "moves",
    "transcript",
    "gamemoves",
    "movelist",
    "movesequence",
    "sequence",
    "kifu",
    "record",
    "history",
    "棋譜",
];
/// Of the board that a game starts from.
pub const STARTS: &[&str] = &[
    "start",
    "startposition",
    "startpos",
    "startboard",
    "initialboard",
    "initialposition",
    "fen",
    "position",
    "board",
    "setup",
];
/// Of the side to move.
pub const SIDES: &[&str] = &[
    "tomove",
    "sidetomove",
    "color",
    "colour",
    "side",
    "player",
    "currentplayer",
    "mover",
    "next",
    "turn",
    "手番",
];
/// Of what people say about a game.
pub const NOTES: &[&str] = &["note", "notes", "comment", "comments", "remark", "remarks", "memo", "メモ"];
/// Of the comments of GGF and SGF.
pub const COMMENTS: &[&str] = &["c", "co", "gc"];
/// Of other things that have squares in them, but no moves that were played.
const ASIDES: &[&str] = &[
    "description",
    "best",
    "bestmove",
    "bestmoves",
    "bestline",
    "pv",
    "solution",
    "answer",
    "hint",
    "legal",
    "legalmoves",
    "validmoves",
    "possiblemoves",
    "flips",
    "flipped",
    "error",
];

/// A name as it is compared: in small letters, without spaces or punctuation.
pub fn key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(char::is_alphanumeric);
    key
}

/// Whether a value under this name may quote moves that were not played: a note, an engine's advice, or an id.
pub fn may_quote_moves(name: &str) -> bool {
    let key = key(name);
    let last_word = name.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or(name);
    ASIDES.contains(&&*key)
        || COMMENTS.contains(&&*key)
        || NOTES.iter().any(|note| key.starts_with(note) || key.ends_with(note))
        || is_one_of(last_word, &["id", "gameid", "uuid", "hash"])
        || name.ends_with("Id")
}
