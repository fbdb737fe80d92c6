//! OBF files: one position a line, as 64 cells and a side, perhaps with a score or notes after them.

use super::{
    board::{BoardError, read_position},
    judge::Case,
    text::{Line, is_blank, lines, without_notes},
};
use crate::rules::Color;

pub fn position_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.text.starts_with(['%', '#']))
}

/// `to_move` is for the lines that name no side. An error comes with the number of its line.
pub fn read(text: &str, to_move: Option<Color>) -> Result<Vec<Case>, (usize, BoardError)> {
    let read_line = |Line { number: line_number, text }| match read_position(without_score(text), to_move) {
        Ok(position) => Ok(Case { position, line_number }),
        Err(error) => Err((line_number, error)),
    };
    position_lines(text).map(read_line).collect()
}

pub fn without_score(line: &str) -> &str {
    let is_gap = |character| is_blank(character) || character == ',';
    let line = without_notes(line).trim_end_matches(is_gap);
    let scored = line.rsplit_once(is_gap).filter(|(_, last)| last.len() < 24 && last.parse::<f64>().is_ok());
    scored.map_or(line, |(before, _)| before.trim_end_matches(is_gap))
}
