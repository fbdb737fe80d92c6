//! Diagrams in which an empty square is blank, so that only its place tells a disc's column.

use std::borrow::Cow;

use super::cells::{cell, is_separator, marks};
use crate::notation::text::{LINE_ENDS, to_ascii_forms};

const WALLS: [char; 7] = ['|', '│', '┃', '║', '\t', ',', ';'];
/// Room for a diagram with frames and margins.
const LONGEST_BYTES: usize = 16 * 1024;

/// The text with such rows written out, or else as it is.
pub fn filled(text: &str) -> Cow<'_, str> {
    if text.len() > LONGEST_BYTES || !text.contains(LINE_ENDS) {
        return text.into();
    }
    let plain = to_ascii_forms(text);
    let lines: Vec<_> = plain.split(LINE_ENDS).collect();
    let letters = lines.iter().find(|line| marks(line).map(|mark| mark.to_ascii_lowercase()).eq('a'..='h'));
    let rows: Vec<_> = lines.iter().map(|line| boxed(line).or_else(|| aligned(line, letters?))).collect();
    let cells = || rows.iter().flatten().flat_map(|(_, cells)| cells);
    // Beside dashes, a blank is a cell that was lost.
    let has_blanks =
        cells().any(Option::is_none) && !cells().flatten().any(|&mark| matches!(mark, '-' | '_'));
    if !has_blanks || rows.iter().flatten().count() != 8 {
        return plain.into_owned().into();
    }
    let written = lines.iter().zip(rows).map(|(line, row)| match row {
        Some(([label, margin], cells)) => {
            format!(
                "{} {}   {margin}",
                label.trim_matches(is_separator),
                String::from_iter(cells.map(|mark| mark.unwrap_or('-')))
            )
        }
        None => line.to_string(),
    });
    written.collect::<Vec<_>>().join("\n").into()
}

/// What stands before and after the cells, and the cells.
type Row<'a> = ([&'a str; 2], [Option<char>; 8]);

/// `3 |   | O | X |   |   |   |   |   |`, or the same from a spreadsheet.
fn boxed(line: &str) -> Option<Row<'_>> {
    let boxes: Vec<_> = line.split(WALLS).collect();
    let is_label = |text: &str| text.trim().parse::<u8>().is_ok();
    let first = match boxes[..] {
        [outside, label, ..] if outside.trim().is_empty() && is_label(label) => 2,
        _ => usize::from(boxes.len() > 8),
    };
    let mut cells = [None; 8];
    for (mark, text) in cells.iter_mut().zip(boxes.get(first..first + 8)?) {
        let mut found = marks(text);
        *mark = found.next();
        (mark.is_none_or(|mark| cell(mark).is_some()) && found.next().is_none()).then_some(())?;
    }
    let label = first.checked_sub(1).map_or("", |place| boxes[place]);
    Some(([label, boxes.get(first + 8).unwrap_or(&"")], cells))
}

/// A numbered row in which each disc stands under one of the column `letters`.
fn aligned<'a>(line: &'a str, letters: &str) -> Option<Row<'a>> {
    let columns: Vec<_> =
        letters.chars().enumerate().filter(|&(_, mark)| !is_separator(mark)).map(|(at, _)| at).collect();
    let offset = |column: usize| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    let label = &line[..offset(columns[0])];
    let margin = &line[offset(columns[7] + 1)..];
    label.trim_matches(is_separator).parse::<u8>().ok()?;
    let mut cells = [None; 8];
    for (at, mark) in line
        .chars()
        .enumerate()
        .take(columns[7] + 1)
        .skip(columns[0])
        .filter(|&(_, mark)| !is_separator(mark))
    {
        cells[columns.binary_search(&at).ok()?] = Some(mark);
    }
    // A disc just past the last letter has slipped, and is no margin.
    let has_slipped =
        margin.split_whitespace().next().is_some_and(|word| word.chars().all(|mark| cell(mark).is_some()))
            && !margin.contains(" to ");
    (!has_slipped).then_some(([label, margin], cells))
}
