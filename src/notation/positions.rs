//! The positions in a file: a board, a list of them, or where its games end. [`Kind::of`] alone says which.

use super::{
    BoardError, Format, GameError, Records,
    board::{has_rows, is_mostly_cells, read_position, resembles_board, split_position},
    judge::{Case, LineError, endgame_list},
    obf,
    records::{count_squares, moves_in},
    text::{lines, quote, without_notes},
    watch::Watch,
};
use crate::rules::{Board, Color, Game, IllegalMove, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One board, perhaps among lines of moves.
    Board,
    Obf,
    EndgameList,
    Games,
}

/// A position and the way to it, with the number of its line or game.
pub struct Place {
    pub number: usize,
    pub game: Game,
}

#[derive(Debug)]
pub enum PositionsError {
    Empty,
    /// Quoted.
    Unknown(String),
    /// With its line, in a list.
    Board(BoardError, Option<usize>),
    List(LineError),
    Game(GameError),
    NoGame,
    /// The moves beside a board neither lead to it nor go on from it.
    StrayMoves(IllegalMove),
    /// A side was given for an input that says who moves.
    NeedlessSide,
}

impl Kind {
    fn of(file: &Records<'_>) -> Self {
        let lines = || obf::position_lines(file.text()).map(|line| line.text);
        let has_moves = |line: &str| count_squares(without_notes(line)) > 0;
        let boards = || lines().filter(|line| is_board_line(line));
        // Positions with titles are games that have no moves yet.
        let is_titled = || {
            lines().next().is_some_and(|first| split_position(first).is_none() && moves_in(first).is_err())
                && file.games().next().is_some_and(|game| game.is_ok())
        };
        match boards().take(2).count() {
            _ if file.format() != Format::Transcript => Self::Games,
            0 if is_endgame_list(lines()) => Self::EndgameList,
            0 if has_rows(file.text()) || !lines().any(has_moves) && file.games().next().is_none() => {
                Self::Board
            }
            1 if !boards().any(has_moves) && !is_titled() => Self::Board,
            2 if !lines().any(has_moves) && !is_titled() => Self::Obf,
            _ => Self::Games,
        }
    }
}

/// Whether bare rows and a side are all that there is, or are followed by more of their kind.
fn is_endgame_list<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let is_end = |line: &str| line.eq_ignore_ascii_case("endofinput");
    let is_row = |line: &str| line.len() <= 16 && is_mostly_cells(line);
    match lines.take(12).collect::<Vec<_>>()[..] {
        [first, ..] if !is_row(first) => is_end(first),
        [_, _, _, _, _, _, _, _, ninth] => is_end(ninth) || ninth.parse::<Color>().is_ok(),
        ref start => start.iter().skip(9).any(|line| is_row(line) || is_end(line)),
    }
}

/// Whether a line is meant as a whole board, in cells or as FEN.
fn is_board_line(line: &str) -> bool {
    let line = without_notes(line);
    let is_fen =
        line.split(' ').next().is_some_and(|rows| rows.matches('/').count() == 7 && !rows.contains(':'));
    is_fen
        || resembles_board(line)
        || line.len() >= 64 && is_mostly_cells(line) && line.contains(char::is_alphabetic)
}

/// `to_move` is for boards that name no side.
pub fn read(file: &Records<'_>, to_move: Option<Color>) -> Result<(Kind, Vec<Place>), PositionsError> {
    let (kind, text) = (Kind::of(file), file.text());
    let place = |case: Case| Place { number: case.line_number, game: Game::new(case.position) };
    let places: Vec<_> = match kind {
        Kind::Board => vec![Place { number: 1, game: board(text, to_move)? }],
        Kind::Obf => {
            let cases =
                obf::read(text, to_move).map_err(|(line, error)| PositionsError::Board(error, Some(line)))?;
            cases.into_iter().map(place).collect()
        }
        Kind::EndgameList => endgame_list::read(text, &Watch::default())
            .map_err(PositionsError::List)?
            .into_iter()
            .map(place)
            .collect(),
        Kind::Games => {
            let ends = file.games().zip(1..).map(|(record, number)| Ok(Place { number, game: record?.game }));
            ends.collect::<Result<_, _>>().map_err(PositionsError::Game)?
        }
    };
    let has_other_side =
        |place: &Place| kind == Kind::Games || Some(place.game.position().to_move) != to_move;
    match kind {
        Kind::Games if places.is_empty() => Err(PositionsError::NoGame),
        Kind::Games | Kind::EndgameList if to_move.is_some() && places.iter().any(has_other_side) => {
            Err(PositionsError::NeedlessSide)
        }
        _ => Ok((kind, places)),
    }
}

/// Lines of moves beside a board either lead to it, or start from it.
fn board(text: &str, to_move: Option<Color>) -> Result<Game, PositionsError> {
    let moves_of =
        |line| moves_in(line).ok().filter(|moves| moves.iter().any(|action| action.square().is_some()));
    let moves: Vec<_> = lines(text).filter_map(|line| moves_of(line.text)).flatten().collect();
    let is_comment = |line: &str| line.starts_with(['%', '#']);
    let drawn: Vec<_> =
        text.split(['\n', '\r']).filter(|line| moves_of(line).is_none() && !is_comment(line)).collect();
    let drawn = drawn.join("\n");
    let play = |start| {
        let mut game = Game::new(start);
        moves.iter().try_for_each(|&action| game.play(action).map(drop)).map(|()| game)
    };
    match (lines(&drawn).count(), play(Position::START)) {
        (0, _) => Err(PositionsError::Empty),
        (_, Ok(game)) if !moves.is_empty() && drawn.parse::<Board>() == Ok(game.position().board) => Ok(game),
        (count, _) => {
            match read_position(if count == 1 { obf::without_score(drawn.trim()) } else { &drawn }, to_move) {
                Ok(start) => play(start).map_err(PositionsError::StrayMoves),
                Err(BoardError::NotACell { .. } | BoardError::Digit { .. } | BoardError::CellCount(_))
                    if !lines(&drawn).any(|line| is_mostly_cells(line.text) || is_board_line(line.text)) =>
                {
                    Err(PositionsError::Unknown(quote(drawn.trim())))
                }
                Err(error) => Err(PositionsError::Board(error, None)),
            }
        }
    }
}
