//! Cells, alone, in a row and in a run of 64.

use crate::{
    notation::text::is_blank,
    rules::{Board, Color, Square, SquareSet},
};

const LETTERS: &str = "B, X, *, # or @ for black, W or O for white, and -, ., +, E or _ for empty";

/// Why a text is not a board or a position. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its fields")]
pub enum BoardError {
    #[error("row {row} has {}, expected 8", count(*cells, "cell"))]
    #[non_exhaustive]
    RowLength { row: usize, cells: usize },
    #[error("the board has {}, expected 8", count(*.0, "row"))]
    RowCount(usize),
    #[error("the board has {}, expected 64 (or the word start)", count(*.0, "cell"))]
    CellCount(usize),
    #[error("row {row}, column {col} is {found:?}, which is not a cell; use {LETTERS}")]
    #[non_exhaustive]
    NotACell { row: usize, col: usize, found: char },
    #[error(
        "row {row}, column {col} is the digit {found}; digits are refused as cells because programs disagree \
         on what 0 means, so use {LETTERS}"
    )]
    #[non_exhaustive]
    Digit { row: usize, col: usize, found: char },
    #[error(
        "row {row}, column {col} is {found:?}, but black is {first:?} before it; write all black discs alike, and white as W or O"
    )]
    #[non_exhaustive]
    TwoBlacks { row: usize, col: usize, found: char, first: char },
    #[error("the side to move is missing, and it is never guessed; follow the board with black or white")]
    NoSide,
    #[error("the text says both that black is to move and that white is; give one board and one side")]
    BothSides,
    #[error(
        "the side to move is given as {given}, but the board's text says {written}; leave one of them out"
    )]
    #[non_exhaustive]
    OtherSide { written: Color, given: Color },
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `Some(None)` is an empty square.
pub const fn cell(character: char) -> Option<Option<Color>> {
    match character {
        'B' | 'b' | 'X' | 'x' | '*' | '#' | '@' | '⚫' | '●' => Some(Some(Color::Black)),
        'W' | 'w' | 'O' | 'o' | '⚪' | '○' | '◯' | '〇' => Some(Some(Color::White)),
        '-' | '.' | 'E' | 'e' | '_' | '+' | '＋' | '－' | '·' | '・' | '□' | '🟩' => Some(None),
        _ => None,
    }
}

pub fn is_separator(character: char) -> bool {
    matches!(character, '/' | ',' | '|' | '\u{2500}'..='\u{257f}') || is_blank(character)
}

/// What should be cells: everything but the separators.
pub fn marks(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&character| !is_separator(character))
}

/// Whether `text` was meant as a row or a board, even if it has a slip in it.
pub fn is_mostly_cells(text: &str) -> bool {
    let sample = marks(text).take(64);
    let cells = sample.clone().filter(|&mark| cell(mark).is_some()).count();
    cells >= 6 && 4 * cells >= 3 * sample.count()
}

/// The board that `text` starts with, if that is 64 ASCII cells with nothing between them.
pub fn split_plain(text: &str) -> Option<(Board, &str)> {
    const CELLS: [Option<Option<Color>>; 256] = {
        let mut cells = [None; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            cells[byte as usize] = if is_ambiguous(byte as char) { None } else { cell(byte as char) };
            byte += 1;
        }
        cells
    };
    let (run, rest) = text.split_at_checked(64)?;
    let mut black = 0;
    let mut white = 0;
    for byte in run.bytes().rev() {
        let disc = CELLS[usize::from(byte)]?;
        black = black << 1 | u64::from(disc == Some(Color::Black));
        white = white << 1 | u64::from(disc == Some(Color::White));
    }
    Some((Board::new(SquareSet::from_bits(black), SquareSet::from_bits(white))?, rest))
}

pub fn read_run(marks: impl Iterator<Item = char>) -> Result<Board, BoardError> {
    let mut cells = Cells::default();
    let mut count = 0;
    for mark in marks {
        cells.put(count, mark)?;
        count += 1;
    }
    if count == 64 { Ok(cells.board) } else { Err(BoardError::CellCount(count)) }
}

/// These are black only where no other mark is: some programs draw white or a legal move so.
const fn is_ambiguous(mark: char) -> bool {
    matches!(mark, '#' | '@')
}

/// A board that is being read.
pub struct Cells {
    pub board: Board,
    /// How its first black disc was written.
    black: Option<char>,
}

impl Default for Cells {
    fn default() -> Self {
        Self { board: Board::EMPTY, black: None }
    }
}

impl Cells {
    /// Reads the 8 cells of `row`, from 1 to 8.
    pub fn read_row(&mut self, row: usize, text: &str) -> Result<(), BoardError> {
        marks(text).zip(8 * (row - 1)..8 * row).try_for_each(|(mark, index)| self.put(index, mark))?;
        match marks(text).count() {
            8 => Ok(()),
            cells => Err(BoardError::RowLength { row, cells }),
        }
    }

    /// Puts `found` on the empty cell that is `index` in row-major order. Cells past the board are only checked.
    #[inline(always)]
    fn put(&mut self, index: usize, found: char) -> Result<(), BoardError> {
        let row = index / 8 + 1;
        let col = index % 8 + 1;
        let disc = match cell(found) {
            Some(disc) => disc,
            None if found.is_ascii_digit() => return Err(BoardError::Digit { row, col, found }),
            None => return Err(BoardError::NotACell { row, col, found }),
        };
        if disc == Some(Color::Black) {
            let first = *self.black.get_or_insert(found);
            if first != found && (is_ambiguous(first) || is_ambiguous(found)) {
                return Err(BoardError::TwoBlacks { row, col, found, first });
            }
        }
        if disc.is_some() && index < 64 {
            self.board.set(Square::from_low_bits(index as u32), disc);
        }
        Ok(())
    }
}
