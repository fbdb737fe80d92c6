//! One player's games, added up.

use std::{mem::discriminant, time::Duration};

use super::{outcome::Outcome, players::Forfeit};
use crate::rules::Color;

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Results {
    pub fn add(&mut self, score: i32) {
        match score {
            1.. => self.won += 1,
            0 => self.drawn += 1,
            _ => self.lost += 1,
        }
    }

    pub fn games(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// Of the points, from 0 to 1.
    pub fn share(self) -> f64 {
        (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.games().max(1))
    }
}

#[derive(Default)]
pub struct Tally {
    pub results: Results,
    /// One for each kind of offence.
    pub faults: Vec<Fault>,
    discs: i64,
    moves: u32,
    thought: Duration,
    pub slowest: Duration,
}

pub struct Fault {
    pub first: Forfeit,
    pub games: u32,
}

impl Tally {
    /// Counts a `game` for the player who had `color`.
    pub fn add(&mut self, game: &Outcome, color: Color) {
        let score = game.score_for(color);
        self.results.add(score);
        self.discs += i64::from(score);
        for &time in &game.sides[color].times {
            self.moves += 1;
            self.thought += time;
            self.slowest = self.slowest.max(time);
        }
        let Some(forfeit) = &game.sides[color].forfeit else { return };
        let is_alike =
            |fault: &&mut Fault| discriminant(&fault.first.offence) == discriminant(&forfeit.offence);
        match self.faults.iter_mut().find(is_alike) {
            Some(fault) => fault.games += 1,
            None => self.faults.push(Fault { first: forfeit.clone(), games: 1 }),
        }
    }

    pub fn discs_a_game(&self) -> f64 {
        self.discs as f64 / f64::from(self.results.games().max(1))
    }

    pub fn time_a_move(&self) -> Duration {
        self.thought / self.moves.max(1)
    }
}
