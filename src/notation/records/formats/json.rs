//! Any JSON with a game's moves: `{"moves": ["f5", "d6"]}`, `{"transcript": "f5d6"}`, or just the list or the string.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    json_lists::{drafts, is_json, object, parse, scalar},
    transcript,
};
use crate::{
    notation::{
        board::read_position,
        records::{
            draft::{Draft, Mark},
            error::Reason,
            movetext::{push_moves, whole_mark},
            syntax::Syntax,
            tags::start_in,
        },
        text::quote,
    },
    rules::{Position, Square},
};

pub const SYNTAX: Syntax =
    Syntax::Text { recognises: is_json, read: |text, watch| drafts(text, watch, read), write: None };

const MOVES: [&str; 5] = ["moves", "transcript", "kifu", "movelist", "history"];
const STARTS: [&str; 9] = [
    "start",
    "startposition",
    "startpos",
    "startboard",
    "initialboard",
    "initialposition",
    "fen",
    "position",
    "board",
];
/// Maps and lists take several times the memory of their text.
const LONGEST_GAME_BYTES: usize = 128 * 1024;

pub type Members<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct Turn<'a> {
    #[serde(rename = "move", alias = "m", alias = "square")]
    action: Option<String>,
    row: Option<u8>,
    col: Option<u8>,
    #[serde(borrow, alias = "color")]
    player: Option<&'a RawValue>,
}

/// The members of a game's object.
pub fn members(json: &str) -> Result<Members<'_>, Reason> {
    object(bounded(json)?).ok_or_else(|| Reason::NotAJsonGame(quote(json)))
}

fn bounded(json: &str) -> Result<&str, Reason> {
    if json.len() <= LONGEST_GAME_BYTES { Ok(json) } else { Err(Reason::TooLong) }
}

/// Every string, number and boolean is a tag.
pub fn add_tags(draft: &mut Draft, members: &Members<'_>) {
    for (name, value) in members.iter().filter(|(_, value)| !value.get().starts_with(['{', '[', 'n'])) {
        draft.tag(name, scalar(value), None);
    }
}

fn read(json: &str) -> Result<Draft, Reason> {
    if json.starts_with('"') {
        let text: String =
            serde_json::from_str(bounded(json)?).map_err(|_| Reason::NotAJsonGame(quote(json)))?;
        return Ok(transcript::one_game(&text, None));
    }
    let mut draft = Draft::default();
    if json.starts_with('[') {
        read_moves(&mut draft, bounded(json)?)?;
        return Ok(draft);
    }
    let mut members = members(json)?;
    let moves = take(&mut members, &MOVES).ok_or_else(|| Reason::NotAJsonGame(quote(json)))?;
    draft.start = start(&mut members)?;
    if let Some(tags) = take(&mut members, &["tags"]).and_then(|tags| object(tags.get())) {
        add_tags(&mut draft, &tags);
    }
    add_tags(&mut draft, &members);
    draft.tags.iter().try_for_each(|(name, value)| start_in(name, value).map(drop))?;
    match serde_json::from_str::<String>(moves.get()) {
        Ok(text) => push_moves(&mut draft, &text),
        Err(_) => read_moves(&mut draft, moves.get())?,
    }
    Ok(draft)
}

/// Removes the first of `names`, in any case and with any underscores, that is not a count or a flag. One that
/// is empty comes last.
fn take<'a>(members: &mut Members<'a>, names: &[&str]) -> Option<&'a RawValue> {
    let usable = members.iter().filter(|(_, value)| value.get().starts_with(['"', '[', '{']));
    let ranked = usable.filter_map(|(name, value)| {
        let rank = names.iter().position(|wanted| name.replace('_', "").eq_ignore_ascii_case(wanted))?;
        Some((value.get().len() == 2, rank, name.clone()))
    });
    members.remove(&ranked.min()?.2)
}

/// A board as the service takes and gives it, alone or in an object with `to_move`.
fn start(members: &mut Members<'_>) -> Result<Position, Reason> {
    let side = take(members, &["tomove"]);
    let Some(board) = take(members, &STARTS).filter(|board| board.get().len() > 2) else {
        return Ok(Position::START);
    };
    let refusal = || Reason::NotAPosition(quote(&scalar(board)));
    if let Some(mut inner) = object::<Members<'_>>(board.get()) {
        // One level only, since there is no limit to how deep JSON nests.
        inner.retain(|_, value| !value.get().starts_with('{'));
        return if inner.contains_key("board") { start(&mut inner) } else { Err(refusal()) };
    }
    let text = parse::<Vec<String>>(board.get()).map_or_else(|| scalar(board), |rows| rows.join("\n").into());
    let side = side.map(|side| scalar(side).parse()).transpose().map_err(|_| refusal())?;
    read_position(&text, side).map_err(|_| refusal())
}

fn read_moves(draft: &mut Draft, json: &str) -> Result<(), Reason> {
    for item in parse::<Vec<&RawValue>>(json).ok_or_else(|| Reason::NotAJsonGame(quote(json)))? {
        let turn = object::<Turn<'_>>(item.get());
        let player = turn.as_ref().and_then(|turn| scalar(turn.player?).parse().ok());
        let name = turn
            .and_then(|turn| turn.action.or_else(|| Some(Square::new(turn.row?, turn.col?)?.to_string())));
        let text = name.map_or_else(|| scalar(item), Into::into);
        match (whole_mark(&text), player) {
            (Some(Mark::Move(action)), Some(player)) => draft.push(Mark::MoveBy(player, action), None),
            (Some(mark), _) => draft.push(mark, None),
            (None, _) => draft.fail(Reason::NotAMove(quote(&text)), None),
        }
    }
    Ok(())
}
