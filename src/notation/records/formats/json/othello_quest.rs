//! Othello Quest JSON: `{"players": [...], "position": {"moves": [{"m": "f5"}, {"s": "LOSE:RESIGN"}]}}`.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    game::leave,
    shapes::Found,
    values::{items, object, scalar},
};
use crate::{
    notation::{
        board::whole_position,
        lexer::{Mark, whole_move},
        records::{
            draft::Draft, error::Reason, formats::properties::names_othello, limits::MOST_ENTRIES,
            tags::TERMINATION,
        },
        text::quote,
    },
    rules::SquareSet,
};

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

pub fn recognises(text: &str) -> bool {
    let holds_moves = |after: &str| {
        let object =
            after.trim_start().strip_prefix(':').and_then(|value| value.trim_start().strip_prefix('{'));
        object.and_then(|inside| inside.split('}').next()).is_some_and(|start| start.contains("\"moves\""))
    };
    text.split("\"position\"").skip(1).any(holds_moves)
}

pub fn read(Found { json, members, .. }: Found<'_>) -> Result<Draft, Reason> {
    let not_a_game = || Reason::NotAQuestGame(quote(json));
    let member =
        |name: &str| Some(members.iter().find(|member| member.name == name && member.json != "null")?.json);
    let QuestPosition { moves, start_pos, size } =
        member("position").and_then(object).ok_or_else(not_a_game)?;
    if let Some(kind) = member("gtype").map(scalar).filter(|kind| !names_othello(kind)) {
        return Err(Reason::OtherGame(quote(&kind)));
    }
    if let Some(size) = size.map(|size| scalar(size.get())).filter(|size| size != "8") {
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
        None => draft.push_moves(&start),
    }
    if draft.fault.is_some() || draft.entries.iter().any(|entry| entry.mark.square().is_none()) {
        return Err(Reason::NotAPosition(quote(&start)));
    }
    let mut players = items(member("players").unwrap_or_default());
    let black: Player = players.next().and_then(object).unwrap_or_default();
    let white: Player = players.next().and_then(object).unwrap_or_default();
    for (name, value) in [
        ("Id", member("id")),
        ("Date", member("created")),
        ("Black", black.name.map(RawValue::get)),
        ("White", white.name.map(RawValue::get)),
        ("BlackRating", black.rating.map(RawValue::get)),
        ("WhiteRating", white.rating.map(RawValue::get)),
    ] {
        value.into_iter().for_each(|value| draft.tag(name, scalar(value), None));
    }
    let others = members.iter().filter(|member| !["position", "players"].contains(&&*member.name));
    others.for_each(|member| leave(&mut draft, member));
    for (count, event) in items(moves.get()).enumerate() {
        if count == MOST_ENTRIES {
            return Err(Reason::TooLong);
        }
        read_event(&mut draft, event);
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
        None if status.is_none() => draft.doubt(SquareSet::ALL, Reason::NotAMove(quote(json)), None),
        None => {}
    }
    if let Some(status) = status {
        draft.tag(TERMINATION, status, None);
    }
}
