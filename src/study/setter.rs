//! Sets a puzzle with no archive: the model of people plays games until one comes to such a position.

use std::collections::HashSet;

use fastrand::Rng;

use super::{
    answer::{Answer, Difficulty, only_win},
    shares::Shares,
};
use crate::{
    rules::Position,
    search::{Engine, Level, Limits, Stopped},
};

/// It plays as a club player does, and does not search.
const PLAYER: Level = Level::new(5).unwrap();
/// A game is left when a player leads by more, since every move there has the same result.
const WIDEST_LEAD: i32 = 14;
/// Few positions are puzzles, and reaching an endgame is most of the work. So for its last moves, a game goes every way
/// that some people would, while it stays close.
const ENDING_MOVES: usize = 8;
const LEAST_SHARE: f64 = 0.005;
const WIDEST_LEAD_IN_ENDING: f64 = 8.0;
/// Far more than the rarest kind of puzzle needs.
const MOST_GAMES: usize = 5000;

/// A position with so many `empties`, and the answer to it. The same `seed` gives the same one on every machine.
///
/// Up to 16 empty squares this takes a fraction of a second, and each further one doubles that.
///
/// # Errors
/// If `limits` are reached first, or if there is no such puzzle, as with two empty squares.
pub fn set_puzzle(
    seed: u64,
    empties: usize,
    difficulty: Difficulty,
    engine: &Engine,
    limits: &Limits,
) -> Result<(Position, Answer), Stopped> {
    let mut setter =
        Setter { engine: &engine.series(), limits, dice: Rng::with_seed(seed), empties, difficulty };
    for _ in 0..MOST_GAMES {
        if let Some(fork) = setter.play_to_ending()?
            && let Some(position) = setter.search_endings(fork)?
            && let Some(answer) = Answer::to(position, setter.engine, limits)?
        {
            return Ok((position, answer));
        }
    }
    Err(Stopped)
}

struct Setter<'a> {
    engine: &'a Engine,
    limits: &'a Limits,
    dice: Rng,
    empties: usize,
    difficulty: Difficulty,
}

impl Setter<'_> {
    /// `None` if the game is decided before that.
    fn play_to_ending(&mut self) -> Result<Option<Position>, Stopped> {
        let seed = self.dice.u64(..);
        let mut position = Position::START;
        while position.board.empties().len() > self.empties + ENDING_MOVES {
            let chosen = self.engine.move_at(PLAYER, seed, position, self.limits);
            // A move that was cut short is not that of the seed.
            if self.limits.are_reached() {
                return Err(Stopped);
            }
            match chosen {
                Some(chosen) if chosen.score.abs() <= WIDEST_LEAD => {
                    position = position.after_legal(chosen.action)
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(position))
    }

    /// The first puzzle of the wanted kind among the endings from `fork`, which are tried in a random order.
    fn search_endings(&mut self, fork: Position) -> Result<Option<Position>, Stopped> {
        // The more empty squares, the more a position costs, and the fewer it takes to find a hard one.
        let most_positions = (1 << 14) >> (self.empties / 2).min(10);
        let mut seen = HashSet::new();
        let mut pending = vec![fork];
        while seen.len() < most_positions
            && let Some(position) = pending.pop()
        {
            if !seen.insert(position) || !self.is_close(position) {
                continue;
            }
            if position.board.empties().len() > self.empties {
                pending.extend(self.followers(position));
            } else if self.difficulty_of(position)? == Some(self.difficulty) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn is_close(&self, position: Position) -> bool {
        let proven = self.engine.solve_if_small(position).map(f64::from);
        proven.unwrap_or_else(|| self.engine.static_value(position)).abs() <= WIDEST_LEAD_IN_ENDING
    }

    fn followers(&mut self, position: Position) -> Vec<Position> {
        let likely = self.engine.shares(position).into_iter().filter(|&(_, share)| share >= LEAST_SHARE);
        let mut followers = Vec::from_iter(likely.map(|(action, _)| position.after_legal(action)));
        // Shuffling draws a `usize`, which would make the order depend on the machine.
        followers.sort_by_cached_key(|_| self.dice.u32(..));
        followers
    }

    /// `None` unless it is a puzzle.
    fn difficulty_of(&self, position: Position) -> Result<Option<Difficulty>, Stopped> {
        let solution = only_win(position, self.engine, self.limits)?;
        Ok(solution.map(|square| Difficulty::of_share(Shares::new(position, self.engine).of(square.into()))))
    }
}
