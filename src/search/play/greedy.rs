//! The two greedy policies. They are heuristics, and often lose a won game.

use std::cmp::Reverse;

use crate::{
    rules::{Move, Position, Square, SquareSet, Turn},
    search::Playout,
};

/// Each side plays the legal move that flips most discs, the first in row-major order on a tie.
pub fn greedy(start: Position) -> Playout {
    play_out(start, |position| {
        let action = most_flips(*position, position.legal_moves()).map_or(Move::Pass, Move::Place);
        position.play(action).ok()
    })
}

/// Like [`greedy`], but a side with no legal move drops a disc on the first empty square, so the board
/// always fills. This is not legal Othello; it is what the classic contest program does.
pub fn greedy_no_pass(start: Position) -> Playout {
    play_out(start, |position| Some(position.drop_disc(most_flips(*position, position.board.empties())?)))
}

fn play_out(start: Position, mut take_turn: impl FnMut(&mut Position) -> Option<Turn>) -> Playout {
    let mut end = start;
    let turns = std::iter::from_fn(|| take_turn(&mut end)).collect();
    Playout { turns, end }
}

fn most_flips(position: Position, candidates: SquareSet) -> Option<Square> {
    candidates.iter().min_by_key(|&square| Reverse(position.flips(square).len()))
}
