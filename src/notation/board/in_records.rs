//! Positions as game records hold them: at the front of a line, or in a tag.

use super::{cells, side};
use crate::rules::{Color, Position};

/// Reads a position from the front of a game record's line, where moves may follow, and returns those too.
pub fn split_position(text: &str) -> Option<(Position, &str)> {
    let marks = text.char_indices().filter(|&(_, mark)| !is_gap(mark));
    let (at, last) = marks.take_while(|&(_, mark)| cells::cell(mark).is_some()).nth(63)?;
    let (run, rest) = text.split_at(at + last.len_utf8());
    let board = cells::read_run(run.chars().filter(|&mark| !is_gap(mark))).ok()?;
    let (to_move, rest) = side::split_leading(rest.trim_start_matches(is_gap))?;
    // A second side means that the first was a 65th cell.
    let second = side::split_leading(rest.trim_start_matches(is_gap));
    second
        .is_none_or(|(_, after)| after.starts_with(|next| !is_gap(next)))
        .then_some((Position { board, to_move }, rest))
}

/// The value of a record's tag that holds a position and nothing else.
pub fn whole_position(text: &str) -> Option<Position> {
    let whole = split_position(text).filter(|(_, rest)| rest.chars().all(is_gap));
    whole.map(|(position, _)| position).or_else(|| text.parse().ok())
}

/// Whether `text` starts with what can only be meant as a board, even if cells are missing or wrong.
pub fn resembles_board(text: &str) -> bool {
    const SAMPLE: usize = 48;
    let sample = text.chars().filter(|&mark| !is_gap(mark)).take(SAMPLE);
    let count = |wanted| sample.clone().filter(|&mark| cells::cell(mark) == Some(wanted)).count();
    let (black, white) = (count(Some(Color::Black)), count(Some(Color::White)));
    black > 0 && white > 0 && black + white + count(None) >= SAMPLE - 2
}

/// In a record, a position may also be spread over the columns of a spreadsheet.
fn is_gap(character: char) -> bool {
    cells::is_separator(character) || matches!(character, ';' | '"')
}
