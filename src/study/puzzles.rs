//! The puzzles in a game.

use std::ops::RangeInclusive;

use super::answer::{Answer, only_win};
use crate::{
    rules::{Game, Move, Position, Square},
    search::{Engine, Limits},
};

/// A position with three legal moves or more, of which only one wins.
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

impl Puzzle {
    /// Its solution, with best play after it and how many people would find it.
    pub fn answer(&self, engine: &Engine) -> Answer {
        Answer::around(self.position, self.solution, self.score, engine, &Limits::default())
            .expect("there is no limit")
    }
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
            let solution = only_win(position, engine, &Limits::default()).expect("there is no limit")?;
            let score = engine.solve(position, &Limits::default()).expect("there is no limit").score;
            Some(Puzzle { position, solution, score, played: played.action, turn })
        },
    )
}
