//! Boards among other things: in a line of a list or a record, or in a tag.

use super::{
    cells::{cell, is_separator, marks, read_run, split_plain},
    side,
};
use crate::{
    notation::text::offset_in,
    rules::{Board, Color, Position},
};

/// So many cells in a row can only be meant as a board.
const SURE_CELLS: usize = 48;

/// Where a board starts in a line, even if it has a slip in it.
pub fn find_board(line: &str) -> Option<usize> {
    if line.len() < SURE_CELLS {
        return None;
    } else if split_plain(line)
        .is_some_and(|(board, rest)| has_both_colors(board) && rest.starts_with(is_gap))
    {
        return Some(0);
    }
    let words = line.split(|next| is_gap(next) || ":=".contains(next));
    let place_of = |word: &str| offset_in(line, word);
    let is_solid = |word: &&str| word.len() >= SURE_CELLS && resembles_board(word);
    // A row of 65 stars is not a board full of black discs.
    let is_at_start = || resembles_board(line) || split_position(line).is_some() && !line.starts_with("****");
    let is_first_row = |word: &&str| word.len() == 8 && resembles_board(&line[place_of(word)..]);
    let solid = words.clone().find(is_solid).map(place_of);
    solid.or_else(|| words.clone().find(is_first_row).map(place_of)).or_else(|| is_at_start().then_some(0))
}

fn has_both_colors(board: Board) -> bool {
    !board.discs(Color::Black).is_empty() && !board.discs(Color::White).is_empty()
}

/// Reads a position from the front of `text`, and gives what follows it too.
pub fn split_position(text: &str) -> Option<(Position, &str)> {
    let (board, rest) = split_plain(text).or_else(|| split_spaced(text))?;
    let run = &text[..text.len() - rest.len()];
    let is_set_apart = rest.starts_with(is_gap) && (run.len() == 64 || !run.contains(is_gap));
    let (to_move, rest) = split_side(rest, run)?;
    // A second side means that the first was a 65th cell.
    let has_second = split_side(rest, run).is_some_and(|(_, after)| after.chars().next().is_none_or(is_gap));
    (is_set_apart || !has_second).then_some((Position { board, to_move }, rest))
}

fn split_spaced(text: &str) -> Option<(Board, &str)> {
    let marks = text.char_indices().filter(|&(_, mark)| !is_gap(mark));
    let (at, last) = marks.take_while(|&(_, mark)| cell(mark).is_some()).nth(63)?;
    let (run, rest) = text.split_at(at + last.len_utf8());
    Some((read_run(run.chars().filter(|&mark| !is_gap(mark))).ok()?, rest))
}

/// The side that follows these `cells`. It is not the first letter of a word, nor a `#` that starts a comment.
fn split_side<'a>(text: &'a str, cells: &str) -> Option<(Color, &'a str)> {
    let text = text.trim_start_matches(is_gap);
    let (side, rest) = side::split_leading(text)?;
    let is_in_word = rest.chars().take(2).filter(|next| next.is_alphabetic()).count() == 2;
    let is_foreign = ['#', '@'].iter().any(|&sign| text.starts_with(sign) && !cells.contains(sign));
    (!is_in_word && !is_foreign).then_some((side, rest))
}

/// The value of a record's tag that holds a position and nothing else.
pub fn whole_position(text: &str) -> Option<Position> {
    let whole = split_position(text).filter(|(_, rest)| rest.chars().all(is_gap));
    whole.map(|(position, _)| position).or_else(|| text.parse().ok())
}

/// Whether `text` starts with what can only be meant as a board, even if cells are missing or wrong.
pub fn resembles_board(text: &str) -> bool {
    let sample = text.chars().filter(|&mark| !is_gap(mark)).take(SURE_CELLS).map(cell);
    let has_disc = |color| sample.clone().any(|cell| cell == Some(Some(color)));
    sample.clone().filter(Option::is_none).nth(2).is_none()
        && sample.clone().flatten().count() >= SURE_CELLS - 2
        && has_disc(Color::Black)
        && has_disc(Color::White)
}

/// Whether the `#` that a line starts with is the first cell of a row or a board, and not a mark before those.
pub fn starts_with_disc(line: &str) -> bool {
    let is_own_cell = |mark| mark == '#' || cell(mark).is_some_and(|disc| disc != Some(Color::Black));
    let is_row = marks(line).take(9).count() == 8 && marks(line).all(is_own_cell);
    let first_word = line.split(is_gap).next().unwrap_or(line);
    let is_board = matches!(first_word.len(), 8 | SURE_CELLS..=64) && resembles_board(line);
    is_row || is_board && first_word.chars().all(is_own_cell)
}

/// In a record, a position may also be spread over the columns of a spreadsheet.
fn is_gap(character: char) -> bool {
    is_separator(character) || matches!(character, ';' | '"')
}
