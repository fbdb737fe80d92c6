//! Tables with a header: a row is a game, or one move of a game.

mod header;

use std::{io::Read, iter};

use ::csv::{ReaderBuilder, StringRecord};

use self::header::{Header, Rows};
use super::transcript;
use crate::{
    notation::{
        board::{BoardError, read_position, resembles_board},
        records::{
            draft::{Draft, Mark},
            error::Reason,
            movetext::{count_squares, has_joined_squares, whole_mark},
            replay::advance,
            scanner::{LINE_ENDS, Scanner},
            syntax::{Drafts, Syntax},
            tags::start_in,
        },
        text::{is_blank, quote, to_ascii_forms},
        watch::Watch,
    },
    rules::{Position, Symmetry},
};

pub const SYNTAX: Syntax = Syntax::Text {
    recognises: |text| Header::find(text).is_some_and(|header| !header.heads_numbered_list),
    read: |text, watch| {
        drafts(text, watch).unwrap_or_else(|| Box::new(iter::once(Draft::failed(Reason::NoHeader, None))))
    },
    write: None,
};

/// A row of nothing but commas takes eight times its size.
const LONGEST_ROW_BYTES: usize = 256 * 1024;

struct Row {
    line: usize,
    cells: StringRecord,
}

impl Row {
    fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", trimmed)
    }
}

fn trimmed(cell: &str) -> &str {
    cell.trim_matches(is_blank)
}

/// The rows that have something in them. One that is too long ends them, as `Err` with its line.
fn rows(text: &str, delimiter: u8, watch: Watch) -> impl Iterator<Item = Result<Row, usize>> {
    let mut builder = ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes().take(0));
    // The crate counts neither CR as a line end, nor the blank lines before a row.
    let mut scanner = Scanner::new(text, watch.clone());
    let rows = iter::from_fn(move || {
        scanner.take_while(|character| LINE_ENDS.contains(&character));
        let (line, mut cells) = (scanner.line(), StringRecord::new());
        let blanks = (text.len() - scanner.rest().len()).saturating_sub(reader.position().byte() as usize);
        reader.get_mut().set_limit((blanks + LONGEST_ROW_BYTES) as u64);
        let is_read = !watch.has_stopped() && reader.read_record(&mut cells).unwrap_or(false);
        if reader.get_ref().limit() == 0 {
            *reader.get_mut().get_mut() = &[];
            return Some(Err(line));
        }
        let end = text.floor_char_boundary(reader.position().byte() as usize);
        scanner.take(end.saturating_sub(text.len() - scanner.rest().len()));
        is_read.then_some(Ok(Row { line, cells }))
    });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.iter().all(|cell| trimmed(cell).is_empty())))
}

/// `None` if the text has no header.
pub fn drafts(text: &str, watch: Watch) -> Option<Drafts<'_>> {
    let header = Header::find(text)?;
    let mut rows = rows(text, header.delimiter, watch).skip(header.place + 1).peekable();
    Some(Box::new(iter::from_fn(move || {
        // Files that were joined repeat their header.
        let first = rows
            .find(|row| !row.as_ref().is_ok_and(|row| header.is_repeated_by(row) || is_idle(&header, row)))?;
        let first = match first {
            Ok(row) => row,
            Err(line) => return Some(Draft::failed(Reason::RowTooLong(LONGEST_ROW_BYTES), line)),
        };
        let mut draft = match header.rows {
            Rows::Games => game(&header, &first),
            Rows::Moves { game, turn } => {
                let mut above = Place::of(&first, game, turn);
                let mut goes_on = |row: &Row| {
                    let place = Place::of(row, game, turn);
                    !header.is_repeated_by(row) && above.advance_to(place)
                };
                let later = iter::from_fn(|| rows.next_if(|row| row.as_ref().is_ok_and(&mut goes_on))?.ok());
                game_by_moves(&header, &first, later)
            }
        };
        draft.refuse_game_in_tag(Some(first.line));
        Some(draft)
    })))
}

/// What a row of one move says of its place.
struct Place {
    game: String,
    turn: Option<u64>,
    has_board: bool,
}

impl Place {
    fn of(row: &Row, game: Option<usize>, turn: Option<usize>) -> Self {
        let has_board = row.cells.iter().any(resembles_board);
        Self { game: to_ascii_forms(row.cell(game)).into(), turn: row.cell(turn).parse().ok(), has_board }
    }

    /// Moves on to `next`, if that is in the same game. A game's number may be left out after its first row.
    fn advance_to(&mut self, next: Self) -> bool {
        let turns = self.turn.zip(next.turn);
        // The board will show whether a row that counts on under another number really belongs here.
        let counts_on = next.has_board && turns.is_some_and(|(turn, next)| next.checked_sub(turn) == Some(1));
        let is_same =
            (next.game.is_empty() || next.game == self.game) && turns.is_none_or(|(turn, next)| next >= turn);
        self.turn = next.turn;
        if !next.game.is_empty() {
            self.game = next.game;
        }
        is_same || counts_on
    }
}

/// A row with no moves anywhere, such as a forfeit or a sum.
fn is_idle(header: &Header, row: &Row) -> bool {
    let cell = row.cell(header.moves);
    let is_empty = cell.is_empty() || cell == "-" && header.rows == Rows::Games;
    is_empty && row.cells.iter().map(count_squares).sum::<usize>() < 2
}

/// Refuses a row whose cells have slipped from under their names.
fn check_shape(header: &Header, row: &Row) -> Result<(), Reason> {
    let cells = row.cells.iter().collect::<Vec<_>>().iter().rposition(|cell| !trimmed(cell).is_empty());
    let is_row = |line: &str| {
        line.split(char::from(header.delimiter)).nth(header.moves).is_some_and(has_joined_squares)
    };
    let mut others = row.cells.iter().enumerate().filter(|&(column, _)| column != header.moves);
    match cells.map_or(0, |last| last + 1) {
        cells if cells > header.names.len() => Err(Reason::RowTooWide { cells, names: header.names.len() }),
        _ if others.any(|(_, cell)| cell.split(LINE_ENDS).skip(1).any(is_row)) => {
            Err(Reason::Unclosed("the quote in this row"))
        }
        _ if row.cell(header.moves).is_empty() => {
            Err(Reason::MovesElsewhere(quote(&header.names[header.moves])))
        }
        _ => Ok(()),
    }
}

/// The position that a row gives, in any column.
fn position_in(header: &Header, row: &Row) -> Result<Option<Position>, Reason> {
    let side = to_ascii_forms(row.cell(header.side)).parse().ok();
    let mut cells = header.names.iter().zip(&row.cells).map(|(name, cell)| (name, trimmed(cell)));
    cells.try_fold(None, |found, (name, cell)| match start_in(name, cell) {
        Err(Reason::NotAPosition(quoted)) => {
            let position = read_position(cell, side).map_err(|error| match error {
                BoardError::NoSide => Reason::NoSide(quote(row.cell(header.side))),
                _ => Reason::NotAPosition(quoted),
            });
            position.map(Some)
        }
        // A board may have discs of one colour only.
        Ok(None) if name == "board" && !resembles_board(cell) => Ok(read_position(cell, side).ok().or(found)),
        start => start.map(|start| start.or(found)),
    })
}

fn add_tags(draft: &mut Draft, header: &Header, row: &Row) {
    let columns = (0..header.names.len().min(row.cells.len()))
        .filter(|&column| header.is_tag(column) && !row.cell(column).is_empty());
    columns.for_each(|column| draft.extend_tag(&header.names[column], row.cell(column), row.line));
}

fn game(header: &Header, row: &Row) -> Draft {
    let read = || {
        check_shape(header, row)?;
        let mut draft = transcript::one_game(row.cell(header.moves), Some(row.line));
        draft.start = position_in(header, row)?.unwrap_or(draft.start);
        add_tags(&mut draft, header, row);
        Ok(draft)
    };
    read().unwrap_or_else(|reason| Draft::failed(reason, row.line))
}

/// Its tags are the columns that do not change.
fn game_by_moves(header: &Header, first: &Row, later: impl Iterator<Item = Row>) -> Draft {
    let start = position_in(header, first).ok().flatten().unwrap_or(Position::START);
    let (mut draft, mut position) = (Draft { start, ..Draft::default() }, Some(start));
    add_tags(&mut draft, header, first);
    let mut add = |row: &Row| {
        let changed = header.names.iter().zip(&row.cells).filter(|(_, cell)| !trimmed(cell).is_empty());
        changed.for_each(|(name, cell)| draft.tags.retain(|tag| tag.0 != *name || tag.1 == trimmed(cell)));
        match mark(header, row, position) {
            Ok(mark) => {
                draft.push(mark, row.line);
                position = position.and_then(|mut at| advance(&mut at, mark).then_some(at));
            }
            Err(reason) => draft.fail(reason, row.line),
        }
    };
    add(first);
    later.filter(|row| !is_idle(header, row)).for_each(|row| add(&row));
    draft
}

/// A canonical table has turned each row on its own, so a move is turned back as its board is.
fn mark(header: &Header, row: &Row, position: Option<Position>) -> Result<Mark, Reason> {
    check_shape(header, row)?;
    let cell = to_ascii_forms(row.cell(header.moves));
    let Mark::Move(mut action) = whole_mark(&cell).ok_or_else(|| Reason::NotAMove(quote(&cell)))? else {
        return Ok(Mark::Blank);
    };
    if let Some((shown, reached)) = position_in(header, row)?.zip(position) {
        let back = Symmetry::ALL.into_iter().find(|turning| turning.apply(shown).board == reached.board);
        action = back.ok_or(Reason::OtherBoard)?.apply(action);
    }
    Ok(row.cell(header.side).parse().map_or(Mark::Move(action), |side| Mark::MoveBy(side, action)))
}
