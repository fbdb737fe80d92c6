//! Finds the rows of a board among frames, labels and margins.

use super::cells::{BoardError, Cells, cell, is_separator, marks, read_run};
use crate::rules::Board;

const ROW_ENDS: [char; 3] = ['\n', '\r', '/'];

/// A diagram whose rows start with their numbers, and whose columns are not lettered backwards. Whatever is around and beside it is ignored.
pub fn numbered_rows(text: &str) -> Result<Option<Board>, BoardError> {
    if text.split(ROW_ENDS).any(|line| lowercase_marks(line).take(8).eq(('a'..='h').rev())) {
        return Ok(None);
    }
    let rows = text.split(ROW_ENDS).filter_map(split_number);
    if !rows.clone().map(|(number, _)| number).take(2).eq(['1', '2']) {
        return Ok(None);
    }
    let count = rows.clone().count();
    if count != 8 {
        return Err(BoardError::RowCount(count));
    }
    if !rows.clone().map(|(number, _)| number).eq('1'..='8') {
        return Ok(None);
    }
    read_rows(rows.map(|(number, rest)| before_margin(rest, number))).map(Some)
}

/// Whether several lines are the rows of a diagram, even if that has slips in it.
#[cfg(feature = "api")]
pub fn has_rows(text: &str) -> bool {
    let has_disc =
        |line: &str| marks(line).any(|mark| cell(mark).flatten().is_some() && !"*#".contains(mark));
    let mut lines = text.split(['\n', '\r']);
    lines
        .clone()
        .filter(|line| split_number(line).is_some() || is_row(line) && has_disc(line))
        .nth(1)
        .is_some()
        || lines.any(|line| lowercase_marks(line).eq('a'..='h'))
}

/// Whether a line is meant as one row of a diagram.
#[cfg(feature = "api")]
pub fn is_row(line: &str) -> bool {
    let is_bare = (7..=10).contains(&marks(line).take(11).count()) && super::cells::is_mostly_cells(line);
    let is_numbered = split_number(line).is_some_and(|(_, rest)| {
        marks(rest).take(12).any(|mark| cell(mark).is_none()) || marks(rest).count() < 12
    });
    (is_bare || is_numbered) && !is_frame(line)
}

/// The number of a row and what follows it, if that starts like cells.
fn split_number(line: &str) -> Option<(char, &str)> {
    let mut characters = line.trim_start_matches(is_separator).chars();
    let number = characters.next().filter(char::is_ascii_digit)?;
    let rest = characters.as_str().trim_start_matches([':', ')']);
    (marks(rest).take(8).filter(|&mark| cell(mark).is_some()).count() >= 6).then_some((number, rest))
}

/// The margin starts where the row's number comes again, after a wide gap, or with a word that is not cells.
fn before_margin(row: &str, number: char) -> &str {
    let row = row.split_once(number).map_or(row, |(before, _)| before);
    let mut end = 0;
    let mut last_word = 0;
    let mut cells = 0;
    for piece in row.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let known = word.chars().filter(|&mark| cell(mark).is_some()).count();
        if 4 * known < 3 * word.chars().count() {
            // The X of "X to move" is no cell.
            return &row[..if matches!(word, "to" | "must") { last_word } else { end }];
        } else if word.is_empty() && cells == 8 {
            return &row[..end];
        }
        last_word = if word.is_empty() { last_word } else { end };
        (end, cells) = (end + piece.len(), cells + known);
    }
    row
}

/// A text that has only cells, separators and frames. Eight lines or eight words are rows, and must be even.
pub fn read(text: &str) -> Result<Board, BoardError> {
    if let Ok(board) = read_run(text.chars()) {
        return Ok(board);
    }
    let rows = text.split(ROW_ENDS).filter(|line| !is_frame(line));
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    match rows.clone().count() {
        8 => read_labelled_rows(rows),
        1 if words.clone().count() == 8 => read_labelled_rows(words),
        count @ 2.. if rows.clone().all(|row| marks(row).count() == 8) => Err(BoardError::RowCount(count)),
        _ => read_unbroken(rows.flat_map(marks)),
    }
}

/// A line with no cells on it: blank, a border, or the column letters.
pub fn is_frame(line: &str) -> bool {
    let is_border = line.contains(['+', '=']) && marks(line).all(|mark| matches!(mark, '+' | '-' | '='));
    let is_empty_row = marks(line).eq(['+'; 8]);
    marks(line).next().is_none() || is_border && !is_empty_row || lowercase_marks(line).eq('a'..='h')
}

fn lowercase_marks(line: &str) -> impl Iterator<Item = char> {
    marks(line).map(|mark| mark.to_ascii_lowercase())
}

/// Cells with no rows to go by, or a diagram that has lost its line breaks.
fn read_unbroken(marks: impl Iterator<Item = char> + Clone) -> Result<Board, BoardError> {
    const LONGEST_DIAGRAM: usize = 64 + 4 * 8;
    if marks.clone().next().is_some_and(|first| first.eq_ignore_ascii_case(&'a')) {
        let flat: String =
            marks.clone().take(LONGEST_DIAGRAM + 1).map(|mark| mark.to_ascii_lowercase()).collect();
        if let Some(rows) = flat.strip_prefix("abcdefgh") {
            let rows: Vec<char> = rows.strip_suffix("abcdefgh").unwrap_or(rows).chars().collect();
            if matches!(rows.len(), 64 | 72 | 80) {
                let rows: Vec<String> = rows.chunks(rows.len() / 8).map(String::from_iter).collect();
                return read_labelled_rows(rows.iter().map(String::as_str));
            }
        }
    }
    read_run(marks)
}

/// One digit could be a slip among the cells; the row's own number on every row cannot.
fn read_labelled_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Board, BoardError> {
    let numbered = rows.map(|row| row.trim_matches(is_separator)).zip('1'..);
    let left = usize::from(numbered.clone().all(|(row, number)| row.starts_with(number)));
    let right = usize::from(numbered.clone().all(|(row, number)| row.ends_with(number)));
    read_rows(numbered.map(|(row, _)| row.get(left..row.len() - right).unwrap_or_default()))
}

fn read_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Board, BoardError> {
    let mut cells = Cells::default();
    rows.zip(1..).try_for_each(|(text, row)| cells.read_row(row, text))?;
    Ok(cells.board)
}
