//! Chess notation as Edax uses it: row 8 first, `p` for black, `P` for white, and digits for empty squares.

use std::iter;

use super::cells::read_run;
use crate::rules::{Color, Position, Square};

pub fn read(text: &str) -> Option<Position> {
    let mut fields = text.split_whitespace();
    let rows = fields.next().filter(|rows| rows.contains('/'))?.rsplit('/').map(|row| {
        row.chars().flat_map(|character| match character {
            '1'..='8' => iter::repeat_n('-', character as usize - '0' as usize),
            'p' => iter::repeat_n('X', 1),
            'P' => iter::repeat_n('O', 1),
            _ => iter::repeat_n('?', 1),
        })
    });
    let board = read_run(rows.clone().flatten()).ok().filter(|_| rows.clone().all(|row| row.count() == 8))?;
    Some(Position { board, to_move: fields.next()?.parse().ok()? })
}

pub fn write(position: Position) -> String {
    let letter = |square| {
        position.board.get(square).map_or('1', |color| if color == Color::Black { 'p' } else { 'P' })
    };
    let row = |row| (1..=8).filter_map(|col| Square::new(row, col)).map(letter).collect::<String>();
    let rows = (1..=8).rev().map(row).collect::<Vec<_>>().join("/");
    let rows = (2..=8).rev().fold(rows, |rows, run| rows.replace(&"1".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", &position.to_move.name()[..1])
}
