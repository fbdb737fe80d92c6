//! The positions in a file: a board, a list of them, or where its games end. [`Kind::of`] alone says which.

use super::{
    BoardError, Format, GameError, Records,
    board::{has_rows, is_mostly_cells},
    comments::without_comments,
    contest::{LineError, endgame_list},
    lexer::{has_square, moves_in},
    position_list::{self, Part, Side},
    text::{LINE_ENDS, is_blank, lines, quote},
    watch::Watch,
};
use crate::rules::{Board, Color, Game, IllegalMove, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One board, perhaps among lines of moves.
    Board,
    /// Boards in lines or diagrams, with whatever ids and notes.
    List,
    EndgameList,
    Games,
}

/// A position and the way to it, with the number of its line or game.
pub struct Place {
    #[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only commands name places"))]
    pub number: usize,
    pub game: Game,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only commands report all of these"))]
pub enum PositionsError {
    Empty,
    /// Quoted.
    Unknown(String),
    Fault(BoardFault),
    Game(GameError),
    NoGame,
    /// A side was given for an input that says who moves.
    NeedlessSide,
}

/// What is wrong with a text that is meant as boards.
#[derive(Debug)]
pub enum BoardFault {
    /// With its line, in a list.
    Board(BoardError, Option<usize>),
    List(LineError),
    /// The moves beside a board neither lead to it nor go on from it.
    StrayMoves(IllegalMove),
    /// The diagram on this line is in no game, but one may be meant to start from it.
    StrayDiagram(usize),
}

impl From<BoardFault> for PositionsError {
    fn from(fault: BoardFault) -> Self {
        Self::Fault(fault)
    }
}

impl Kind {
    fn of(file: &Records<'_>, text: &str) -> Self {
        if file.format() != Format::Transcript {
            return Self::Games;
        }
        let parts: Vec<_> = lines(text).map(|line| Part::of(line.text)).collect();
        let count = |wanted| parts.iter().filter(|&&part| part == wanted).count();
        let has_games = || count(Part::Game) > 0;
        let has_moves = || count(Part::Moves) > 0;
        match count(Part::Board) {
            0 if is_endgame_list(text) => Self::EndgameList,
            0 if count(Part::Row) >= 16 && !has_games() && !has_moves() => Self::List,
            0 if has_rows(text) || !has_square(text) && file.games().next().is_none() => Self::Board,
            0 => Self::Games,
            _ if has_games() => Self::Games,
            1 if has_moves() && count(Part::Text) > 0 => Self::Games,
            1 if !has_moves() && has_different_boards(text) => Self::List,
            1 => Self::Board,
            _ if has_moves() => Self::Games,
            _ => Self::List,
        }
    }
}

/// A program may print one position both as a diagram and as a line.
fn has_different_boards(text: &str) -> bool {
    position_list::boards(text).windows(2).any(|pair| pair[0].1 != pair[1].1)
}

/// Whether bare rows and a side are all that there is, or are followed by more of their kind.
fn is_endgame_list(text: &str) -> bool {
    let is_end = |line: &str| line.eq_ignore_ascii_case("endofinput");
    let is_row = |line: &str| line.len() <= 16 && is_mostly_cells(line);
    let is_side = |line: &str| line.parse::<Color>().is_ok();
    match lines(text).map(|line| line.text).take(12).collect::<Vec<_>>()[..] {
        [first, ..] if !is_row(first) => is_end(first),
        [_, _, _, _, _, _, _, _, ninth] => is_end(ninth) || is_side(ninth),
        ref start => {
            start.iter().skip(9).any(|line| is_row(line) || is_end(line))
                && start.iter().all(|line| is_row(line) || is_side(line) || !line.contains(' '))
                && start.iter().any(|line| is_side(line) || is_end(line))
        }
    }
}

/// `to_move` is for boards that name no side.
pub fn read(file: &Records<'_>, to_move: Side) -> Result<(Kind, Vec<Place>), PositionsError> {
    let text = &*without_comments(file.text());
    let kind = Kind::of(file, text);
    let place = |(number, position)| Place { number, game: Game::new(position) };
    let places: Vec<_> = match kind {
        Kind::Board => vec![Place { number: 1, game: board(text, to_move)? }],
        Kind::List => {
            let list = position_list::read(text, to_move);
            list.map_err(|(line, error)| BoardFault::Board(error, Some(line)))?
                .into_iter()
                .map(place)
                .collect()
        }
        Kind::EndgameList => {
            let cases = endgame_list::read(text, &Watch::default()).map_err(BoardFault::List)?;
            cases.into_iter().map(|case| place((case.line_number, case.position))).collect()
        }
        Kind::Games => {
            let ends = file.games().zip(1..).map(|(record, number)| Ok(Place { number, game: record?.game }));
            ends.collect::<Result<_, _>>().map_err(PositionsError::Game)?
        }
    };
    let has_other_side = |place: &Place| {
        !place.game.turns().is_empty() || Some(place.game.position().to_move) != to_move.color
    };
    let must_agree = to_move.must_agree && to_move.color.is_some();
    match kind {
        Kind::Games if places.is_empty() => Err(PositionsError::NoGame),
        Kind::Games | Kind::EndgameList if must_agree && places.iter().any(has_other_side) => {
            Err(PositionsError::NeedlessSide)
        }
        _ => Ok((kind, places)),
    }
}

/// Lines of moves beside a board either lead to it, or start from it.
fn board(text: &str, to_move: Side) -> Result<Game, PositionsError> {
    let moves_of =
        |line| moves_in(line).ok().filter(|moves| moves.iter().any(|&action| action != Move::Pass));
    let moves: Vec<_> = lines(text).filter_map(|line| moves_of(line.text)).flatten().collect();
    let drawn = text.split(LINE_ENDS).filter(|line| moves_of(line).is_none()).collect::<Vec<_>>().join("\n");
    let play = |start| {
        let mut game = Game::new(start);
        moves.iter().try_for_each(|&action| game.play(action).map(drop)).map(|()| game)
    };
    match play(Position::START) {
        _ if drawn.chars().all(is_blank) => Err(PositionsError::Empty),
        Ok(game) if !moves.is_empty() && drawn.parse::<Board>() == Ok(game.position().board) => Ok(game),
        _ => Ok(play(drawn_position(&drawn, to_move)?).map_err(BoardFault::StrayMoves)?),
    }
}

/// A board alone, or else with a title and notes as in a list.
fn drawn_position(text: &str, to_move: Side) -> Result<Position, PositionsError> {
    let error = match to_move.read(text) {
        Ok(position) => return Ok(position),
        Err(error @ (BoardError::BothSides | BoardError::OtherSide { .. })) => {
            return Err(BoardFault::Board(error, None).into());
        }
        Err(error) => error,
    };
    let has = |part| lines(text).any(|line| Part::of(line.text) == part);
    match position_list::read(text, to_move).as_deref() {
        Ok(&[(_, position)]) if !has(Part::Moves) => Ok(position),
        Err((_, error)) if has(Part::Board) || *error == BoardError::NoSide => {
            Err(BoardFault::Board(error.clone(), None).into())
        }
        _ if has_rows(text) || has(Part::Board) || lines(text).any(|line| is_mostly_cells(line.text)) => {
            Err(BoardFault::Board(error, None).into())
        }
        _ => Err(PositionsError::Unknown(quote(text.trim()))),
    }
}
