//! Seeded games of the engine against itself, or of random moves.

use std::{ops::Range, time::Duration};

use fastrand::Rng;

use super::dice::dice_for;
use crate::{
    rules::{Move, Position, Square},
    search::{Engine, Level, Limits},
    workers,
};

/// So many games of random moves are worth a change of thread.
const RANDOM_GAMES_A_SHARE: u64 = 1000;

pub struct SelfPlay {
    /// Of both sides. With none, every legal move is as likely.
    pub level: Option<Level>,
    pub seed: u32,
    /// Each game starts with so many random moves that leave it level.
    pub opening: Option<usize>,
    /// The level takes over after so many turns.
    pub random_moves: usize,
    /// For each move of level 10.
    pub time_a_move: Duration,
}

impl SelfPlay {
    /// Plays on all the engine's threads, and gives `emit` the transcripts in order, some at a time.
    pub fn play<E>(
        &self,
        games: u64,
        engine: &Engine,
        emit: impl FnMut(Vec<String>) -> Result<(), E>,
    ) -> Result<(), E> {
        let share = if self.level.is_some() || self.opening.is_some() { 1 } else { RANDOM_GAMES_A_SHARE };
        let shares =
            (0..games).step_by(share as usize).map(|first| first..games.min(first.saturating_add(share)));
        let play = |numbers: Range<u64>| numbers.map(|number| self.transcript(number, engine)).collect();
        workers::in_order(engine.options().threads.get(), shares, play, emit)
    }

    fn transcript(&self, number: u64, engine: &Engine) -> String {
        let mut dice = dice_for(self.seed, number);
        let opening =
            self.opening.map(|moves| engine.level_opening(dice.u64(..), moves).0).unwrap_or_default();
        let mut position = opening.position();
        let mut transcript = opening.transcript();
        transcript.reserve(2 * position.board.empties().len());
        let kernel = engine.options().kernel;
        for turn in 0.. {
            let action = match self.level.filter(|_| turn >= self.random_moves) {
                Some(level) => self.move_at(level, position, engine, &mut dice),
                None => dice.choice(kernel.legal_moves(position)).map_or(Move::Pass, Move::Place),
            };
            // The only refusal is of a pass when the game is over.
            if position.play(action).is_err() {
                break;
            }
            transcript.extend(action.square().map(Square::name));
        }
        transcript
    }

    fn move_at(&self, level: Level, position: Position, engine: &Engine, dice: &mut Rng) -> Move {
        let limits =
            if level == Level::STRONGEST { Limits::within(self.time_a_move) } else { Limits::default() };
        engine.move_at(level, dice.u64(..), position, &limits).map_or(Move::Pass, |chosen| chosen.action)
    }
}
