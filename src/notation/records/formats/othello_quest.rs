//! Othello Quest JSON: `{"players": [...], "position": {"moves": [{"m": "f5"}, {"s": "LOSE:RESIGN"}]}}`.

use arrayvec::ArrayVec;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    json_lists::{drafts, is_json, object, parse, scalar},
    properties::names_othello,
};
use crate::notation::{
    board::whole_position,
    records::{
        draft::{Draft, MOST_ENTRIES, Mark},
        error::Reason,
        movetext::{push_moves, whole_move},
        syntax::Syntax,
    },
    text::quote,
};

pub const SYNTAX: Syntax =
    Syntax::Text { recognises, read: |text, watch| drafts(text, watch, read), write: None };

#[derive(Deserialize)]
struct QuestGame<'a> {
    #[serde(borrow)]
    position: &'a RawValue,
    players: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    created: Option<&'a RawValue>,
    gtype: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct QuestPosition<'a> {
    #[serde(borrow)]
    moves: &'a RawValue,
    start_pos: Option<String>,
    size: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Event {
    #[serde(rename = "m")]
    action: Option<String>,
    #[serde(rename = "s")]
    status: Option<String>,
}

#[derive(Default, Deserialize)]
struct Player<'a> {
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    #[serde(rename = "oldR")]
    rating: Option<&'a RawValue>,
}

fn recognises(text: &str) -> bool {
    let holds_moves = |after: &str| {
        let object =
            after.trim_start().strip_prefix(':').and_then(|value| value.trim_start().strip_prefix('{'));
        object.and_then(|inside| inside.split('}').next()).is_some_and(|start| start.contains("\"moves\""))
    };
    is_json(text) && text.split("\"position\"").skip(1).any(holds_moves)
}

fn read(json: &str) -> Result<Draft, Reason> {
    let not_a_game = || Reason::NotAQuestGame(quote(json));
    let game: QuestGame = object(json).ok_or_else(not_a_game)?;
    let QuestPosition { moves, start_pos, size } = object(game.position.get()).ok_or_else(not_a_game)?;
    if let Some(kind) = game.gtype.filter(|kind| !names_othello(kind)) {
        return Err(Reason::OtherGame(quote(&kind)));
    }
    if let Some(size) = size.map(scalar).filter(|size| size != "8") {
        return Err(Reason::BoardSize(quote(&size)));
    }
    if !moves.get().starts_with('[') {
        return Err(not_a_game());
    }

    let mut draft = Draft::default();
    // This is a position, or the opening moves that the players were dealt.
    let start = start_pos.unwrap_or_default();
    match whole_position(&start) {
        Some(position) => draft.start = position,
        None => push_moves(&mut draft, &start),
    }
    if draft.fault.is_some() || draft.entries.iter().any(|entry| entry.mark.square().is_none()) {
        return Err(Reason::NotAPosition(quote(&start)));
    }
    let players = game.players.and_then(|players| parse::<ArrayVec<&RawValue, 8>>(players.get()));
    let mut players = players.into_iter().flatten().map(RawValue::get);
    let [black, white]: [Player; 2] = [(); 2].map(|()| players.next().and_then(object).unwrap_or_default());
    for (name, value) in [
        ("Id", game.id),
        ("Date", game.created),
        ("Black", black.name),
        ("White", white.name),
        ("BlackRating", black.rating),
        ("WhiteRating", white.rating),
    ] {
        value.into_iter().for_each(|value| draft.tag(name, scalar(value), None));
    }
    for event in parse::<ArrayVec<&RawValue, MOST_ENTRIES>>(moves.get()).ok_or(Reason::TooLong)? {
        read_event(&mut draft, event.get());
    }
    Ok(draft)
}

fn read_event(draft: &mut Draft, json: &str) {
    let Some(Event { action, status }) = object(json) else {
        return draft.fail(Reason::NotAMove(quote(json)), None);
    };
    match action.filter(|action| !action.is_empty()) {
        Some(text) => match whole_move(&text) {
            Some(action) => draft.push(Mark::Move(action), None),
            None => draft.fail(Reason::NotAMove(quote(&text)), None),
        },
        None if status.is_none() => draft.doubt(Reason::NotAMove(quote(json)), None),
        None => {}
    }
    if let Some(status) = status {
        draft.tag("Termination", status, None);
    }
}
