//! The one reader of boards and positions, and their written forms.
//!
//! A text is cells, perhaps a side to move, and perhaps notes. [`side`] finds the side, [`blanks`] fills
//! in the cells that a diagram leaves blank, [`grid`] finds the rows, and [`cells`] reads them.

mod blanks;
mod cells;
mod fen;
mod grid;
#[cfg(feature = "records")]
mod in_line;
mod side;

use std::{fmt, str::FromStr};

#[cfg(feature = "api")]
pub(crate) use self::cells::Cells;
pub use self::{cells::BoardError, side::NotAColor};
#[cfg(feature = "records")]
pub(crate) use self::{
    cells::is_mostly_cells,
    fen::write as write_fen,
    in_line::{find_board, resembles_board, split_position, starts_with_disc, whole_position},
};
#[cfg(feature = "api")]
pub(crate) use self::{
    grid::{has_rows, is_frame, is_row},
    side::stated_in as side_stated_in,
};
use super::text::{is_blank, strip_prefix_any_case, without_notes};
use crate::rules::{Board, Color, Position, SquareSet};

/// A board, and what its text says about the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardText {
    Start,
    Plain(Board),
    WithSide(Board, Color),
}

impl BoardText {
    /// With a side that was `given` apart from the text.
    pub fn position(self, given: Option<Color>) -> Result<Position, BoardError> {
        let (board, to_move) = match (self, given) {
            (Self::Start, _) => (Board::START, given.unwrap_or(Color::Black)),
            (Self::Plain(board), _) => (board, given.ok_or(BoardError::NoSide)?),
            (Self::WithSide(_, written), Some(given)) if written != given => {
                return Err(BoardError::OtherSide { written, given });
            }
            (Self::WithSide(board, written), _) => (board, written),
        };
        Ok(Position { board, to_move })
    }
}

impl FromStr for BoardText {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        // What programs send needs none of the searches below.
        if let Some((board, rest)) = cells::split_plain(text) {
            if rest.is_empty() {
                return Ok(Self::Plain(board));
            } else if let Some(side) = side::named(rest.trim_ascii_start()) {
                return Ok(Self::WithSide(board, side));
            }
        }
        let text = &*blanks::filled(text);
        let bare = without_wrapping(text);
        if bare.eq_ignore_ascii_case("start") {
            return Ok(Self::Start);
        }
        let (cells, side) = side::split_word(bare);
        let (board, side) = match grid::read(cells) {
            Ok(board) => (board, side),
            Err(error) => {
                if let Some(position) = fen::read(bare) {
                    (position.board, Some(position.to_move))
                } else if let Some(board) = grid::numbered_rows(text)? {
                    (board, side::stated_in(text)?)
                } else {
                    let (cells, side) = side::split_phrase(bare)?.ok_or(error)?;
                    (grid::read(cells)?, Some(side))
                }
            }
        };
        Ok(side.map_or(Self::Plain(board), |side| Self::WithSide(board, side)))
    }
}

/// Takes off the notes of an OBF line, and GGF's `BO[8 ...]` or any part of that.
fn without_wrapping(text: &str) -> &str {
    let text = without_notes(text).trim_matches(is_blank);
    let opened = strip_prefix_any_case(text, "BO[").or_else(|| text.strip_prefix('['));
    let text = opened.and_then(|inside| inside.strip_suffix(']')).unwrap_or(text).trim_matches(is_blank);
    text.strip_prefix("8 ").unwrap_or(text)
}

/// Reads a position whose side to move may be known apart from its text, as from a flag or a column.
///
/// # Errors
/// If the text is not a board, or if it and `to_move` together do not name exactly one side.
pub fn read_position(text: &str, to_move: Option<Color>) -> Result<Position, BoardError> {
    text.parse::<BoardText>()?.position(to_move)
}

/// Reads `start`, or a board followed by its side to move: an OBF line, a diagram, or FEN.
impl FromStr for Position {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        read_position(text, None)
    }
}

/// Reads `start`, 64 cells, 8 rows or a diagram. A side to move after them is allowed.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Ok(match text.parse()? {
            BoardText::Start => Self::START,
            BoardText::Plain(board) | BoardText::WithSide(board, _) => board,
        })
    }
}

/// An OBF line: 64 cells of `X`, `O` and `-`, a space, and the side to move. `{:#}` is a diagram instead.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |color| if color == Color::Black { 'X' } else { 'O' };
        if !f.alternate() {
            let cells = SquareSet::ALL.iter().map(|square| self.board.get(square).map_or('-', letter));
            return f.pad(&cells.chain([' ', letter(self.to_move)]).collect::<String>());
        }
        f.write_str("  a b c d e f g h")?;
        for square in SquareSet::ALL {
            if square.col() == 1 {
                write!(f, "\n{}", square.row())?;
            }
            write!(f, " {}", self.board.get(square).map_or('.', letter))?;
        }
        let [black, white] = [Color::Black, Color::White].map(|color| self.board.discs(color).len());
        write!(f, "\n\nblack (X) {black}, white (O) {white}: {} to move", self.to_move)
    }
}
