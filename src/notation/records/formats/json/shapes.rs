//! Tells games from what holds them, under whatever names.

use std::{borrow::Cow, iter};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{Member, is_nested, items, members, object, scalar};
use crate::{
    notation::{
        board::{is_mostly_cells, resembles_board},
        lexer::{count_squares, has_square},
        records::{
            keys::{self, may_quote_moves},
            leftovers::has_moves,
        },
    },
    rules::{Board, Color, Square},
};

/// Every item of a list with one of these names is meant as a game.
const LISTS: &[&str] = &["games", "transcripts", "records", "args"];
/// Each level is read once more than the one around it.
const MOST_DEPTH: usize = 8;
/// Room for 64 cells, each on a line of its own.
const LONGEST_BOARD_BYTES: usize = 4096;
/// An object with more is no game.
const MOST_MEMBERS: usize = 1000;

/// What is meant as one game.
pub struct Found<'a> {
    pub json: &'a str,
    /// Those of an object.
    pub members: Vec<Member<'a>>,
    /// The name that it stands under, as in `{"Tiger": "f5d6c3d3c4", ...}`.
    pub title: Option<Cow<'a, str>>,
}

/// The games in a value. If it `is_listed` as a game and holds none, it is given itself, to be refused.
pub fn games_in(
    json: &str,
    is_listed: bool,
    depth: usize,
) -> Box<dyn Iterator<Item = Found<'_>> + Send + '_> {
    let own = |members| Box::new(iter::once(Found { json, members, title: None }));
    let none = Box::new(iter::empty());
    if is_listed && is_list_of_rows(json) {
        return own(Vec::new());
    } else if !is_nested(json) || is_list_of_turns(json) {
        let is_game = is_listed || holds_moves(json) || resembles_board(&scalar(json));
        return if is_game { own(Vec::new()) } else { none };
    } else if depth == MOST_DEPTH {
        return if is_listed || has_square(json) { own(Vec::new()) } else { none };
    } else if json.starts_with('[') {
        return Box::new(items(json).flat_map(move |item| games_in(item, is_listed, depth + 1)));
    }
    let first: Vec<_> = members(json).take(MOST_MEMBERS + 1).collect();
    let is_list = |member: &Member<'_>| LISTS.contains(&&*member.key) && is_nested(member.json);
    let has_list = first.iter().any(is_list);
    if !has_list && first.len() <= MOST_MEMBERS && is_game(&first) {
        return own(first);
    }
    let inner = members(json).filter(|member| !may_quote_moves(&member.name)).flat_map(move |member| {
        games_in(member.json, is_list(&member), depth + 1).map(move |mut game| {
            if game.json.len() == member.json.len() && !is_list(&member) {
                game.title = Some(member.name.clone());
            }
            game
        })
    });
    let mut inner = inner.peekable();
    if is_listed && !has_list && inner.peek().is_none() { own(Vec::new()) } else { Box::new(inner) }
}

fn is_game(object: &[Member<'_>]) -> bool {
    let is_start = |member: &Member<'_>| {
        let is_board =
            || resembles_board(&board_text(member.json)) || scalar(member.json).parse::<Board>().is_ok();
        let wraps = |name| member.json.starts_with('{') && member.json.contains(name);
        keys::STARTS.contains(&&*member.key) && (wraps("\"moves\"") || wraps("\"board\"") || is_board())
    };
    let is_node =
        |member: &Member<'_>| member.key.parse::<u8>().is_ok() && member.json.contains("\"board_player\"");
    object.iter().any(|member| is_start(member) || is_node(member))
        || moves_among(object).or_else(|| only_board(object)).is_some()
}

/// The member with the moves of a game: the best that is named so, or else the only one that has any. Beside a
/// board they must be named, since others may be its solution.
pub fn moves_among(members: &[Member<'_>]) -> Option<usize> {
    let named = || named_among(members, keys::MOVES).filter(|&at| !members[at].json.starts_with('{'));
    let only = || {
        let is_holder = |&at: &usize| holds_moves(members[at].json) && !may_quote_moves(&members[at].name);
        let mut holders = (0..members.len()).filter(is_holder);
        holders.next().filter(|_| holders.next().is_none() && named_among(members, keys::STARTS).is_none())
    };
    study_among(members).or_else(named).or_else(only)
}

/// The `line` of a tree. Its steps are objects, unlike the best line of an analysis.
pub fn study_among(members: &[Member<'_>]) -> Option<usize> {
    let at = members.iter().position(|member| member.key == "line" && member.json.starts_with('['))?;
    let has = |key| members.iter().any(|member| member.key == key);
    let is_tree =
        || has("preset") || (has("start") || has("tags")) && named_among(members, keys::MOVES).is_none();
    items(members[at].json).next().map_or_else(is_tree, |step| step.starts_with('{')).then_some(at)
}

/// The member with a board, under whatever name, if no other has one.
pub fn only_board(members: &[Member<'_>]) -> Option<usize> {
    let is_board = |json: &str| json.len() < LONGEST_BOARD_BYTES && board_text(json).parse::<Board>().is_ok();
    let mut boards =
        (0..members.len()).filter(|&at| members[at].json.len() > 64 && is_board(members[at].json));
    boards.next().filter(|_| boards.next().is_none())
}

/// The member with the first of `keys` that is not a count or a flag. One that is empty comes last.
pub fn named_among(members: &[Member<'_>], keys: &[&str]) -> Option<usize> {
    let usable = members.iter().enumerate().filter(|(_, member)| member.json.starts_with(['"', '[', '{']));
    let ranked = usable.filter_map(|(at, member)| {
        let rank = keys.iter().position(|key| *key == member.key)?;
        Some((member.json.len() == 2, rank, at))
    });
    Some(ranked.min()?.2)
}

/// Whether a value is a string or a list of several moves.
fn holds_moves(json: &str) -> bool {
    (json.starts_with('"') || is_list_of_turns(json)) && has_moves(&moves_text(json))
}

/// `["f5", "d6"]` is one game, and `["f5d6", "d3c5"]` is two.
pub fn is_list_of_turns(json: &str) -> bool {
    let is_of_game = |member: Member<'_>| {
        keys::MOVES.contains(&&*member.key) && member.json.starts_with(['"', '['])
            || member.json.len() > 64 && resembles_board(&board_text(member.json))
    };
    let is_turn = |item: &str| match item.as_bytes()[0] {
        b'{' => Turn::read(item).is_some() && !members(item).any(is_of_game),
        b'[' => false,
        _ => item.len() < 16 && count_squares(item) <= 1,
    };
    json.starts_with('[') && items(json).next().is_some() && items(json).all(is_turn)
}

/// Whether a list is meant as the rows of one board, even if it has a slip in it.
pub fn is_list_of_rows(json: &str) -> bool {
    if !json.starts_with('[') || json.len() > LONGEST_BOARD_BYTES {
        return false;
    }
    let is_row = |item: &str| !item.starts_with('{') && joined(item, "", scalar).chars().count() < 32;
    let is_cells = |text: &str| is_mostly_cells(text) && !has_square(text);
    items(json).all(is_row) && is_cells(&board_text(json))
}

/// A string, or the moves of a list of turns.
pub fn moves_text(json: &str) -> Cow<'_, str> {
    joined(json, " ", |item| Turn::read(item).map_or_else(|| scalar(item), |turn| turn.name.into()))
}

/// A board that is a string, a list of rows, or a list of lists of cells.
pub fn board_text(json: &str) -> Cow<'_, str> {
    joined(json, "\n", |row| joined(row, "", scalar))
}

fn joined<'a>(json: &'a str, separator: &'static str, text: fn(&'a str) -> Cow<'a, str>) -> Cow<'a, str> {
    if !json.starts_with('[') {
        return scalar(json);
    }
    items(json).flat_map(|item| [text(item), separator.into()]).collect::<String>().into()
}

/// A move that is written as an object.
pub struct Turn {
    pub name: String,
    pub player: Option<Color>,
}

impl Turn {
    pub fn read(json: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Written<'a> {
            #[serde(rename = "move", alias = "m", alias = "square")]
            name: Option<String>,
            row: Option<u8>,
            col: Option<u8>,
            #[serde(borrow, alias = "color")]
            player: Option<&'a RawValue>,
        }
        let Written { name, row, col, player } = object(json)?;
        let name = name.or_else(|| Some(Square::new(row?, col?)?.name().into()))?;
        Some(Self { name, player: player.and_then(|player| scalar(player.get()).parse().ok()) })
    }
}
