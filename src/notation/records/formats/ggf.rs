//! GGF: `(;GM[Othello]...BO[8 cells side]B[d3/evaluation/time]W[c5]...;)`.

use super::properties::{Dialect, Property, Reader, add_comment, find_game, letter, names_othello};
use crate::{
    notation::{
        board::whole_position,
        lexer::{Mark, whole_move},
        records::{
            draft::Draft,
            error::Reason,
            record::Record,
            spelling::translated,
            tags::{self, Naming},
        },
        text::quote,
    },
    rules::{Color, Move, Position},
};

/// GGF names its game and has a board; SGF numbers its game.
pub fn recognises(text: &str) -> bool {
    let game = &text.as_bytes()[find_game(text).unwrap_or(text.len())..];
    let verdict = game.windows(4).find_map(|window| match window.split_at(3) {
        (name, [first]) if name.eq_ignore_ascii_case(b"GM[") => Some(first.is_ascii_alphabetic()),
        (name, _) => name.eq_ignore_ascii_case(b"BO[").then_some(true),
    });
    verdict.unwrap_or(false)
}

#[derive(Default)]
pub struct Ggf;

impl Reader for Ggf {
    const DIALECT: Dialect = Dialect::Ggf;

    fn read(&mut self, draft: &mut Draft, property: &Property<'_>) -> Result<(), Reason> {
        let &Property { name, value, line, .. } = property;
        let has_moves = !draft.entries.is_empty();
        match name {
            _ if property.is_further_value => return Err(Reason::not_a_property("", value)),
            "B" | "W" => {
                let player = if name == "B" { Color::Black } else { Color::White };
                let action = action(value).ok_or_else(|| Reason::NotAMove(quote(value)))?;
                draft.push(Mark::MoveBy(player, action), line);
                draft.unread.extend(value.contains('/').then_some("evaluations and times of moves"));
            }
            "BO" if has_moves => return Err(Reason::LateSetup),
            "BO" => draft.start = board(value)?,
            "GM" if value == "2" => return Err(Reason::OtherFormat(quote("GM[2]"))),
            "GM" if !names_othello(value) => return Err(Reason::OtherGame(quote(value))),
            "CO" => add_comment(draft, name, value, line),
            "TY" => {
                check_type(value)?;
                draft.is_formal = true;
                draft.tag(name, value, line);
            }
            _ if (has_moves || name.len() == 1) && name != "C" && action(value).is_some() => {
                return Err(Reason::not_a_property(name, value));
            }
            _ => draft.tag(name, value, line),
        }
        Ok(())
    }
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

pub fn write(record: &Record) -> String {
    let game = &record.game;
    let tags = translated(record, Naming::Ggf);
    let (own, others): (Vec<_>, Vec<_>) = tags.iter().partition(|(name, value)| is_own(name, value));
    let mut text = String::from("(;GM[Othello]");
    let mut add =
        |name: &str, value: &str| text += &format!("{name}[{}]", value.replace('[', "(").replace(']', ")"));
    own.iter().for_each(|(name, value)| add(name, &tags::on_one_line(value)));
    // Edax has room for 1,000 bytes in a value, so each part of the comment has its own.
    for tag in others {
        match &*tag.0 {
            "CO" => tag.1.lines().for_each(|line| add("CO", line)),
            _ => add("CO", &tags::as_comment(tag)),
        }
    }
    // A move has no room for words.
    let notes = record.notes.iter().zip(1..).filter_map(|(note, turn)| Some((note.as_ref()?, turn)));
    for (note, turn) in notes.filter(|(note, _)| !note.remark.is_empty()) {
        let remark = format!("Review of turn {turn}: {}.", note.text().trim_end_matches('.'));
        if record.tag("CO").is_none_or(|earlier| !earlier.contains(&remark)) {
            add("CO", &remark);
        }
    }
    if own.iter().all(|tag| tag.0 != "TY") {
        add("TY", "8");
    }
    add("BO", &format!("8 {}", game.start().to_string().replace('X', "*")));
    for (place, turn) in game.turns().iter().enumerate() {
        let action = turn.action.square().map_or("PA".into(), |square| square.name().to_uppercase());
        let score = record.note(place).map(|note| format!("/{}.00", note.score)).unwrap_or_default();
        text += &format!("{}[{action}{score}]", letter(turn.player));
    }
    text + ";)\n"
}

/// Whether NBoard takes this tag. It throws on a name that GGF lacks, on a value of the wrong form, and on any
/// komi.
fn is_own(name: &str, value: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_time = |time: &str| time.split(':').count() <= 3 && time.split(':').all(is_digits);
    match name {
        "PC" | "DT" | "PB" | "PW" | "RE" => true,
        "RB" | "RW" => value.splitn(2, '.').all(is_digits),
        "TI" | "TB" | "TW" => match value.split('/').collect::<Vec<_>>()[..] {
            [main, "", grace] => is_time(main) && is_time(grace),
            ref times => times.len() <= 3 && times.iter().all(|time| is_time(time)),
        },
        "TY" => {
            let (kind, discs) = value.split_once('r').unwrap_or((value, "0"));
            ["8", "s8", "8s", "8b", "8w"].contains(&kind) && is_digits(discs) && discs.len() <= 2
        }
        _ => false,
    }
}
