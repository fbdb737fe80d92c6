//! The line behind a proven score.
//!
//! The tables cannot be trusted to hold it, so each move is proven to keep the score. They usually hold that proof,
//! which makes this cheap.

use super::Searcher;
use crate::{
    eval::Value,
    rules::{Move, Position, Sides, Square},
    search::{
        Playout, Stopped,
        vocabulary::{Horizon, MAX_SCORE, Window},
    },
};

impl Searcher {
    /// Plays out a position whose `score` is proven; `first` is the first square of the line, if known. The score was
    /// found at `horizon`, which only for a wipeout may be less than a proof.
    pub fn best_line(
        &mut self,
        start: Position,
        mut score: i32,
        mut first: Option<Square>,
        mut horizon: Horizon,
    ) -> Result<Playout, Stopped> {
        let mut line = Playout { turns: Vec::with_capacity(start.board.empties().len() + 2), end: start };
        loop {
            let legal = line.end.legal_moves();
            let action = match legal.iter().next() {
                None => Move::Pass,
                Some(any) => {
                    let square = match first.take() {
                        Some(known) => known,
                        None if legal.len() == 1 || score == -MAX_SCORE => any,
                        None => self.move_that_reaches(score, line.end.sides(), horizon)?,
                    };
                    horizon = horizon.after_move();
                    Move::Place(square)
                }
            };
            // The only refusal is of a pass when the game is over.
            let Ok(turn) = line.end.play(action) else { return Ok(line) };
            line.turns.push(turn);
            score = -score;
        }
    }

    /// A search that guesses may overlook a wipeout that it saw before, and then has to look further. It starts
    /// short of a proof because early in a game that might never end.
    fn move_that_reaches(&mut self, score: i32, sides: Sides, horizon: Horizon) -> Result<Square, Stopped> {
        let window = Window { alpha: Value::from_discs(score - 1), beta: Value::from_discs(score) };
        let mut horizon = horizon.max(Horizon::Depth(1));
        loop {
            let found = self.search_window(sides, horizon, window, self.hint_for(sides, horizon))?;
            if found.score >= window.beta || horizon == Horizon::PROOF {
                return Ok(found.square);
            }
            horizon = horizon.further(sides.empty_count());
        }
    }
}
