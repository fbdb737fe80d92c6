//! Othello Quest JSON: `{"players": [...], "position": {"moves": [{"m": "f5"}, {"s": "LOSE:RESIGN"}]}}`,
//! alone, in a list, one a line, or in the `args` of a server message.
//!
//! Lists stay raw text and are walked an element at a time, so that a huge one takes no memory.

use std::{borrow::Cow, iter};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    error::Reason,
    movetext::{Token, Tokens, whole_move},
    properties::names_othello,
    record::{Mark, Record},
    scanner::Scanner,
    start,
};
use crate::formats::{
    text::{is_blank, quote},
    watch::Watch,
};

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow, alias = "games")]
    args: &'a RawValue,
}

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

pub fn records<'a>(text: &'a str, watch: &'a Watch) -> impl Iterator<Item = Record> {
    values(text, watch).flat_map(|value| {
        let (games, broken) = match value {
            Ok(json) => (object(json).map_or(json, |message: Message| message.args.get()), None),
            Err((reason, line)) => ("", Some(Record::failed(reason, line))),
        };
        let record = |json| read(json, watch).unwrap_or_else(|reason| Record::failed(reason, None));
        values(games, watch).flatten().map(record).chain(broken)
    })
}

fn read(json: &str, watch: &Watch) -> Result<Record, Reason> {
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

    let mut record = Record::new();
    let mut players = values(game.players.map_or("", RawValue::get), watch).flatten();
    let [black, white]: [Player; 2] = [(); 2].map(|()| players.next().and_then(object).unwrap_or_default());
    for (name, value) in [
        ("Id", game.id),
        ("Date", game.created),
        ("Black", black.name),
        ("White", white.name),
        ("BlackRating", black.rating),
        ("WhiteRating", white.rating),
    ] {
        value.into_iter().for_each(|value| record.tag(name, scalar(value), None));
    }
    read_start(&mut record, &start_pos.unwrap_or_default())?;
    for event in values(moves.get(), watch).flatten() {
        read_event(&mut record, event);
        if record.fault.as_ref().is_some_and(|fault| !fault.is_doubt) {
            break;
        }
    }
    Ok(record)
}

/// A position, or the opening moves that the players were dealt.
fn read_start(record: &mut Record, text: &str) -> Result<(), Reason> {
    if let Some(position) = start::position(text) {
        record.start = position;
        return Ok(());
    }
    let mut tokens = Tokens::new(text.trim());
    for token in tokens.by_ref() {
        match token {
            Token::Mark(mark @ Mark::Move(action)) if action.square().is_some() => record.push(mark, None),
            _ => return Err(Reason::NotAPosition(quote(text))),
        }
    }
    if tokens.unread().is_empty() { Ok(()) } else { Err(Reason::NotAPosition(quote(text))) }
}

fn read_event(record: &mut Record, json: &str) {
    let Some(Event { action, status }) = object(json) else {
        return record.fail(Reason::NotAMove(quote(json)), None);
    };
    match action.filter(|action| !action.is_empty()) {
        Some(text) => match whole_move(&text) {
            Some(action) => record.push(Mark::Move(action), None),
            None => record.fail(Reason::NotAMove(quote(&text)), None),
        },
        None if status.is_none() => record.doubt(Reason::NotAMove(quote(json)), None),
        None => {}
    }
    if let Some(status) = status {
        record.tag("Termination", status, None);
    }
}

/// A string is turned away first, because serde's error would hold all of it, at up to six times its size.
fn object<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    if json.starts_with('"') { None } else { serde_json::from_str(json).ok() }
}

/// A string's content, or any other value as it is written.
fn scalar(value: &RawValue) -> Cow<'_, str> {
    serde_json::from_str(value.get()).unwrap_or(Cow::Borrowed(value.get()))
}

/// The elements of a list, or values that simply follow each other. An error comes with its line.
fn values<'a>(text: &'a str, watch: &'a Watch) -> impl Iterator<Item = Result<&'a str, (Reason, usize)>> {
    let mut scanner = Scanner::new(text, watch);
    let mut is_in_list = false;
    iter::from_fn(move || {
        loop {
            match scanner.skip_blanks() {
                Some('[') if !is_in_list => is_in_list = true,
                Some(']') => is_in_list = false,
                Some(',') => {}
                Some(_) => return Some(take_value(&mut scanner).inspect_err(|_| is_in_list = false)),
                None if std::mem::take(&mut is_in_list) => {
                    return Some(Err((Reason::Unclosed("the list that \"[\" opens"), scanner.line())));
                }
                None => return None,
            }
            scanner.take(1);
        }
    })
}

/// After broken JSON, reading resumes at the next line that starts an object.
fn take_value<'a>(scanner: &mut Scanner<'a>) -> Result<&'a str, (Reason, usize)> {
    let mut json = serde_json::Deserializer::from_str(scanner.rest());
    let error = match <&RawValue>::deserialize(&mut json) {
        Ok(value) => return Ok(scanner.take(value.get().len())),
        Err(error) => error,
    };
    let line = scanner.line() + error.line().saturating_sub(1);
    let failed_lines: usize =
        scanner.rest().split_inclusive('\n').take(error.line().saturating_sub(1).max(1)).map(str::len).sum();
    scanner.take(failed_lines);
    while !scanner.rest().is_empty() && !scanner.rest().starts_with('{') {
        scanner.take_line();
        scanner.take_while(|character| is_blank(character) && !matches!(character, ' ' | '\t'));
    }
    Err((Reason::BrokenJson(error.column()), line))
}
