//! Finds a table's header, and what its columns mean.

use super::{Row, rows, trimmed};
use crate::notation::{
    records::movetext::{count_squares, has_joined_squares, whole_move},
    text::to_ascii_forms,
    watch::Watch,
};

/// The header and the first game are looked for in this much of a file.
const SAMPLE_BYTES: usize = 64 * 1024;
const SAMPLE_ROWS: usize = 100;
/// Every game gets a copy of each.
const LONGEST_NAME: usize = 100;

// Names are compared in small letters, without spaces or punctuation. The earlier in a list is preferred.
const GAMES: &[&str] =
    &["transcript", "moves", "gamemoves", "movelist", "movesequence", "sequence", "kifu", "record", "棋譜"];
const MOVES: &[&str] = &["move", "square", "played", "zug", "coup", "着手", "手", "座標"];
const GAME_NUMBERS: &[&str] =
    &["game", "gameid", "gameno", "gamenumber", "gamenum", "match", "matchid", "partie", "対局"];
const TURNS: &[&str] = &["ply", "turn", "moveno", "movenumber", "movenum", "手数"];
const SIDES: &[&str] = &["tomove", "color", "colour", "side", "player", "手番"];
const PLAYERS: [(&str, &[&str]); 2] = [
    (
        "Black",
        &[
            "black",
            "blackname",
            "blackplayer",
            "blackplayername",
            "playerblack",
            "pb",
            "schwarz",
            "noir",
            "黒",
            "黒番",
        ],
    ),
    (
        "White",
        &[
            "white",
            "whitename",
            "whiteplayer",
            "whiteplayername",
            "playerwhite",
            "pw",
            "weiß",
            "weiss",
            "blanc",
            "白",
            "白番",
        ],
    ),
];

/// What a row holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    Games,
    /// With the columns that number the games and their turns.
    Moves {
        game: Option<usize>,
        turn: Option<usize>,
    },
}

pub struct Header {
    pub delimiter: u8,
    /// How many rows of title stand above it.
    pub place: usize,
    /// What each column's tag is called.
    pub names: Vec<String>,
    pub moves: usize,
    pub side: Option<usize>,
    pub rows: Rows,
    /// There are only numbers beside its games, which makes it a list of transcripts too.
    pub heads_numbered_list: bool,
    keys: Vec<String>,
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let delimiters = b"\t;,".iter().filter(|delimiter| sample.as_bytes().contains(delimiter));
        delimiters.copied().find_map(|delimiter| {
            let rows: Vec<_> =
                rows(sample, delimiter, Watch::default()).flatten().take(SAMPLE_ROWS).collect();
            let above = rows.iter().take_while(|row| !has_moves(row)).count();
            let named = (0..above).find_map(|place| Self::new(delimiter, place, &rows, named_column));
            named.or_else(|| Self::new(delimiter, above.checked_sub(1)?, &rows, fullest_column))
        })
    }

    fn new(
        delimiter: u8,
        place: usize,
        rows: &[Row],
        choose: fn(&[String], &[Row]) -> Option<usize>,
    ) -> Option<Self> {
        let (own, below) = rows[place..].split_first()?;
        let keys: Vec<_> = own.cells.iter().map(key).collect();
        let moves = choose(&keys, below).filter(|_| keys.len() > 1)?;
        let column = |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        let is_number = |cell: &str| cell.parse::<f64>().is_ok();

        let name_of = |(column, cell): (usize, &str)| match trimmed(cell) {
            "" => format!("Column{}", column + 1),
            name => name.chars().take(LONGEST_NAME).collect(),
        };
        let mut names: Vec<_> = own.cells.iter().enumerate().map(name_of).collect();
        for (tag, spellings) in PLAYERS {
            // `black` may also count discs.
            let names_player = |&at: &usize| {
                spellings.contains(&&*keys[at]) && !below.iter().all(|row| is_number(row.cell(at)))
            };
            if let Some(player) = (0..keys.len()).find(names_player) {
                names[player] = tag.into();
            }
        }
        // An `id` may also count rows.
        let id = column(&["id", "no", "nr"])
            .filter(|&id| matches!(below, [one, two, ..] if one.cell(id) == two.cell(id)));
        let is_by_moves = below.iter().all(|row| count_squares(&to_ascii_forms(row.cell(moves))) <= 1);
        let rows = match is_by_moves {
            true => Rows::Moves { game: column(GAME_NUMBERS).or(id), turn: column(TURNS) },
            false => Rows::Games,
        };
        let is_numbered =
            |row: &Row| (0..keys.len()).all(|at| at == moves || row.cell(at).parse::<i64>().is_ok());
        let heads_numbered_list = !is_by_moves && below.iter().all(is_numbered);
        Some(Self { delimiter, place, names, moves, side: column(SIDES), rows, heads_numbered_list, keys })
    }

    pub fn is_repeated_by(&self, row: &Row) -> bool {
        key(row.cell(self.moves)) == self.keys[self.moves]
    }

    pub fn is_tag(&self, column: usize) -> bool {
        let is_of_turn = |turn| {
            [turn, self.side].contains(&Some(column))
                || ["board", "legalmoves"].contains(&&*self.keys[column])
        };
        column != self.moves && !matches!(self.rows, Rows::Moves { turn, .. } if is_of_turn(turn))
    }
}

fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// No game may be taken for a title or a header, though those may name a square.
fn has_moves(row: &Row) -> bool {
    let cells = row.cells.iter().collect::<Vec<_>>().join(" ");
    let cells = to_ascii_forms(&cells);
    let words = cells.split(|character: char| !character.is_ascii_alphanumeric());
    has_joined_squares(&cells) || words.filter(|word| word.len() == 2 && count_squares(word) == 1).count() > 1
}

/// Whether a cell is meant as moves, even with a slip in it.
fn is_moves(cell: &str) -> bool {
    let cell = to_ascii_forms(trimmed(cell));
    let squares = count_squares(&cell);
    whole_move(&cell).is_some() || squares > 1 && 2 * squares >= cell.matches(char::is_alphabetic).count()
}

/// A column with a name for moves that also holds some: `moves` may count them.
fn named_column(keys: &[String], below: &[Row]) -> Option<usize> {
    let named = GAMES.iter().chain(MOVES).filter_map(|name| keys.iter().position(|key| key == name));
    let has_squares = |cell: &str| is_moves(cell) || has_joined_squares(cell);
    named.into_iter().find(|&column| below.iter().any(|row| has_squares(row.cell(column))))
}

/// In any other language, the column with the most squares, if the row above the first game has only names.
fn fullest_column(keys: &[String], below: &[Row]) -> Option<usize> {
    let squares = |column: usize| {
        below.iter().map(move |row| row.cell(column)).filter(|cell| is_moves(cell)).map(count_squares)
    };
    let fullest = (0..keys.len()).max_by_key(|&column| squares(column).sum::<usize>())?;
    let is_header = below.first()?.cells.len() == keys.len()
        && !keys[fullest].is_empty()
        && keys.iter().all(|key| key.parse::<u64>().is_err() && whole_move(key).is_none());
    (is_header && squares(fullest).any(|squares| squares > 1)).then_some(fullest)
}
