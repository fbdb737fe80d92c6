//! Makes games of a table's rows.

use std::iter;

use super::{
    header::{Header, Layout},
    rows::{Row, Rows},
};
use crate::{
    notation::{
        board::{BoardError, read_position, resembles_board},
        lexer::{Kind, Mark, count_squares, has_joined_squares, has_square, tokens, whole_mark, whole_move},
        records::{
            draft::{Draft, Drafts, Field},
            error::Reason,
            formats::transcript,
            judge::advance,
            keys::may_quote_moves,
            tags::start_in,
        },
        text::{quote, to_ascii_forms},
        watch::Watch,
    },
    rules::{Position, Symmetry},
};

pub fn recognises(text: &str) -> bool {
    Header::find(text).is_some_and(|header| !header.heads_numbered_list)
}

pub fn no_header<'a>() -> Drafts<'a> {
    Box::new(iter::once(Draft::failed(Reason::NoHeader, None)))
}

/// `None` if the text has no header.
pub fn drafts(text: &str, watch: Watch) -> Option<Drafts<'_>> {
    let header = Header::find(text)?;
    let Header { delimiter, main, line, .. } = header;
    let is_row = move |line: &str| {
        let cell = line.split(char::from(delimiter)).nth(main).filter(|cell| cell.len() < line.len());
        cell.is_some_and(|cell| {
            has_joined_squares(cell) || whole_move(cell).is_some() || resembles_board(cell)
        })
    };
    let mut rows =
        Rows::new(text, delimiter, watch, is_row).skip_while(move |row| row.line <= line).peekable();
    Some(Box::new(iter::from_fn(move || {
        // Files that were joined repeat their header.
        let first = rows.find(|row| !header.is_repeated_by(row) && !is_idle(&header, row))?;
        let Layout::Moves { game, turn } = header.layout else {
            return Some(game_in(&header, &first).unwrap_or_else(|reason| Draft::failed(reason, first.line)));
        };
        let mut moves = MoveRows::new(&header, &first);
        let mut above = Place::of(&first, game, turn);
        let mut goes_on = |row: &Row| {
            is_stray(&header, row)
                || !header.is_repeated_by(row) && above.advance_to(Place::of(row, game, turn))
        };
        while let Some(row) =
            rows.next_if(|row| !is_stray(&header, &first) && !moves.draft.is_crowded() && goes_on(row))
        {
            moves.add_later(&row);
        }
        Some(moves.draft)
    })))
}

/// A row with no moves anywhere, such as a forfeit or a sum.
fn is_idle(header: &Header, row: &Row) -> bool {
    let cell = row.cell(header.main);
    let is_empty = cell.is_empty() || cell == "-" && header.layout == Layout::Games;
    is_empty
        && row.fault.is_none()
        && row.cells().map(count_squares).sum::<usize>() < 2
        && !row.cells().any(resembles_board)
}

/// A line that is no row of this table, and so is part of no game.
fn is_stray(header: &Header, row: &Row) -> bool {
    row.width() <= header.main || row.width() == 1 && whole_mark(row.cell(0)).is_none()
}

/// Refuses a row whose cells have slipped from under their names.
fn check_shape(header: &Header, row: &Row) -> Result<(), Reason> {
    let names = header.names.len();
    let cells = row.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    // The delimiters of a comment at the end of a row part no cells.
    let ends_in_comment = || {
        let last = tokens(row.cell(names - 1)).last();
        last.is_some_and(|last| last.kind == Kind::Comment && last.text.starts_with(['#', '%', '/']))
    };
    if let Some(reason) = &row.fault {
        Err(reason.clone())
    } else if cells > names && !ends_in_comment() {
        Err(Reason::RowTooWide { cells, names })
    } else if row.cell(header.main).is_empty() {
        Err(Reason::MovesElsewhere(quote(&header.names[header.main])))
    } else {
        Ok(())
    }
}

/// The position that a row gives, in any column.
fn position_in(header: &Header, row: &Row) -> Result<Option<Position>, Reason> {
    let read = |cell: &str| {
        let side = row.cell(header.side);
        read_position(cell, to_ascii_forms(side).parse().ok()).map_err(|error| match error {
            BoardError::NoSide => Reason::NoSide(quote(side)),
            _ => Reason::NotAPosition(quote(cell)),
        })
    };
    let mut found = None;
    for (column, cell) in row.cells().take(header.names.len()).enumerate() {
        let name = &header.names[column];
        found = match start_in(name, cell) {
            Err(Reason::NotAPosition(_)) => Some(read(cell)?),
            Ok(None) if header.layout == Layout::Positions && column == header.main => Some(read(cell)?),
            // A board may have discs of one colour only.
            Ok(None) if name == "board" => read(cell).ok().or(found),
            start => start?.or(found),
        };
    }
    Ok(found)
}

/// The cells of a row that are neither empty nor its moves, with their columns.
fn other_cells<'a>(header: &'a Header, row: &'a Row) -> impl Iterator<Item = (usize, &'a str)> {
    let moves = header.spread(row);
    let cells = row.cells().take(header.names.len()).enumerate();
    cells.filter(move |&(column, cell)| !cell.is_empty() && !moves.contains(&column) && header.is_tag(column))
}

fn add_tags(draft: &mut Draft, header: &Header, row: &Row) {
    other_cells(header, row)
        .for_each(|(column, cell)| draft.extend_tag(&header.names[column], cell, row.line));
}

fn game_in(header: &Header, row: &Row) -> Result<Draft, Reason> {
    check_shape(header, row)?;
    let moves: Vec<_> = header.spread(row).map(|column| row.cell(column)).collect();
    let mut draft = match header.layout {
        Layout::Positions => Draft::default(),
        _ => transcript::one_game(&moves.join(" "), Some(row.line)),
    };
    draft.start = position_in(header, row)?.unwrap_or(draft.start);
    add_tags(&mut draft, header, row);
    Ok(draft)
}

/// What a row of one move says of its place.
struct Place {
    game: String,
    turn: Option<u64>,
    has_board: bool,
}

impl Place {
    fn of(row: &Row, game: Option<usize>, turn: Option<usize>) -> Self {
        let has_board = row.cells().any(resembles_board);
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

/// A game with a row for each move. Its tags are the columns that do not change.
struct MoveRows<'a> {
    header: &'a Header,
    draft: Draft,
    /// Where its moves lead, unless one is wrong.
    position: Option<Position>,
}

impl<'a> MoveRows<'a> {
    fn new(header: &'a Header, first: &Row) -> Self {
        let start = position_in(header, first).ok().flatten().unwrap_or(Position::START);
        let mut game = Self { header, draft: Draft::new(start), position: Some(start) };
        add_tags(&mut game.draft, header, first);
        game.add(first);
        game
    }

    fn add_later(&mut self, row: &Row) {
        if is_idle(self.header, row) {
        } else if is_stray(self.header, row) {
            self.draft.strays.extend(self.mark(row).err().map(|reason| (reason, row.line)));
        } else if self.draft.fault.is_none() {
            self.add(row);
        }
    }

    fn add(&mut self, row: &Row) {
        match self.mark(row) {
            Ok(mark) => {
                self.draft.push(mark, row.line);
                self.position = self.position.and_then(|mut at| advance(&mut at, mark).then_some(at));
            }
            Err(reason) => self.draft.fail(reason, row.line),
        }
        let header = self.header;
        let cells = row.cells().take(header.names.len()).enumerate();
        for (column, cell) in cells.filter(|&(column, cell)| column != header.main && !cell.is_empty()) {
            self.draft.tags.retain(|tag| tag.name != header.names[column] || tag.value == cell);
            if header.is_tag(column) && has_square(cell) {
                self.leave(column, cell, row.line);
            }
        }
    }

    fn leave(&mut self, column: usize, cell: &str, line: usize) {
        let Header { names, keys, main, .. } = self.header;
        let name = &names[column];
        if keys[column] == keys[*main] || keys[column].is_empty() && column == main + 1 {
            self.draft.fail(Reason::left_over(name, cell), line);
        } else if whole_move(cell).is_none() {
            self.draft.leave(name, cell, line);
        } else if let Some(squares) = self.draft.columns.iter_mut().find(|squares| squares.name == *name) {
            squares.value.extend([" ", cell]);
        } else if !may_quote_moves(name) {
            self.draft.columns.push(Field { name: name.clone(), value: cell.into(), line: Some(line) });
        }
    }

    /// A canonical table has turned each row on its own, so a move is turned back as its board is.
    fn mark(&self, row: &Row) -> Result<Mark, Reason> {
        check_shape(self.header, row)?;
        let cell = row.cell(self.header.main);
        let Mark::Move(mut action) = whole_mark(cell).ok_or_else(|| Reason::NotAMove(quote(cell)))? else {
            return Ok(Mark::Blank);
        };
        if let Some((shown, reached)) = position_in(self.header, row)?.zip(self.position) {
            let back = Symmetry::ALL.into_iter().find(|turning| turning.apply(shown).board == reached.board);
            action = back.ok_or(Reason::OtherBoard)?.apply(action);
        }
        let side = row.cell(self.header.side).parse();
        Ok(side.map_or(Mark::Move(action), |side| Mark::MoveBy(side, action)))
    }
}
