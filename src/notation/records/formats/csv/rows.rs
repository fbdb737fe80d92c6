//! Splits a table into rows and cells. A row with a quote that is not closed ends with its line.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::notation::{
    comments::is_comment,
    records::{error::Reason, scanner::Scanner},
    text::is_blank,
    watch::Watch,
};

/// A row of nothing but commas takes nine times its size.
const LONGEST_ROW_BYTES: usize = 256 * 1024;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    /// Why it has no cells.
    pub fault: Option<Reason>,
    text: String,
    ends: Vec<usize>,
}

impl Row {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Trimmed, and empty where the row has none.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        let Some(column) = column.into().filter(|&column| column < self.width()) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text[start..self.ends[column]].trim_matches(is_blank)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }
}

/// The rows that are neither empty nor comments.
pub struct Rows<'a, F> {
    scanner: Scanner<'a>,
    delimiter: u8,
    reader: Reader,
    /// Whether a line inside a quoted cell is really a row.
    is_row: F,
    /// Up to this line, a search for a closing quote has failed, and none is made again.
    searched_to: usize,
}

impl<'a, F: Fn(&str) -> bool> Rows<'a, F> {
    pub fn new(text: &'a str, delimiter: u8, watch: Watch, is_row: F) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { scanner: Scanner::new(text, watch), delimiter, reader, is_row, searched_to: 0 }
    }

    fn is_comment(&self, line: &str) -> bool {
        let line = line.trim_matches(is_blank);
        let is_braced = line.starts_with('{') && line.find('}') == Some(line.len() - 1);
        is_braced || is_comment(line) && line.as_bytes()[0] != self.delimiter
    }

    /// The row that starts with `first`, which the scanner has just passed.
    fn read(&mut self, first: &'a str) -> Result<Row, Reason> {
        if first.len() > LONGEST_ROW_BYTES {
            return Err(Reason::RowTooLong(LONGEST_ROW_BYTES));
        }
        let mut row = Row::default();
        self.reader.reset();
        if self.feed(&mut row, first) {
            return Ok(row);
        }
        let mut ahead = self.scanner.clone();
        while ahead.line() >= self.searched_to && !ahead.rest().is_empty() {
            ahead.take_line_end();
            let line = ahead.take_line();
            if row.text.len() + row.width() + line.len() > LONGEST_ROW_BYTES || !self.goes_on_with_cell(line)
            {
                break;
            } else if self.feed(&mut row, line) {
                self.scanner = ahead;
                return Ok(row);
            }
        }
        self.searched_to = self.searched_to.max(ahead.line());
        Err(Reason::Unclosed("the quote in this row"))
    }

    /// A cell's closing quote stands before a delimiter. Any other opens a cell of another row.
    fn goes_on_with_cell(&self, line: &str) -> bool {
        let line = line.replace("\"\"", "");
        let (inside, after) = line.split_once('"').unwrap_or((&line, ""));
        !(self.is_row)(inside)
            && after.trim_start_matches(' ').bytes().next().is_none_or(|next| next == self.delimiter)
    }

    /// Adds a line to `row`, and says whether that ends it.
    fn feed(&mut self, row: &mut Row, line: &str) -> bool {
        let mut text = vec![0; line.len() + 1];
        let mut ends = vec![0; line.bytes().filter(|&byte| byte == self.delimiter).count() + 1];
        let mut result = ReadRecordResult::InputEmpty;
        // To the reader, an empty input is the end of the file.
        for input in [line, "\n"].into_iter().filter(|input| !input.is_empty()) {
            let (outcome, _, bytes, cells) = self.reader.read_record(input.as_bytes(), &mut text, &mut ends);
            row.text += str::from_utf8(&text[..bytes]).unwrap_or_default();
            row.ends.extend(&ends[..cells]);
            result = outcome;
        }
        result == ReadRecordResult::Record
    }
}

impl<F: Fn(&str) -> bool> Iterator for Rows<'_, F> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        while !self.scanner.is_at_end() {
            self.scanner.take_line_end();
            let line = self.scanner.line();
            let text = self.scanner.take_line();
            if text.trim_matches(is_blank).is_empty() || self.is_comment(text) {
                continue;
            }
            match self.read(text) {
                Ok(row) if row.cells().all(str::is_empty) => {}
                Ok(row) => return Some(Row { line, ..row }),
                Err(reason) => return Some(Row { line, fault: Some(reason), ..Row::default() }),
            }
        }
        None
    }
}
