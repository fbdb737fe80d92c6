//! Finds a game's [`Review`].
//!
//! The move that was played is never searched: it is worth what the next position is. Each turn only looks for
//! the best other move, and the scores are then carried back from the end. So the story holds together
//! however far the searches got.

use std::ops::RangeInclusive;

use super::{
    Horizon, Limits, MAX_VALUE, Range, Searcher, Stopped,
    horizon::Confidence,
    review::{Review, ReviewedTurn},
    root::{Candidate, Root},
    tuning,
};
use crate::{
    eval::{DISC, to_discs},
    rules::{
        Game, Move, Position, Sides, Status, Turn,
        kernel::{Backend, Portable},
    },
};

/// The depth of the estimates that every turn gets before any proof is tried.
const FIRST_DEPTH: i32 = 6;
/// The percentage of the time that proofs may use. The rest deepens the estimates.
const PROOF_SHARE: u32 = 50;
/// With more empties than this, a proof succeeds at once or never, so it gets only a glance.
const HOPELESS_EMPTIES: i32 = 32;

/// Whether the tables may choose among equal moves.
#[derive(Clone, Copy, PartialEq)]
enum Work {
    Quickest,
    Repeatable,
}

/// A position of the game, and the moves that were not played there. The last has all its moves.
struct Fork {
    position: Position,
    played: Option<Turn>,
    /// Only the first has a value that can be trusted.
    others: Vec<Candidate>,
    horizon: Horizon,
}

impl Fork {
    fn empties(&self) -> i32 {
        self.position.sides().empty_count()
    }

    /// The score of the position, given that of the next.
    fn score(&self, next: Option<i32>) -> i32 {
        let other = self.others.first().map(|other| to_discs(other.value));
        next.map(|next| -next).max(other).unwrap_or_else(|| self.position.score_for(self.position.to_move))
    }
}

impl Searcher {
    /// Each stage ends by finishing or by being stopped, and leaves every fork whole either way.
    pub(super) fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        let mut forks = self.forks(game, limits);
        self.estimate_forks(&mut forks, 2..=FIRST_DEPTH).ok();
        self.prove_forks(&mut forks, &limits.share(PROOF_SHARE), Work::Quickest).ok();
        self.limit_to(limits.clone());
        let unproven = forks.iter().take_while(|fork| fork.horizon != Horizon::PROOF).count();
        self.estimate_forks(&mut forks[..unproven], FIRST_DEPTH + 1..=60).ok();
        let turns = story(forks, game);
        Review { is_finished: turns.iter().all(|turn| turn.exact), turns }
    }

    /// The same work every time, and so the same review.
    pub(super) fn review_to_depth(&mut self, game: &Game, depth: i32, limits: &Limits) -> Review {
        let mut forks = self.forks(game, limits);
        // A proof from here costs about as much as all the estimates.
        let early = forks.iter().take_while(|fork| fork.empties() > 10 + depth * 3 / 5).count();
        let mut work = || {
            self.apart(|searcher| searcher.estimate_forks(&mut forks, 2..=depth.min(FIRST_DEPTH)))?;
            self.prove_forks(&mut forks[early..], limits, Work::Repeatable)?;
            self.begin(limits);
            self.apart(|searcher| searcher.estimate_forks(&mut forks[..early], FIRST_DEPTH + 1..=depth))
        };
        let is_finished = work().is_ok();
        Review { turns: story(forks, game), is_finished }
    }

    /// Looks one move ahead, which needs no seat.
    fn forks(&mut self, game: &Game, limits: &Limits) -> Vec<Fork> {
        self.begin(limits);
        // The last position needs moves to be judged by, so a pass that is due is made.
        let mut game = game.clone();
        game.play(Move::Pass).ok();
        let fork = |(position, played): (Position, Option<Turn>)| {
            let mut others = Vec::new();
            if position.status() == Status::Playing {
                others = Root::new(position, |sides| self.static_score(sides)).candidates;
            }
            let images: Vec<_> =
                position.symmetries().filter_map(|symmetry| Some(symmetry.apply(played?.action))).collect();
            others.retain(|other| !images.contains(&other.square.into()));
            Fork { position, played, others, horizon: Horizon::Depth(1) }
        };
        game.positions().zip(game.turns().iter().copied().map(Some).chain([None])).map(fork).collect()
    }

    fn estimate_forks(&mut self, forks: &mut [Fork], depths: RangeInclusive<i32>) -> Result<(), Stopped> {
        for depth in depths {
            for fork in forks.iter_mut().rev() {
                // What the seats remember of endgames would make this vary.
                let nears_end = !self.shared.is_apart
                    && depth > FIRST_DEPTH
                    && depth + tuning::ANALYSIS_HANDOVER > fork.empties();
                let horizon = if nears_end {
                    Horizon::End(Confidence::Medium)
                } else {
                    Horizon::Depth(depth.min(fork.empties()))
                };
                if horizon > fork.horizon {
                    self.find_other(fork, horizon, -MAX_VALUE)?;
                }
            }
        }
        Ok(())
    }

    /// Works backwards, so that each proof fills the tables for the next and need only beat its score.
    fn prove_forks(&mut self, forks: &mut [Fork], limits: &Limits, work: Work) -> Result<(), Stopped> {
        let mut next = None;
        for fork in forks.iter_mut().rev() {
            self.limit_to(if fork.empties() > HOPELESS_EMPTIES { limits.share(2) } else { limits.clone() });
            let played = next.map(|next: i32| -next * DISC);
            let floor = played.unwrap_or(-MAX_VALUE);
            for pass in Confidence::passes(fork.empties() - 1)
                .filter(|&pass| pass < Confidence::Proven && work == Work::Quickest)
            {
                self.find_other(fork, Horizon::End(pass), floor)?;
            }
            self.find_other(fork, Horizon::PROOF, floor)?;
            if let Some(best) = fork.others.first_mut().filter(|best| Some(best.value) > played) {
                best.line = self.proven_line(fork.position, best, work)?;
            }
            next = Some(fork.score(next));
        }
        Ok(())
    }

    /// Puts the best of the other moves first. If it is no better than `floor`, its value is only a bound.
    fn find_other(&mut self, fork: &mut Fork, horizon: Horizon, floor: i32) -> Result<(), Stopped> {
        let mut best = (0, floor);
        for (place, other) in fork.others.iter().enumerate() {
            let (guess, range) =
                (if place == 0 { other.value } else { best.1 }, Range { least: -MAX_VALUE, most: -best.1 });
            // A window above the best so far refutes most moves at once.
            let beats_it = place == 0
                || best.1 < MAX_VALUE && self.is_below(other.after, horizon.after_move(), -best.1)?;
            if beats_it {
                let value = -self.score(other.after, horizon.after_move(), -guess, range)?;
                best = if value > best.1 { (place, value) } else { best };
            }
        }
        if let Some(ahead) = fork.others.get_mut(..=best.0) {
            ahead.rotate_right(1);
            let line = self.expected_line(
                fork.position,
                ahead[0].square,
                horizon.depth(fork.position.sides().empty_count()),
            );
            (ahead[0].value, ahead[0].line) = (best.1, line);
        }
        fork.horizon = horizon;
        Ok(())
    }

    /// Best play to the end. Among equal moves the tables choose, or for a repeatable line the order of squares.
    fn proven_line(&mut self, start: Position, first: &Candidate, work: Work) -> Result<Vec<Move>, Stopped> {
        if work == Work::Quickest {
            let line = self.best_line(start, first.value, Some(first.square))?;
            return Ok(line.turns.iter().map(|turn| turn.action).collect());
        }
        let (mut position, mut value, mut action, mut line) =
            (start, first.value, first.square.into(), Vec::new());
        while position.play(action).is_ok() {
            line.push(action);
            (value, action) = (-value, Move::Pass);
            for square in position.legal_moves() {
                let after = Portable.play(position.sides(), square);
                if value == -MAX_VALUE || self.is_below(after, Horizon::PROOF, -value + 2 * DISC)? {
                    action = square.into();
                    break;
                }
            }
        }
        Ok(line)
    }

    /// Whether the score of `sides` is less than `bound`.
    fn is_below(&mut self, sides: Sides, horizon: Horizon, bound: i32) -> Result<bool, Stopped> {
        let step = if horizon.is_end() { 2 * DISC } else { 1 };
        Ok(self.score(sides, horizon, bound, Range { least: bound - step, most: bound })? < bound)
    }
}

/// Carries the scores and the lines back from the end.
fn story(forks: Vec<Fork>, game: &Game) -> Vec<ReviewedTurn> {
    let (mut turns, mut next, mut line, mut exact) = (Vec::new(), None, Vec::new(), true);
    for fork in forks.into_iter().rev() {
        let (best_score, score) = (fork.score(next), next.map(|next: i32| -next));
        match fork.others.first().filter(|_| Some(best_score) > score) {
            Some(better) => line.clone_from(&better.line),
            None => line = fork.played.iter().map(|turn| turn.action).chain(line).collect(),
        }
        exact &= fork.horizon == Horizon::PROOF || fork.others.is_empty();
        if let Some((turn, score)) = fork.played.zip(score) {
            let depth = if exact { fork.empties() } else { fork.horizon.depth(fork.empties()) } as u32;
            let (before, best_move, line) = (fork.position, line[0], line.clone());
            turns.push(ReviewedTurn { before, turn, score, best_move, best_score, line, depth, exact });
        }
        next = Some(best_score);
    }
    turns.reverse();
    turns.truncate(game.turns().len());
    turns
}
