//! Boards and sides, in all the ways that people and programs spell them.

use super::text::{is_blank, quote};
use crate::rules::{Board, Color, Square, SquareSet};

const CELL_LETTERS: &str = "B, X or * for black, W or O for white, and -, ., E or _ for empty";

/// Why text is not a board. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("row {row} has {}, expected 8", count(*cells, "cell"))]
    RowLength { row: usize, cells: usize },
    #[error("the board has {}, expected 8", count(*.0, "row"))]
    RowCount(usize),
    #[error("the board has {}, expected 64 (or the word start)", count(*.0, "cell"))]
    CellCount(usize),
    #[error("row {row}, column {col} is {found:?}, which is not a cell; use {CELL_LETTERS}")]
    NotACell { row: usize, col: usize, found: char },
    #[error(
        "row {row}, column {col} is the digit {found}; digits are refused as cells because programs disagree \
         on what 0 means, so use {CELL_LETTERS}"
    )]
    Digit { row: usize, col: usize, found: char },
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The text does not name a side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a side; use black or white (or B or W)")]
pub struct SideError(String);

/// A board, and what its text says about the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardText {
    Start,
    Plain(Board),
    /// An OBF line, or any board followed by a side.
    WithSide(Board, Color),
}

/// `Some(None)` is an empty square.
pub const fn cell(character: char) -> Option<Option<Color>> {
    match character {
        'B' | 'b' | 'X' | 'x' | '*' | '⚫' | '●' => Some(Some(Color::Black)),
        'W' | 'w' | 'O' | 'o' | '⚪' | '○' => Some(Some(Color::White)),
        '-' | '.' | 'E' | 'e' | '_' => Some(None),
        _ => None,
    }
}

fn is_separator(character: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&character);
    matches!(character, '/' | ',' | '|') || is_blank(character) || is_box_drawing
}

fn marks(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&character| !is_separator(character))
}

/// Puts `character` on the cell that is `index` in row-major order. Cells past the board are only checked.
fn put(board: &mut Board, index: usize, character: char) -> Result<(), BoardError> {
    let (row, col, found) = (index / 8 + 1, index % 8 + 1, character);
    match cell(character) {
        Some(disc) if index < 64 => board.set(Square::from_low_bits(index as u32), disc),
        Some(_) => {}
        None if found.is_ascii_digit() => return Err(BoardError::Digit { row, col, found }),
        None => return Err(BoardError::NotACell { row, col, found }),
    }
    Ok(())
}

pub fn read_side(text: &str) -> Result<Color, SideError> {
    let word = text.trim_matches(is_blank);
    let mut letters = word.chars();
    let letter = letters.next().filter(|_| letters.next().is_none()).and_then(cell).flatten();
    let name = [Color::Black, Color::White].into_iter().find(|color| word.eq_ignore_ascii_case(color.name()));
    name.or(letter).ok_or_else(|| SideError(quote(text)))
}

/// Whether `text` was meant as a row or a board, even if it has a slip in it.
pub fn is_mostly_cells(text: &str) -> bool {
    let sample = marks(text).take(64);
    let cells = sample.clone().filter(|&mark| cell(mark).is_some()).count();
    cells >= 6 && 4 * cells >= 3 * sample.count()
}

/// Reads the 8 cells of `row` (1 to 8) into `board`.
pub fn read_row(board: &mut Board, row: usize, text: &str) -> Result<(), BoardError> {
    let mut cells = 0;
    for character in marks(text) {
        if cells < 8 {
            put(board, 8 * (row - 1) + cells, character)?;
        }
        cells += 1;
    }
    if cells == 8 { Ok(()) } else { Err(BoardError::RowLength { row, cells }) }
}

/// Reads a whole board from one text: 64 cells, a diagram, an OBF line or `start`.
pub fn read_board(text: &str) -> Result<BoardText, BoardError> {
    if let Some(board) = read_bare(text.as_bytes()) {
        return Ok(board);
    }
    let text = text.split(';').next().unwrap_or(text).trim_matches(is_blank);
    if text.eq_ignore_ascii_case("start") {
        return Ok(BoardText::Start);
    }
    if let Some((cells, last_word)) = text.rsplit_once(char::is_whitespace)
        && let Ok(side) = read_side(last_word)
    {
        let word_before = cells.split_whitespace().next_back().unwrap_or_default();
        // Among cells that are spaced out, one letter more is a slip and not a side.
        let stands_apart = last_word.is_ascii() && last_word.len() > 1
            || marks(word_before).count() >= 8
            || text[cells.trim_end().len()..].contains(['\n', '\r']);
        match read_cells(cells) {
            Ok(board) if stands_apart => return Ok(BoardText::WithSide(board, side)),
            // An OBF line that lost a cell must not have its side taken for the last one.
            Err(error) if word_before == cells.trim_end() => return Err(error),
            _ => {}
        }
    }
    read_cells(text).map(BoardText::Plain)
}

/// A short cut for what programs send: exactly 64 cells, and perhaps a space and a disc letter.
fn read_bare(text: &[u8]) -> Option<BoardText> {
    let (cells, rest) = text.split_first_chunk::<64>()?;
    let (mut black, mut white, mut all_are_cells) = (0, 0, true);
    for (index, &byte) in cells.iter().enumerate() {
        let disc = BYTE_CELLS[usize::from(byte)];
        all_are_cells &= disc.is_some();
        black |= u64::from(disc == Some(Some(Color::Black))) << index;
        white |= u64::from(disc == Some(Some(Color::White))) << index;
    }
    let board =
        Board::new(SquareSet::from_bits(black), SquareSet::from_bits(white)).filter(|_| all_are_cells)?;
    match *rest {
        [] => Some(BoardText::Plain(board)),
        [b' ', side] => Some(BoardText::WithSide(board, cell(side.into())??)),
        _ => None,
    }
}

/// [`cell`] for every byte, since branching on random discs is slow.
static BYTE_CELLS: [Option<Option<Color>>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0);
    while byte < 128 {
        table[byte] = cell(byte as u8 as char);
        byte += 1;
    }
    table
};

fn read_cells(text: &str) -> Result<Board, BoardError> {
    let rows = text.split(['\n', '\r', '/']).filter(|line| !is_frame(line));
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let row_count = rows.clone().count();
    if row_count == 8 {
        return read_rows(rows);
    }
    if row_count == 1 && words.clone().count() == 8 {
        return read_rows(words);
    }
    let is_full_row =
        |row: &str| marks(row.trim_matches(|c: char| c.is_ascii_digit() || is_separator(c))).count() == 8;
    if row_count > 1 && rows.clone().all(is_full_row) {
        return Err(BoardError::RowCount(row_count));
    }
    read_run(rows.flat_map(marks))
}

/// A diagram's line with no cells on it: blank, a border, or the column letters.
fn is_frame(line: &str) -> bool {
    let is_border = line.contains(['+', '=']) && marks(line).all(|mark| matches!(mark, '+' | '-' | '='));
    marks(line).next().is_none()
        || is_border
        || marks(line).map(|mark| mark.to_ascii_lowercase()).eq('a'..='h')
}

fn read_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Board, BoardError> {
    let number = |row: usize| char::from(b'0' + row as u8);
    let numbered = rows.map(|text| text.trim_matches(is_separator)).zip(1..);
    // One digit could be a slip among the cells; the row's own number on every row cannot.
    let labelled_left = numbered.clone().all(|(text, row)| text.starts_with(number(row)));
    let labelled_right = numbered.clone().all(|(text, row)| text.ends_with(number(row)));
    let mut board = Board::EMPTY;
    for (text, row) in numbered {
        let cells = text.get(usize::from(labelled_left)..text.len() - usize::from(labelled_right));
        read_row(&mut board, row, cells.unwrap_or_default())?;
    }
    Ok(board)
}

/// Cells with no rows to go by. This includes a diagram that has lost its line breaks.
fn read_run(marks: impl Iterator<Item = char> + Clone) -> Result<Board, BoardError> {
    const LONGEST_DIAGRAM: usize = 64 + 4 * 8;
    if marks.clone().next().is_some_and(|first| first.eq_ignore_ascii_case(&'a')) {
        let flat: String =
            marks.clone().take(LONGEST_DIAGRAM + 1).map(|mark| mark.to_ascii_lowercase()).collect();
        if let Some(rows) = flat.strip_prefix("abcdefgh") {
            let rows: Vec<char> = rows.strip_suffix("abcdefgh").unwrap_or(rows).chars().collect();
            if matches!(rows.len(), 64 | 72 | 80) {
                let rows: Vec<String> = rows.chunks(rows.len() / 8).map(String::from_iter).collect();
                return read_rows(rows.iter().map(String::as_str));
            }
        }
    }
    let (mut board, mut cells) = (Board::EMPTY, 0);
    for character in marks {
        put(&mut board, cells, character)?;
        cells += 1;
    }
    if cells == 64 { Ok(board) } else { Err(BoardError::CellCount(cells)) }
}
