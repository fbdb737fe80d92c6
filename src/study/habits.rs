//! The opening mistakes that a player makes again and again.

use std::{collections::HashMap, hash::BuildHasher};

use crate::{
    rules::{Game, Move},
    search::{Engine, ReviewedTurn},
};

/// The opening is the first twenty moves.
const OPENING_EMPTIES: usize = 41;
/// A move that loses less is as good as the best: by the book, and by a review's rougher estimates.
const LEAST_BOOK_LOSS: f64 = 1.0;
const LEAST_REVIEW_LOSS: i32 = 3;

/// An opening move that loses ground, and that a player made in several games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Habit {
    /// Who made it.
    pub player: String,
    /// The moves before it, as they were the second time.
    pub way: Game,
    /// The mistake.
    pub played: Move,
    /// The best move.
    pub better: Move,
    /// Their numbers.
    pub games: Vec<usize>,
    /// In discs, over all those games.
    pub loss: f64,
}

/// Mistakes are known by a hash of the player and of the canonical position that they lead to.
#[derive(Debug, Default)]
pub struct Habits {
    /// Most are made only once, so little is kept of those.
    first_times: HashMap<u64, FirstTime>,
    repeated: HashMap<u64, Habit>,
}

#[derive(Clone, Copy, Debug)]
struct FirstTime {
    game: usize,
    loss: f64,
}

struct Mistake {
    better: Move,
    loss: f64,
}

impl Habits {
    /// Counts a `turn` of the game with this `number`, if it is an opening mistake.
    pub fn add(&mut self, player: &str, number: usize, game: &Game, turn: &ReviewedTurn, engine: &Engine) {
        let Some(Mistake { better, loss }) = Mistake::in_opening(turn, engine) else { return };
        let played = turn.turn.action;
        let mut after = turn.before;
        after.play(played).expect("a game's moves are legal");
        let key = self.repeated.hasher().hash_one((player, after.canonical().0));
        let first = *self.first_times.entry(key).or_insert(FirstTime { game: number, loss });
        if first.game == number {
            return;
        }
        let habit = self.repeated.entry(key).or_insert_with(|| {
            let mut way = game.clone();
            while way.position() != turn.before && way.undo().is_some() {}
            Habit { player: player.into(), way, played, better, games: vec![first.game], loss: first.loss }
        });
        habit.games.push(number);
        habit.loss += loss;
    }

    pub fn costliest_first(&self) -> Vec<&Habit> {
        let mut habits = Vec::from_iter(self.repeated.values());
        habits.sort_by_key(|habit| (habit.games[0], habit.way.turns().len()));
        habits.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        habits
    }
}

impl Mistake {
    /// The engine's book judges the moves that it knows, and the review the others.
    fn in_opening(turn: &ReviewedTurn, engine: &Engine) -> Option<Self> {
        if turn.before.board.empties().len() < OPENING_EMPTIES {
            return None;
        }
        let known = engine.book_moves(turn.before);
        match known.iter().find(|scored| scored.action == turn.turn.action) {
            Some(played) => {
                let loss = known[0].estimate() - played.estimate();
                (loss >= LEAST_BOOK_LOSS).then_some(Self { better: known[0].action, loss })
            }
            None => {
                let loss = turn.loss();
                (loss >= LEAST_REVIEW_LOSS).then_some(Self { better: turn.best_move, loss: loss.into() })
            }
        }
    }
}
