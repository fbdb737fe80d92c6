//! A file that is read for its games, but holds boards. Each is a game with no moves.

use std::collections::HashSet;

use super::{
    BoardError, Format, Records,
    board::has_rows,
    comments::without_comments,
    lexer::moves_in,
    position_list::{self, Part, Side},
    positions::{self, BoardFault, Kind, PositionsError},
    records::{has_moves, starts_with_moves},
    text::{lines, without_notes},
};
use crate::rules::{Color, Game, Position};

/// A file is gone through several times to tell boards from games, and nothing can stop that.
const LONGEST_BYTES: usize = 64 * 1024;

/// The games of a `file` that is better read as boards. `to_move` is for those that name no side.
pub fn games_of_boards(file: &Records<'_>, to_move: Option<Color>) -> Result<Option<Vec<Game>>, BoardFault> {
    let text = file.text();
    if text.is_empty() || text.len() > LONGEST_BYTES {
        return Ok(None);
    }
    let has_diagram = has_rows(text);
    let mut games = Vec::new();
    let mut has_bad_game = false;
    for record in file.games() {
        has_bad_game |= record.is_err();
        games.extend(record.map(|record| record.game));
        // Most files are told by their start.
        if games.len() == 2 && !has_bad_game && !has_diagram && to_move.is_none() {
            return Ok(None);
        }
    }
    let is_plain = !games.is_empty() && !has_bad_game && !has_diagram;
    if is_plain || has_damaged_moves(text) {
        return Ok(None);
    }
    match boards(file, Side { color: to_move, must_agree: false }) {
        // As a record, the same game has its tags too.
        Ok(boards) if boards == games && !has_bad_game => Ok(None),
        Ok(boards) if boards.len() >= games.len().max(1) => Ok(Some(boards)),
        Err(fault) if games.is_empty() => Err(fault),
        _ => check_diagrams(file, &games).map(|()| None),
    }
}

/// A diagram beside `games` may show one of their positions, or one from which none of them can be played.
fn check_diagrams(file: &Records<'_>, games: &[Game]) -> Result<(), BoardFault> {
    if file.format() != Format::Transcript {
        return Ok(());
    }
    let reached: HashSet<_> = games.iter().flat_map(Game::positions).map(|position| position.board).collect();
    let may_start_from = |board| {
        let mut games =
            games.iter().filter(|game| game.start() == Position::START && !game.turns().is_empty());
        games.any(|game| Color::BOTH.into_iter().any(|to_move| can_play(game, Position { board, to_move })))
    };
    let mut diagrams = position_list::boards(&without_comments(file.text())).into_iter();
    match diagrams.find(|&(_, board)| !reached.contains(&board) && may_start_from(board)) {
        Some((line, _)) => Err(BoardFault::StrayDiagram(line)),
        None => Ok(()),
    }
}

fn can_play(game: &Game, mut from: Position) -> bool {
    game.turns().iter().all(|turn| from.play(turn.action).is_ok())
}

/// Such a line is a bad game, and must not pass for a diagram's caption.
fn has_damaged_moves(text: &str) -> bool {
    let is_damaged =
        |line| Part::of(line) == Part::Moves && starts_with_moves(line) && moves_in(line).is_err();
    lines(text).any(|line| is_damaged(line.text))
}

/// Empty, if the file is not meant as boards.
fn boards(file: &Records<'_>, to_move: Side) -> Result<Vec<Game>, BoardFault> {
    let fault = match positions::read(file, to_move) {
        Ok((kind, places)) if kind != Kind::Games => {
            return Ok(places.into_iter().map(|place| place.game).collect());
        }
        Err(PositionsError::Fault(fault)) => Some(fault),
        _ => None,
    };
    // A board may look like something else: like a table if it has commas, or like a comment if `#` is black.
    let text = file.text();
    match whole_board(text, to_move).or_else(|| whole_board(&without_comments(text), to_move)) {
        Some(Ok(position)) => Ok(vec![Game::new(position)]),
        Some(Err(error)) => Err(BoardFault::Board(error, None)),
        None => fault.map_or(Ok(Vec::new()), Err),
    }
}

/// `None` unless the `text` is one board, with no moves and no further lines among its notes.
fn whole_board(text: &str, to_move: Side) -> Option<Result<Position, BoardError>> {
    let board = without_notes(text);
    if has_moves(board) || lines(&text[board.len()..]).nth(1).is_some() {
        return None;
    }
    Some(to_move.position(text.parse().ok()?))
}
