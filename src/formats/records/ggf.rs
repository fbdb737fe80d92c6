//! GGF: `(;GM[Othello]...BO[8 cells side]B[d3/evaluation/time]W[c5]...;)`.

use super::{
    error::Reason,
    movetext::whole_move,
    properties::{self, Dialect, Property, names_othello},
    record::{Mark, Record},
    scanner::Scanner,
    start,
};
use crate::{
    formats::{text::quote, watch::Watch},
    rules::{Color, Move, Position},
};

pub fn records<'a>(text: &'a str, watch: &'a Watch) -> impl Iterator<Item = Record> {
    properties::records(Scanner::new(text, watch), Dialect::Ggf, || {
        |record, property| read(record, &property).unwrap_or_else(|reason| record.fail(reason, property.line))
    })
}

fn read(record: &mut Record, property: &Property<'_>) -> Result<(), Reason> {
    let &Property { name, value, line, .. } = property;
    let has_moves = !record.entries.is_empty();
    match name {
        _ if property.is_further_value => return Err(Reason::not_a_property("", value)),
        "B" | "W" => {
            let player = if name == "B" { Color::Black } else { Color::White };
            let action = action(value).ok_or_else(|| Reason::NotAMove(quote(value)))?;
            record.push(Mark::MoveBy(player, action), line);
        }
        "BO" if has_moves => return Err(Reason::LateSetup),
        "BO" => record.start = board(value)?,
        "GM" if !names_othello(value) => return Err(Reason::OtherGame(quote(value))),
        "TY" if value.contains('a') => return Err(Reason::AntiOthello),
        // The type has letters around the size, as in `s8r18`.
        "TY" => {
            check_size(value.trim_start_matches(|character: char| !character.is_ascii_digit()))?;
            record.tag(name, value, line);
        }
        _ if (has_moves || name.len() == 1) && name != "C" && action(value).is_some() => {
            return Err(Reason::not_a_property(name, value));
        }
        _ => record.tag(name, value, line),
    }
    Ok(())
}

fn action(value: &str) -> Option<Move> {
    whole_move(value.split_once('/').map_or(value, |(action, _)| action))
}

fn board(value: &str) -> Result<Position, Reason> {
    start::position(check_size(value.trim_start())?).ok_or_else(|| Reason::NotAPosition(quote(value)))
}

/// The text after a leading board size, which must be 8 if it is there.
fn check_size(text: &str) -> Result<&str, Reason> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    match &text[..text.len() - rest.len()] {
        "" | "8" => Ok(rest),
        size => Err(Reason::BoardSize(quote(size))),
    }
}
