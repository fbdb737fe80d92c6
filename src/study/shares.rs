//! What people would play in a position.

use crate::{
    rules::{Move, Position},
    search::{Engine, ReviewedTurn},
};

/// How often tournament players would choose each move of one position, from 0 to 1.
#[derive(Clone, Debug)]
pub struct Shares(Vec<(Move, f64)>);

impl Shares {
    /// Those of [`Engine::shares`].
    pub fn new(position: Position, engine: &Engine) -> Self {
        Self(engine.shares(position))
    }

    /// That of one move.
    pub fn of(&self, wanted: Move) -> f64 {
        self.of_all(|action| action == wanted)
    }

    /// That of all the moves that lose nothing at this turn.
    pub fn of_best(&self, turn: &ReviewedTurn) -> f64 {
        self.of_all(|action| action.square().is_none_or(|square| turn.best_squares.contains(square)))
    }

    /// To four places, as each share is. Their rounding may add up to a little more than 1.
    fn of_all(&self, is_wanted: impl Fn(Move) -> bool) -> f64 {
        let wanted = self.0.iter().filter(|&&(action, _)| is_wanted(action));
        let sum = wanted.fold(0.0, |sum, (_, share)| sum + share);
        ((sum * 10_000.0).round() / 10_000.0).min(1.0)
    }
}
