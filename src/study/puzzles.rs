//! The endgames in which exactly one move is proven to win.

use std::ops::RangeInclusive;

use crate::{
    rules::{Game, Move, Position, Square},
    search::{Engine, Limits},
};

/// A position with a choice of moves, of which only one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where it is.
    pub position: Position,
    /// The move that wins.
    pub solution: Square,
    /// By how much.
    pub score: i32,
    /// What the game went on with.
    pub played: Move,
    /// From 1, with passes counted.
    pub turn: usize,
}

/// Those of `game` that have so many `empties`. Each empty square more takes twice as long.
pub fn puzzles_in(
    game: &Game,
    empties: RangeInclusive<usize>,
    engine: &Engine,
) -> impl Iterator<Item = Puzzle> {
    let turns = game.positions().zip(game.turns()).zip(1..);
    turns.filter(move |((position, _), _)| empties.contains(&position.board.empties().len())).filter_map(
        |((position, played), turn)| {
            let solution = only_win(position, engine)?;
            let score = engine.solve(position, &Limits::default()).expect("there is no limit").score;
            Some(Puzzle { position, solution, score, played: played.action, turn })
        },
    )
}

fn only_win(position: Position, engine: &Engine) -> Option<Square> {
    let wins = |&square: &Square| {
        let mut after = position;
        after.play(square.into()).is_ok()
            && engine.winner(after, &Limits::default()).expect("there is no limit") == Some(position.to_move)
    };
    let mut winning = Some(position.legal_moves()).filter(|moves| moves.len() > 1)?.iter().filter(wins);
    winning.next().filter(|_| winning.next().is_none())
}
