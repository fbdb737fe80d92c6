//! GGF: `(;GM[Othello]...BO[8 cells side]B[d3/evaluation/time]W[c5]...;)`.

use super::properties::{self, Dialect, Property, find_game, is_tag_name, letter, names_othello};
use crate::{
    notation::{
        board::whole_position,
        records::{
            draft::{Draft, Mark},
            error::Reason,
            movetext::whole_move,
            record::Record,
            scanner::Scanner,
            syntax::{Drafts, Syntax},
            tags::{self, Naming},
        },
        text::quote,
        watch::Watch,
    },
    rules::{Color, Game, Move, Position, Status},
};

pub const SYNTAX: Syntax = Syntax::Text { recognises, read: drafts, write: Some(write) };

/// GGF names its game and has a board; SGF numbers its game.
fn recognises(text: &str) -> bool {
    let game = &text.as_bytes()[find_game(text).unwrap_or(text.len())..];
    let verdict = game.windows(4).find_map(|window| match window.split_at(3) {
        (name, [first]) if name.eq_ignore_ascii_case(b"GM[") => Some(first.is_ascii_alphabetic()),
        (name, _) => name.eq_ignore_ascii_case(b"BO[").then_some(true),
    });
    verdict.unwrap_or(false)
}

fn drafts(text: &str, watch: Watch) -> Drafts<'_> {
    properties::drafts(Scanner::new(text, watch), Dialect::Ggf, || {
        |draft, property| read(draft, &property).unwrap_or_else(|reason| draft.fail(reason, property.line))
    })
}

fn read(draft: &mut Draft, property: &Property<'_>) -> Result<(), Reason> {
    let &Property { name, value, line, .. } = property;
    let has_moves = !draft.entries.is_empty();
    match name {
        _ if property.is_further_value => return Err(Reason::not_a_property("", value)),
        "B" | "W" => {
            let player = if name == "B" { Color::Black } else { Color::White };
            let action = action(value).ok_or_else(|| Reason::NotAMove(quote(value)))?;
            draft.push(Mark::MoveBy(player, action), line);
        }
        "BO" if has_moves => return Err(Reason::LateSetup),
        "BO" => draft.start = board(value)?,
        "GM" if !names_othello(value) => return Err(Reason::OtherGame(quote(value))),
        "TY" => {
            check_type(value)?;
            draft.tag(name, value, line);
        }
        _ if (has_moves || name.len() == 1) && name != "C" && action(value).is_some() => {
            return Err(Reason::not_a_property(name, value));
        }
        _ => draft.tag(name, value, line),
    }
    Ok(())
}

/// The type has letters around the size, as in `s8r18`. Some programs leave the size as 0.
fn check_type(value: &str) -> Result<(), Reason> {
    match value.trim_start_matches(|character: char| !character.is_ascii_digit()) {
        _ if value.contains('a') => Err(Reason::AntiOthello),
        sized if sized.starts_with('0') => Ok(()),
        sized => check_size(sized).map(drop),
    }
}

fn action(value: &str) -> Option<Move> {
    whole_move(value.split_once('/').map_or(value, |(action, _)| action))
}

fn board(value: &str) -> Result<Position, Reason> {
    whole_position(check_size(value.trim_start())?).ok_or_else(|| Reason::NotAPosition(quote(value)))
}

/// The text after a leading board size, which must be 8 if it is there.
fn check_size(text: &str) -> Result<&str, Reason> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    match &text[..text.len() - rest.len()] {
        "" | "8" => Ok(rest),
        size => Err(Reason::BoardSize(quote(size))),
    }
}

pub fn write(record: &Record, _: Option<&Game>) -> String {
    let (game, mut tags) = (&record.game, tags::renamed(&record.tags, Naming::Ggf));
    tags.retain(|&(name, value)| match name {
        "TY" => check_type(value).is_ok(),
        // SGF's, as in `B+2`, would be taken for 0.
        "RE" => !value.starts_with(char::is_alphabetic),
        _ => is_tag_name(name),
    });
    let comment = comment(record);
    if let Some(comment) = &comment {
        tags.retain(|tag| tag.0 != "CO");
        tags.push(("CO", comment));
    }
    let lacks = |name| tags.iter().all(|tag| tag.0 != name);
    let mut text = String::from("(;GM[Othello]");
    for (name, value) in &tags {
        text += &format!("{name}[{}]", tags::on_one_line(value).replace('[', "(").replace(']', ")"));
    }
    if lacks("RE") && game.position().status() == Status::GameOver {
        text += &format!("RE[{:+}.00]", game.position().score_for(Color::Black));
    }
    if lacks("TY") {
        text += "TY[8]";
    }
    text += &format!("BO[8 {}]", game.start().to_string().replace('X', "*"));
    for (place, turn) in game.turns().iter().enumerate() {
        let action = turn.action.square().map_or("PA".into(), |square| square.name().to_uppercase());
        let score = record.note(place).map(|note| format!("/{}.00", note.score)).unwrap_or_default();
        text += &format!("{}[{action}{score}]", letter(turn.player));
    }
    text + ";)\n"
}

/// A move has no room for words, so they go in the game's comment, in place of any earlier review's.
fn comment(record: &Record) -> Option<String> {
    const HEADING: &str = "Review of turn ";
    let notes = record.notes.iter().zip(1..).filter_map(|(note, turn)| Some((note.as_ref()?, turn)));
    let remarks: Vec<_> = notes
        .filter(|(note, _)| !note.remark.is_empty())
        .map(|(note, turn)| format!("{HEADING}{turn}: {}.", note.text()))
        .collect();
    let own = record.tag("CO").and_then(|comment| comment.split(HEADING).next()).unwrap_or_default();
    let comment = format!("{} {}", own.trim_end(), remarks.join(" "));
    (!record.notes.is_empty() && (!remarks.is_empty() || record.tag("CO").is_some()))
        .then(|| comment.trim().into())
}
