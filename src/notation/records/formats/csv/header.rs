//! Finds a table's header, and what its columns mean.

use super::rows::{Row, Rows};
use crate::{
    notation::{
        board::resembles_board,
        comments::DELIMITERS,
        lexer::{count_squares, has_joined_squares, whole_mark, whole_move},
        records::keys::{self, key, may_quote_moves},
        watch::Watch,
    },
    rules::{Board, Color, Position},
};

/// The header and the first game are looked for in this much of a file.
const SAMPLE_BYTES: usize = 64 * 1024;
const SAMPLE_ROWS: usize = 100;
/// Every game gets a copy of each.
const LONGEST_NAME: usize = 100;

const SINGLE_MOVES: &[&str] = &["move", "square", "played", "zug", "coup", "着手", "手", "座標"];
const GAME_NUMBERS: &[&str] =
    &["game", "gameid", "gameno", "gamenumber", "gamenum", "match", "matchid", "partie", "対局"];
const TURNS: &[&str] = &["ply", "turn", "moveno", "movenumber", "movenum", "手数"];

/// What a row holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Games,
    /// With the columns that number the games and their turns.
    Moves {
        game: Option<usize>,
        turn: Option<usize>,
    },
    Positions,
}

pub struct Header {
    pub delimiter: u8,
    pub line: usize,
    /// What each column's tag is called.
    pub names: Vec<String>,
    pub keys: Vec<String>,
    /// That of the moves, or else that of the boards.
    pub main: usize,
    pub side: Option<usize>,
    pub layout: Layout,
    /// There are only numbers beside its games, which makes it a list of transcripts too.
    pub heads_numbered_list: bool,
}

/// Finds the main column among these keys, with the rows below them.
type Choice = fn(&[String], &[Row]) -> Option<usize>;

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        DELIMITERS.into_iter().filter(|&delimiter| sample.contains(delimiter)).find_map(|delimiter| {
            let delimiter = delimiter as u8;
            let rows = Rows::new(sample, delimiter, Watch::default(), |_| false);
            let rows: Vec<_> = rows.take(SAMPLE_ROWS).filter(|row| row.fault.is_none()).collect();
            let above = rows.iter().take_while(|row| !has_data(row)).count();
            let at = |place: usize, choose: Choice| Self::new(delimiter, &rows[place..], choose);
            let named = |choose| (0..above).find_map(|place| at(place, choose));
            let unnamed = |choose| at(above.checked_sub(1)?, choose);
            named(named_column)
                .or_else(|| unnamed(fullest_column))
                .or_else(|| named(named_board_column))
                .or_else(|| unnamed(board_column))
        })
    }

    fn new(delimiter: u8, rows: &[Row], choose: Choice) -> Option<Self> {
        let (own, below) = rows.split_first()?;
        let keys: Vec<_> = own.cells().map(key).collect();
        let main = choose(&keys, below).filter(|_| keys.len() > 1)?;
        let column = |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        // An `id` may also count rows.
        let is_shared = |&id: &usize| matches!(below, [one, two, ..] if one.cell(id) == two.cell(id));
        let game = column(GAME_NUMBERS).or(column(&["id", "no", "nr"]).filter(is_shared));
        let is_side = |&next: &usize| below.iter().all(|row| row.cell(next).parse::<Color>().is_ok());
        // In another language, the side can only be told by its place.
        let has_unknown_names = column(keys::STARTS).is_none() && is_board(below.first()?.cell(main));
        let side = column(keys::SIDES).or(Some(main + 1).filter(|next| has_unknown_names && is_side(next)));
        let turn = column(TURNS);
        let names = names(own, &keys, below);
        let mut header = Self {
            delimiter,
            line: own.line,
            names,
            keys,
            main,
            side,
            layout: Layout::Games,
            heads_numbered_list: false,
        };

        // The most rows decide, so that a bad one changes nothing.
        let rows_with = |is_counted: fn(usize) -> bool| {
            below
                .iter()
                .filter(|row| is_counted(header.spread(row).map(|at| count_squares(row.cell(at))).sum()))
                .count()
        };
        if rows_with(|squares| squares > 0) == 0 && below.iter().any(|row| is_board(row.cell(main))) {
            header.layout = Layout::Positions;
        } else if rows_with(|squares| squares == 1) > 2 * rows_with(|squares| squares > 1) {
            let boards = named_board_column(&header.keys, below).filter(|_| game.or(turn).is_none());
            header.layout = Layout::Moves { game, turn };
            // Each move is the answer to its own board.
            if let Some(boards) = boards.filter(|&boards| are_unrelated(below, boards)) {
                header.layout = Layout::Positions;
                header.main = boards;
            }
        } else {
            let is_numbered =
                |row: &Row| (0..own.width()).all(|at| at == main || row.cell(at).parse::<i64>().is_ok());
            header.heads_numbered_list = below.iter().all(is_numbered);
        }
        Some(header)
    }

    /// The columns of a row's moves. They may stand one to a cell, in the unnamed columns after the main one.
    pub fn spread(&self, row: &Row) -> std::ops::Range<usize> {
        let has_move = |&column: &usize| whole_mark(row.cell(column)).is_some();
        let is_unnamed = |&column: &usize| self.keys[column].is_empty();
        let later = (self.main + 1..self.keys.len()).take_while(is_unnamed).take_while(has_move);
        self.main..self.main + 1 + later.count()
    }

    pub fn is_repeated_by(&self, row: &Row) -> bool {
        let cell = row.cell(self.main);
        cell.len() <= 4 * LONGEST_NAME && !has_joined_squares(cell) && key(cell) == self.keys[self.main]
    }

    pub fn is_tag(&self, column: usize) -> bool {
        let Layout::Moves { turn, .. } = self.layout else { return column != self.main };
        ![Some(self.main), turn, self.side].contains(&Some(column))
            && !["board", "legalmoves"].contains(&&*self.keys[column])
    }
}

/// The tag of each column: its own name, or that of a player.
fn names(own: &Row, keys: &[String], below: &[Row]) -> Vec<String> {
    let name_of = |(column, cell): (usize, &str)| match cell {
        "" => format!("Column{}", column + 1),
        name => name.chars().take(LONGEST_NAME).collect(),
    };
    let mut names: Vec<_> = own.cells().enumerate().map(name_of).collect();
    for (color, tag) in [(Color::Black, "Black"), (Color::White, "White")] {
        // `black` may also count discs.
        let has_text = |column: usize| below.iter().any(|row| row.cell(column).parse::<f64>().is_err());
        if let Some(column) =
            (0..keys.len()).find(|&column| names_player(&keys[column], color) && has_text(column))
        {
            names[column] = tag.into();
        }
    }
    names
}

fn names_player(key: &str, color: Color) -> bool {
    let others: &[&str] = match color {
        Color::Black => &["pb", "schwarz", "noir", "黒", "黒番"],
        Color::White => &["pw", "weiß", "weiss", "blanc", "白", "白番"],
    };
    others.contains(&key)
        || matches!(
            key.split_once(color.name()),
            Some(("", "" | "name" | "player" | "playername") | ("player", ""))
        )
}

/// No game or board may be taken for a title or a header, though those may name a square.
fn has_data(row: &Row) -> bool {
    let words = row.cells().flat_map(|cell| cell.split(|character: char| !character.is_alphanumeric()));
    row.cells().any(|cell| has_joined_squares(cell) || resembles_board(cell))
        || words.filter_map(|word| whole_move(word)?.square()).count() > 1
}

/// Whether a cell is meant as moves, even with a slip in it.
fn is_moves(cell: &str) -> bool {
    let squares = count_squares(cell);
    whole_move(cell).is_some() || squares > 1 && 2 * squares >= cell.matches(char::is_alphabetic).count()
}

fn is_board(cell: &str) -> bool {
    resembles_board(cell) || cell.parse::<Position>().is_ok()
}

fn first_named(keys: &[String], names: &[&[&str]], fits: impl Fn(usize) -> bool) -> Option<usize> {
    let mut columns =
        names.iter().copied().flatten().filter_map(|name| keys.iter().position(|key| key == name));
    columns.find(|&column| fits(column))
}

/// A column with a name for moves that also holds some: `moves` may count them.
fn named_column(keys: &[String], below: &[Row]) -> Option<usize> {
    let has_squares = |cell: &str| count_squares(cell) > 0 && (is_moves(cell) || has_joined_squares(cell));
    first_named(keys, &[keys::MOVES, SINGLE_MOVES], |column| {
        below.iter().any(|row| has_squares(row.cell(column)))
    })
}

/// In any other language, the column with the most squares, if the row above the first game has only names.
fn fullest_column(keys: &[String], below: &[Row]) -> Option<usize> {
    let squares = |column: usize| {
        let whole_rows = below.iter().filter(|row| row.width() == keys.len());
        whole_rows.map(move |row| row.cell(column)).filter(|cell| is_moves(cell)).map(count_squares)
    };
    let is_header = below.iter().take(2).any(|row| row.width() == keys.len())
        && keys.iter().all(|key| key.parse::<u64>().is_err() && whole_move(key).is_none());
    let columns = (0..keys.len()).filter(|&column| is_header && !may_quote_moves(&keys[column]));
    let fullest = columns.max_by_key(|&column| squares(column).sum::<usize>())?;
    (!keys[fullest].is_empty() && squares(fullest).any(|squares| squares > 1)).then_some(fullest)
}

fn named_board_column(keys: &[String], below: &[Row]) -> Option<usize> {
    first_named(keys, &[keys::STARTS], |column| below.iter().any(|row| is_board(row.cell(column))))
}

fn board_column(keys: &[String], below: &[Row]) -> Option<usize> {
    let first = below.first().filter(|row| row.width() == keys.len())?;
    // A cell with more than a position is a line of a list.
    first.cells().position(|cell| resembles_board(cell) && cell.parse::<Board>().is_ok())
}

/// Whether two rows have boards that are not one move apart.
fn are_unrelated(rows: &[Row], column: usize) -> bool {
    let empties = |row: &Row| Some(row.cell(column).parse::<Board>().ok()?.empties().len());
    let [first, second, ..] = rows else { return false };
    empties(first).zip(empties(second)).is_some_and(|(before, after)| before != after + 1)
}
