//! The ways in which records spell a start position.

use std::iter;

use super::scanner::strip_prefix_any_case;
use crate::{
    formats::{board::cell, text::is_blank},
    rules::{Board, Color, Position, SquareSet},
};

/// Reads 64 cells, top row first, and the side to move. Also returns the text after them.
pub fn split_position(text: &str) -> Option<(Position, &str)> {
    let mut characters = text.chars();
    let mut board = Board::EMPTY;
    for square in SquareSet::ALL {
        board.set(square, cell(characters.find(|&character| !is_gap(character))?)?);
    }
    let (to_move, rest) = split_side(characters.as_str())?;
    // A second side means that the first was a 65th cell.
    let is_repeated = split_side(rest).is_some_and(|(_, rest)| rest.chars().next().is_none_or(is_gap));
    (!is_repeated).then_some((Position { board, to_move }, rest))
}

/// Like [`split_position`], for a text that holds nothing else.
pub fn position(text: &str) -> Option<Position> {
    split_position(text).filter(|(_, rest)| rest.chars().all(is_gap)).map(|(position, _)| position)
}

/// Whether `text` starts with what can only be meant as a board, even if cells are missing or wrong.
pub fn resembles_board(text: &str) -> bool {
    const SAMPLE: usize = 48;
    let sample = text.chars().filter(|&character| !is_gap(character)).take(SAMPLE);
    let count = |wanted| sample.clone().filter(|&character| cell(character) == Some(wanted)).count();
    let (black, white) = (count(Some(Color::Black)), count(Some(Color::White)));
    black > 0 && white > 0 && black + white + count(None) >= SAMPLE - 2
}

/// Chess notation as Edax writes it: row 8 first, `p` black, `P` white and digits for empty squares.
pub fn fen(text: &str) -> Option<Position> {
    let mut fields = text.split_whitespace();
    let mut rows = fields.next()?.rsplit('/');
    let mut squares = SquareSet::ALL.iter();
    let mut board = Board::EMPTY;
    for _ in 0..8 {
        let mut cells = rows.next()?.chars().flat_map(|character| match character {
            '1'..='8' => iter::repeat_n('-', character as usize - '0' as usize),
            'p' => iter::repeat_n('X', 1),
            'P' => iter::repeat_n('O', 1),
            _ => iter::repeat_n('?', 1),
        });
        for square in squares.by_ref().take(8) {
            board.set(square, cell(cells.next()?)?);
        }
        cells.next().is_none().then_some(())?;
    }
    let to_move = side(fields.next()?)?;
    rows.next().is_none().then_some(Position { board, to_move })
}

/// A colour's name or disc letter.
pub fn side(text: &str) -> Option<Color> {
    split_side(text).filter(|(_, rest)| rest.chars().all(is_gap)).map(|(color, _)| color)
}

fn split_side(text: &str) -> Option<(Color, &str)> {
    let text = text.trim_start_matches(is_gap);
    let named = [Color::Black, Color::White]
        .into_iter()
        .find_map(|color| Some((color, strip_prefix_any_case(text, color.name())?)));
    named.or_else(|| {
        let mut characters = text.chars();
        let color = cell(characters.next()?)??;
        let is_square = characters.as_str().starts_with(|next: char| next.is_ascii_digit());
        (!is_square).then_some((color, characters.as_str()))
    })
}

fn is_gap(character: char) -> bool {
    is_blank(character) || matches!(character, '/' | ',' | ';' | '|' | '"')
}
