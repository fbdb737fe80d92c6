//! Chess notation, with digits for empty squares. Edax has row 8 first and `p` for black. PlayStrategy has row 1
//! first and `P` for black, whom it calls `w` for moving first.

use std::iter;

use super::cells::read_run;
use crate::rules::{Color, Position};

pub fn read(text: &str) -> Option<Position> {
    let mut fields = text.split_whitespace();
    let rows = fields.next().filter(|rows| rows.contains('/'))?;
    let side = fields.next()?.parse::<Color>().ok()?;
    // PlayStrategy lists the discs in hand, and has no fields for castling.
    let (rows, in_hand) = rows.split_once('[').map_or((rows, None), |(rows, discs)| (rows, Some(discs)));
    let is_edax = in_hand.is_none() && fields.next().is_none_or(|field| field.parse::<u8>().is_err());
    let mut rows: Vec<_> = rows.splitn(9, '/').collect();
    if is_edax {
        rows.reverse();
    }
    let rows = rows.iter().map(|row| {
        row.chars().flat_map(move |character| match character {
            '1'..='8' => iter::repeat_n('-', character as usize - '0' as usize),
            'p' | 'P' => iter::repeat_n(if is_edax == (character == 'p') { 'X' } else { 'O' }, 1),
            _ => iter::repeat_n('?', 1),
        })
    });
    let board = read_run(rows.clone().flatten()).ok().filter(|_| rows.clone().all(|row| row.count() == 8))?;
    Some(Position { board, to_move: if is_edax { side } else { !side } })
}

#[cfg(feature = "records")]
pub fn write(position: Position) -> String {
    let letter = |square| {
        position.board.get(square).map_or('1', |color| if color == Color::Black { 'p' } else { 'P' })
    };
    let row =
        |row| (1..=8).filter_map(|col| crate::rules::Square::new(row, col)).map(letter).collect::<String>();
    let rows = (1..=8).rev().map(row).collect::<Vec<_>>().join("/");
    let rows = (2..=8).rev().fold(rows, |rows, run| rows.replace(&"1".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", &position.to_move.name()[..1])
}
