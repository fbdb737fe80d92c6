//! The member `review` of a game: a reply of `/v1/review`, whose turns become the game's notes.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{items, members, object, scalar};
use crate::{
    notation::{
        lexer::whole_move,
        records::{
            error::Reason,
            limits::MOST_ENTRIES,
            note::{Critique, NotedMove},
        },
        text::quote,
    },
    rules::Move,
};

/// Its lists stay text, since only their first items are needed.
#[derive(Deserialize)]
struct Turn<'a> {
    r#move: String,
    score: i32,
    best_score: i32,
    judgement: String,
    #[serde(borrow)]
    line: &'a RawValue,
    reasons: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Why {
    text: String,
}

/// The list `turns` of a `review`.
pub fn turns_in(review: &str) -> Option<&str> {
    let turns = members(review).find(|member| member.name == "turns")?;
    Some(turns.json).filter(|json| json.starts_with('['))
}

pub fn read(review: &str) -> Result<Vec<NotedMove>, Reason> {
    let turns = items(turns_in(review).ok_or(Reason::NotAReview)?);
    if turns.clone().nth(MOST_ENTRIES).is_some() {
        return Err(Reason::TooLong);
    }
    let read_turn =
        |(index, json)| noted_move(json).ok_or_else(|| Reason::NotAReviewedTurn(index, quote(json)));
    turns.enumerate().map(read_turn).collect()
}

fn noted_move(json: &str) -> Option<NotedMove> {
    let Turn { r#move, score, best_score, judgement, line, reasons } = object(json)?;
    let line = items(line.get()).take(Critique::NOTED_MOVES).map(|name| whole_move(&scalar(name)));
    let line = line.collect::<Option<Vec<Move>>>()?;
    let reason = match reasons.and_then(|reasons| items(reasons.get()).next()) {
        Some(first) => Some(object::<Why>(first)?.text),
        None => None,
    };
    if !(-64..=best_score).contains(&score) || best_score > 64 || line.is_empty() {
        return None;
    }
    let critique =
        Critique { score, best_score, judgement: &judgement, line: &line, reason: reason.as_deref() };
    Some(NotedMove { action: whole_move(&r#move)?, note: critique.into() })
}
