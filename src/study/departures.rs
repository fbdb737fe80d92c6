//! Where a player first leaves the best line.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    rules::{Color, Game, Move, Position},
    search::{Engine, Review, ReviewedTurn},
};

/// The opening is the first twenty moves.
const OPENING_EMPTIES: usize = 41;
/// A move that loses less is as good as the best: by the book, and by a review's rougher estimates.
const LEAST_BOOK_LOSS: f64 = 1.0;
const LEAST_REVIEW_LOSS: i32 = 3;

/// The first opening move of each game that lost ground, counted by the position that it led to.
#[derive(Debug, Default)]
pub struct Departures(HashMap<Position, Departure>);

/// A move with which a player left the best line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Departure {
    /// The moves before it, as they were the first time.
    pub way: Game,
    /// The move.
    pub played: Move,
    /// The best one.
    pub better: Move,
    /// The discs between them.
    pub loss: f64,
    /// The numbers of the games.
    pub games: Vec<usize>,
}

impl Departures {
    /// Counts the game with this `number` for the player who had `color`. The engine's book judges the moves that it
    /// knows, and `review` the others.
    pub fn add(&mut self, number: usize, game: &Game, review: &Review, color: Color, engine: &Engine) {
        let judge = |turn: &ReviewedTurn| {
            let known = engine.book_moves(turn.before);
            match known.iter().find(|scored| scored.action == turn.turn.action) {
                Some(played) => Some((known[0].action, known[0].estimate() - played.estimate()))
                    .filter(|better| better.1 >= LEAST_BOOK_LOSS),
                None => (turn.loss() >= LEAST_REVIEW_LOSS).then(|| (turn.best_move, turn.loss().into())),
            }
        };
        let mut opening =
            review.turns_of(color).take_while(|turn| turn.before.board.empties().len() >= OPENING_EMPTIES);
        let Some((turn, (better, loss))) = opening.find_map(|turn| Some((turn, judge(turn)?))) else {
            return;
        };
        let (mut way, mut after, played) = (game.clone(), turn.before, turn.turn.action);
        while way.position() != turn.before && way.undo().is_some() {}
        after.play(played).ok();
        self.0
            .entry(after.canonical().0)
            .or_insert(Departure { way, played, better, loss, games: Vec::new() })
            .games
            .push(number);
    }

    /// Those with one colour, the commonest first.
    pub fn with(&self, color: Color) -> Vec<&Departure> {
        let mut own =
            Vec::from_iter(self.0.values().filter(|departure| departure.way.position().to_move == color));
        own.sort_by_key(|departure| (Reverse(departure.games.len()), departure.games[0]));
        own
    }
}
