//! Any JSON with a game or a position: `{"moves": ["f5", "d6"]}`, `{"board": ...}`, a list, a string, or a study.

use super::{
    review,
    shapes::{
        Found, Turn, board_text, games_in, is_list_of_rows, moves_among, moves_text, named_among, only_board,
        study_among,
    },
    values::{Member, is_nested, items, members, scalar},
};
use crate::{
    notation::{
        board::{BoardError, read_position},
        lexer::{Mark, has_square, whole_mark},
        records::{
            commentary::{Aside, Step},
            draft::Draft,
            error::Reason,
            formats::transcript,
            keys::{self, may_quote_moves},
            limits::MOST_COMMENTARY_BYTES,
            tags::start_in,
        },
        text::quote,
    },
    rules::{Color, Position},
};

/// What a reply works out from a study, and so is no tag of it.
const DERIVED: &[&str] = &["transcript", "opening", "preset"];
/// Beside one of these, the others are an engine's lines from a position, and nobody played them.
const ANSWERS: &[&str] = &["solution", "bestmove"];
const LINES: &[&str] = &["line", "ranking"];

/// `side` is for a board that names none.
pub fn read(Found { json, members, title }: Found<'_>, side: Option<Color>) -> Result<Draft, Reason> {
    let mut draft = Draft::default();
    match json.as_bytes()[0] {
        _ if json.len() > MOST_COMMENTARY_BYTES => return Err(Reason::TooLong),
        b'"' => draft = transcript::one_game(&scalar(json), None),
        b'[' if is_list_of_rows(json) => draft.start = read_position(&board_text(json), side)?,
        b'[' => add_turns(&mut draft, json),
        _ => add_object(&mut draft, json, members, side)?,
    }
    if let Some(title) = title.filter(|_| !draft.has_tag("Title")) {
        draft.tag("Title", title, None);
    }
    Ok(draft)
}

fn add_object(
    draft: &mut Draft,
    json: &str,
    mut others: Vec<Member<'_>>,
    side: Option<Color>,
) -> Result<(), Reason> {
    let is_study = study_among(&others).is_some();
    let moves = moves_among(&others).map(|at| others.remove(at).json);
    let mut start = take_start(&mut others, moves.is_none(), side)?;
    if moves.is_none() && start.is_none() {
        return Err(Reason::NotAJsonGame(quote(json)));
    }
    if is_study {
        if let Some(comment) = take(&mut others, &["comment"]) {
            draft.annotate(Aside::Comment(&scalar(comment)), None);
        }
        for derived in others.extract_if(.., |member| DERIVED.contains(&&*member.key)) {
            draft.leave(&derived.name, &scalar(derived.json), None);
        }
    }
    others.retain(|member| !is_about(member));
    // In a State, those are the turns that led to its board.
    if moves.is_none() && others.iter().any(|member| member.key == "legalmoves") {
        others.retain(|member| !(member.key == "played" && is_nested(member.json)));
    }
    if let Some(at) = others.iter().position(|member| is_review(member, is_study)) {
        draft.review = Some(review::read(others.remove(at).json)?);
    }
    if others.iter().any(|member| ANSWERS.contains(&&*member.key)) {
        others.retain(|member| !(LINES.contains(&&*member.key) && is_nested(member.json)));
    }
    if let Some(tags) = take(&mut others, &["tags"]) {
        draft.is_formal = is_study || others.iter().any(|member| member.key == "final");
        members(tags).for_each(|tag| add_other(draft, &tag));
    }
    others.iter().for_each(|member| add_other(draft, member));
    for tag in &draft.tags {
        start = start.or(start_in(&tag.name, &tag.value)?);
    }
    draft.start = start.unwrap_or(Position::START);
    match moves {
        Some(line) if is_study => items(line).for_each(|step| add_step(draft, step)),
        Some(list) if list.starts_with('[') => add_turns(draft, list),
        Some(text) => draft.push_moves(&scalar(text)),
        None => {}
    }
    Ok(())
}

/// Whether it is what a reply works out from a game's tags.
fn is_about(member: &Member<'_>) -> bool {
    member.key == "about" && members(member.json).any(|inner| inner.name == "result_tags")
}

/// Outside a study, it may be something else of that name.
fn is_review(member: &Member<'_>, is_in_study: bool) -> bool {
    member.key == "review"
        && (is_in_study && is_nested(member.json) || review::turns_in(member.json).is_some())
}

/// A string, a number or a boolean is a tag. The games in a list or an object go to the judge.
pub fn add_other(draft: &mut Draft, member: &Member<'_>) {
    if member.json == "null" || draft.fault.is_some() {
    } else if !is_nested(member.json) {
        draft.tag(&member.name, scalar(member.json), None);
    } else {
        leave(draft, member);
    }
}

pub fn leave(draft: &mut Draft, member: &Member<'_>) {
    if has_square(member.json) && !may_quote_moves(&member.name) {
        for game in games_in(member.json, false, 1) {
            let moves = moves_among(&game.members).map_or("", |at| game.members[at].json);
            draft.leave(
                &member.name,
                &moves_text(if game.members.is_empty() { game.json } else { moves }),
                None,
            );
        }
    }
}

fn take<'a>(members: &mut Vec<Member<'a>>, keys: &[&str]) -> Option<&'a str> {
    named_among(members, keys).map(|at| members.remove(at).json)
}

/// A board as the service takes and gives it, alone or in an object with `to_move`. Where there are no moves, it
/// `may_be_unnamed`.
fn take_start(
    others: &mut Vec<Member<'_>>,
    may_be_unnamed: bool,
    side: Option<Color>,
) -> Result<Option<Position>, Reason> {
    let to_move = take(others, &["tomove"]);
    let at = named_among(others, keys::STARTS).or_else(|| may_be_unnamed.then(|| only_board(others))?);
    let Some(board) = at.map(|at| others.remove(at).json).filter(|board| board.len() > 2) else {
        return Ok(None);
    };
    let refusal = || Reason::NotAPosition(quote(&scalar(board)));
    if board.starts_with('{') {
        // One level only, since there is no limit to how deep JSON nests.
        let mut inner = members(board).filter(|member| !member.json.starts_with('{')).take(100).collect();
        return take_start(&mut inner, false, side)?.ok_or_else(refusal).map(Some);
    }
    let text = board_text(board);
    let read = |named: Option<&str>| -> Result<_, Reason> {
        let named = named.map(|named| scalar(named).parse()).transpose().map_err(|_| refusal())?;
        Ok(read_position(&text, named))
    };
    let mut position = read(to_move)?;
    // Beside a board that names its side, `player` may be anyone.
    if position == Err(BoardError::NoSide) {
        position = read(take(others, keys::SIDES))?;
    }
    if position == Err(BoardError::NoSide) {
        position = read_position(&text, side);
    }
    Ok(Some(position?))
}

fn add_turns(draft: &mut Draft, list: &str) {
    for item in items(list) {
        let turn = Turn::read(item);
        let player = turn.as_ref().and_then(|turn| turn.player);
        let name = turn.map_or_else(|| scalar(item), |turn| turn.name.into());
        match (whole_mark(&name), player) {
            _ if draft.fault.is_some() => break,
            (Some(Mark::Move(action)), Some(player)) => draft.push(Mark::MoveBy(player, action), None),
            (Some(mark), _) => draft.push(mark, None),
            (None, _) => draft.fail(Reason::NotAMove(quote(&name)), None),
        }
    }
}

fn add_step(draft: &mut Draft, json: &str) {
    match serde_json::from_str::<Step>(json) {
        Ok(step) => {
            draft.push(Mark::Move(step.action), None);
            add_annotation(draft, &step);
        }
        Err(error) => {
            // Its line and column are those within the step.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = cause.chars().filter(|letter| !letter.is_control()).take(200).collect();
            draft.fail(Reason::NotAStep(cause), None);
        }
    }
}

/// It is told to the draft as PGN would tell it, and so has the same limits and ends in the same shape.
fn add_annotation(draft: &mut Draft, step: &Step) {
    let said = step.annotation();
    said.glyphs.iter().for_each(|&glyph| draft.annotate(Aside::Glyph(glyph), None));
    draft.annotate(Aside::Comment(&said.comment), None);
    for variation in &said.variations {
        draft.annotate(Aside::Open(draft.line_length()), None);
        for step in variation {
            draft.annotate(Aside::Move(step.action), None);
            add_annotation(draft, step);
        }
        draft.annotate(Aside::Close, None);
    }
}
