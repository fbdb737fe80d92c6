//! The positions in a command's input, which may be a board, a list of them, or games.

use super::input::Source;
use crate::{
    api::{
        Code, Input, Problem, Request,
        inputs::{Line, no_game},
        operations::{replay::Replay, winners::read_cases},
    },
    notation::{
        BoardError, FileError, Format, Records,
        board::{BoardText, is_mostly_cells, read_position},
        encoding::decode_any,
        judge::Case,
        obf,
        records::moves_in,
        text::{lines, quote, without_notes},
        watch::Watch,
    },
    rules::{Board, Color, Game, Position},
};

/// Each with the number of its line or game.
type Numbered = Vec<(usize, Position)>;

pub enum Positions {
    One(Position),
    Lines(Numbered),
    EndgameList(Numbered),
    /// Where each game ends.
    Games(Numbered),
}

/// The one position, with the moves that led to it if the input is a game.
pub fn line(source: &Source, bytes: &[u8], to_move: Option<Color>) -> Result<Line, Problem> {
    let position = only(source, bytes, to_move)?;
    let record = Records::open(bytes).ok().and_then(|records| records.games().next()?.ok());
    let game = record.map(|record| record.game).filter(|game| game.position() == position);
    Ok(Line { has_moves: game.is_some(), game: game.unwrap_or(Game::new(position)) })
}

fn only(source: &Source, bytes: &[u8], to_move: Option<Color>) -> Result<Position, Problem> {
    match read(source, bytes, to_move, false)? {
        Positions::One(position) => Ok(position),
        Positions::Lines(cases) | Positions::EndgameList(cases) | Positions::Games(cases) => {
            match cases[..] {
                [(_, position)] => Ok(position),
                _ => Err(Code::InvalidRequest.because(format!(
                    "this holds {} positions; give one, or use batch for several",
                    cases.len()
                ))),
            }
        }
    }
}

pub fn all(source: &Source, bytes: &[u8], to_move: Option<Color>) -> Result<Positions, Problem> {
    read(source, bytes, to_move, !source.is_argument)
}

/// Eight rows and a side are both a board and a list of one.
fn read(
    source: &Source,
    bytes: &[u8],
    to_move: Option<Color>,
    prefers_list: bool,
) -> Result<Positions, Problem> {
    let records = Request::<Replay>::read("", bytes.into())?.input;
    if records.format() != Format::Transcript || Records::json_in(bytes)?.is_some() {
        return with_own_sides(ends_of_games(&records)?.ok_or_else(no_game)?, to_move);
    }
    let text = &*decode_any(bytes).map_err(FileError::from)?;
    let list = match read_cases(text, &Watch::default()) {
        Ok(cases) if cases.len() != 1 || prefers_list => {
            return with_own_sides(Positions::EndgameList(numbered(cases)), to_move);
        }
        list => list,
    };
    if let Some(position) = board_and_moves(text, to_move) {
        return position.map(Positions::One);
    }
    let (is_obf, has_lines) = (obf::is_obf(text), lines(text).nth(1).is_some());
    // As one board, an OBF file would end at its first notes.
    let board_error = match text.parse::<BoardText>() {
        Ok(board) if !(is_obf && has_lines && without_notes(text) != text) => {
            return board.position(to_move).map(Positions::One).map_err(board_problem);
        }
        board => board.err().map(Problem::from),
    };
    let obf_error = match is_obf.then(|| obf::read(text, to_move)) {
        Some(Ok(cases)) if has_lines => return Ok(Positions::Lines(numbered(cases))),
        Some(Ok(cases)) => return Ok(Positions::One(cases[0].position)),
        other => {
            other.and_then(Result::err).map(|(line_number, error)| board_problem(error).on_line(line_number))
        }
    };
    let list_error = match list {
        Ok(cases) => return with_own_sides(Positions::One(cases[0].position), to_move),
        Err(problem) => problem,
    };

    // Failing all else, the error is that of what the text most resembles.
    let has_moves = records.games().flatten().any(|record| !record.game.turns().is_empty());
    let starts_with_row = lines(text).next().is_some_and(|line| is_mostly_cells(line.text));
    match (obf_error, board_error) {
        (Some(problem), _) if !has_moves => Err(problem),
        (None, _) if starts_with_row && lines(text).nth(8).is_some() => Err(list_error),
        (None, Some(problem)) if starts_with_row && !has_moves => Err(problem),
        (_, board_error) => match ends_of_games(&records)? {
            Some(ends) => with_own_sides(ends, to_move),
            None => {
                Err(board_error.filter(|_| !source.is_argument || text.len() >= 48).unwrap_or_else(|| {
                    Code::InvalidRequest.because(format!(
                        "{} is not a file, a board or a transcript such as f5d6",
                        quote(text)
                    ))
                }))
            }
        },
    }
}

/// A board among lines of moves either shows where they lead, or is where they start.
fn board_and_moves(text: &str, to_move: Option<Color>) -> Option<Result<Position, Problem>> {
    let moves_of =
        |line| moves_in(line).ok().filter(|moves| moves.iter().any(|action| action.square().is_some()));
    let moves: Vec<_> = lines(text).filter_map(|line| moves_of(line.text)).flatten().collect();
    let others: Vec<_> = lines(text).map(|line| line.text).filter(|line| moves_of(line).is_none()).collect();
    let rest = others.join("\n");
    let is_one_board =
        !moves.is_empty() && (others.len() == 1 || !obf::is_obf(&rest) || without_notes(&rest) == rest);
    let board: Board = rest.parse().ok().filter(|_| is_one_board)?;
    let mut end = Position::START;
    if moves.iter().all(|&action| end.play_or_pass(action).is_ok()) && end.board == board {
        return Some(Ok(end));
    }
    Some(read_position(&rest, to_move).map_err(board_problem).and_then(|mut position| {
        let refusal = |refusal| {
            Code::IllegalMove.because(format!(
                "the moves beside the board neither lead to it nor go on from it: {refusal}"
            ))
        };
        moves.iter().try_for_each(|&action| position.play_or_pass(action).map(drop)).map_err(refusal)?;
        Ok(position)
    }))
}

fn numbered(cases: Vec<Case>) -> Numbered {
    cases.into_iter().map(|case| (case.line_number, case.position)).collect()
}

fn ends_of_games(records: &Records<'_>) -> Result<Option<Positions>, Problem> {
    let ends = records.games().zip(1..).map(|(record, number)| Ok((number, record?.game.position())));
    let ends = ends.collect::<Result<Numbered, Problem>>()?;
    Ok(match ends[..] {
        [] => None,
        [(_, end)] => Some(Positions::One(end)),
        _ => Some(Positions::Games(ends)),
    })
}

fn with_own_sides(positions: Positions, to_move: Option<Color>) -> Result<Positions, Problem> {
    match to_move {
        Some(_) => {
            Err(Code::InvalidRequest.because("--to-move is for a bare board, and this input says who moves"))
        }
        None => Ok(positions),
    }
}

fn board_problem(error: BoardError) -> Problem {
    Code::InvalidBoard
        .because(format!("{error}{}", if error == BoardError::NoSide { ", or give --to-move" } else { "" }))
}
