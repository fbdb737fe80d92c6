//! Finds a game's [`Review`].
//!
//! The move that was played is never searched: it is worth what the next position is. Each turn only looks for
//! the best other move, and the scores are then carried back from the end. So the story holds together
//! however far the searches got.

use std::ops::RangeInclusive;

use super::{Review, ReviewedTurn};
use crate::{
    eval::{DISC, to_discs},
    rules::{
        Game, Move, Position, Sides, Status, Turn,
        kernel::{Backend, Portable},
    },
    search::{
        Analysis, Limits, Source, Stopped,
        analysis::{Candidate, Root},
        solve::proof_for,
        tree::{Confidence, Horizon, MAX_VALUE, Range, Searcher, tuning},
    },
};

/// The depth of the estimates that every turn gets before any proof is tried.
const FIRST_DEPTH: i32 = 6;
/// The percentage of the time that proofs may use. The rest deepens the estimates.
const PROOF_SHARE: u32 = 50;
/// With more empties than this, a proof succeeds at once or never, so it gets only a glance.
const HOPELESS_EMPTIES: i32 = 32;

/// For searches apart. It is small, since every review in a server's queue holds its own.
const TABLE_BYTES: usize = 512 << 10;

/// Sees the forks whenever they have improved.
type Progress<'p> = &'p mut dyn FnMut(&[Fork]);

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
    source: Source,
}

impl Fork {
    fn empties(&self) -> i32 {
        self.position.sides().empty_count()
    }

    fn is_proven(&self) -> bool {
        self.horizon == Horizon::PROOF || self.others.is_empty()
    }

    /// Whether more time would change nothing here.
    fn is_settled(&self) -> bool {
        self.is_proven() || self.source == Source::Book
    }

    /// Takes the best other move from a book's analysis. Only a proof will search it again.
    fn adopt(&mut self, known: &Analysis) {
        let place_of = |action: Move| self.others.iter().position(|other| action == other.square.into());
        let mut ranked = known.ranking.iter().zip(&known.lines);
        if let Some((place, scored, line)) =
            ranked.find_map(|(scored, line)| Some((place_of(scored.action)?, scored, line)))
        {
            self.horizon = Horizon::Depth(scored.depth as i32);
            self.others[..=place].rotate_right(1);
            // Another program's word for a wipeout is no proof.
            let most = if scored.exact { MAX_VALUE } else { MAX_VALUE - 1 };
            self.others[0].record(scored.value.clamp(-most, most), self.horizon, line.clone());
        }
        self.source = Source::Book;
    }

    /// The score of the position, given that of the next.
    fn score(&self, next: Option<i32>) -> i32 {
        let other = self.others.first().map(|other| to_discs(other.value));
        next.map(|next| -next).max(other).unwrap_or_else(|| self.position.score_for(self.position.to_move))
    }
}

impl Searcher {
    /// Each stage ends by finishing or by being stopped, and leaves every fork whole either way.
    pub fn review(
        &mut self,
        game: &Game,
        depth: Option<u32>,
        known: &[Option<Analysis>],
        limits: &Limits,
        mut listener: Option<&mut dyn FnMut(&Review)>,
    ) -> Review {
        let mut forks = self.forks(game, limits);
        forks
            .iter_mut()
            .zip(known)
            .for_each(|(fork, known)| known.iter().for_each(|known| fork.adopt(known)));
        let progress = &mut |forks: &[Fork]| {
            if let Some(listener) = &mut listener {
                listener(&Review { turns: story(forks, game), is_finished: false });
            }
        };
        let outcome = match depth {
            Some(depth) => self.work_to_depth(&mut forks, depth.clamp(1, 20) as i32, limits, progress),
            None => self.work_for_time(&mut forks, limits, progress),
        };
        let turns = story(&forks, game);
        let is_settled = turns.is_empty() || forks.iter().all(Fork::is_settled);
        let is_finished = if depth.is_some() { outcome.is_ok() } else { is_settled };
        Review { turns, is_finished }
    }

    fn work_for_time(
        &mut self,
        forks: &mut [Fork],
        limits: &Limits,
        progress: Progress<'_>,
    ) -> Result<(), Stopped> {
        self.estimate_forks(forks, 2..=FIRST_DEPTH, progress)?;
        self.prove_forks(forks, 64, &limits.share(PROOF_SHARE), Work::Quickest, progress).ok();
        self.limit_to(limits.clone());
        self.estimate_forks(forks, FIRST_DEPTH + 1..=60, progress)
    }

    /// The same work every time, and so the same review.
    fn work_to_depth(
        &mut self,
        forks: &mut [Fork],
        depth: i32,
        limits: &Limits,
        progress: Progress<'_>,
    ) -> Result<(), Stopped> {
        self.apart(TABLE_BYTES, |searcher| {
            searcher.estimate_forks(forks, 2..=depth.min(FIRST_DEPTH), progress)
        })?;
        self.prove_forks(forks, proof_for(depth), limits, Work::Repeatable, progress)?;
        self.begin(limits);
        self.apart(TABLE_BYTES, |searcher| searcher.estimate_forks(forks, FIRST_DEPTH + 1..=depth, progress))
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
                others = Root::new(position, self).candidates;
            }
            let images: Vec<_> =
                position.symmetries().filter_map(|symmetry| Some(symmetry.apply(played?.action))).collect();
            others.retain(|other| !images.contains(&other.square.into()));
            Fork { position, played, others, horizon: Horizon::Depth(1), source: Source::Search }
        };
        game.positions().zip(game.turns().iter().copied().map(Some).chain([None])).map(fork).collect()
    }

    fn estimate_forks(
        &mut self,
        forks: &mut [Fork],
        depths: RangeInclusive<i32>,
        progress: Progress<'_>,
    ) -> Result<(), Stopped> {
        for depth in depths {
            for fork in forks.iter_mut().rev() {
                // A review to a depth looks no further than that.
                let nears_end = !self.shared.is_apart
                    && depth > FIRST_DEPTH
                    && depth + tuning::REVIEW_HANDOVER > fork.empties();
                let horizon = if nears_end {
                    Horizon::End(Confidence::Medium)
                } else {
                    Horizon::Depth(depth.min(fork.empties()))
                };
                if horizon > fork.horizon && fork.source == Source::Search {
                    self.find_other(fork, horizon, -MAX_VALUE)?;
                }
            }
            progress(forks);
        }
        Ok(())
    }

    /// Works backwards as far as so many `empties`, so that each proof fills the tables for the next and need only
    /// beat its score.
    fn prove_forks(
        &mut self,
        forks: &mut [Fork],
        empties: i32,
        limits: &Limits,
        work: Work,
        progress: Progress<'_>,
    ) -> Result<(), Stopped> {
        let mut next = None;
        for index in (forks.partition_point(|fork| fork.empties() > empties)..forks.len()).rev() {
            let fork = &mut forks[index];
            self.limit_to(if fork.empties() > HOPELESS_EMPTIES { limits.share(2) } else { limits.clone() });
            let played = next.map(|next: i32| -next * DISC);
            let floor = played.unwrap_or(-MAX_VALUE);
            let known_wipeout = self.outright_win(fork, Horizon::PROOF)?.is_some();
            for pass in Confidence::passes(fork.empties() - 1)
                .filter(|&pass| pass < Confidence::Proven && work == Work::Quickest)
            {
                self.find_other(fork, Horizon::End(pass), floor)?;
            }
            self.find_other(fork, Horizon::PROOF, floor)?;
            if let Some(best) =
                fork.others.first_mut().filter(|best| Some(best.value) > played && !known_wipeout)
            {
                best.line = self.proven_line(fork.position, best, work)?;
            }
            next = Some(fork.score(next));
            progress(forks);
        }
        Ok(())
    }

    /// The place of the first other move that takes every disc by force.
    fn outright_win(&mut self, fork: &mut Fork, horizon: Horizon) -> Result<Option<usize>, Stopped> {
        for other in &mut fork.others {
            self.wins_outright(other, horizon)?;
        }
        Ok(fork.others.iter().position(|other| other.value == MAX_VALUE))
    }

    /// Puts the best of the other moves first. If it is no better than `floor`, its value is only a bound.
    fn find_other(&mut self, fork: &mut Fork, horizon: Horizon, floor: i32) -> Result<(), Stopped> {
        let winner = self.outright_win(fork, horizon)?;
        let mut best = winner.map_or((0, floor), |place| (place, MAX_VALUE));
        for (place, other) in fork.others.iter_mut().enumerate() {
            let (guess, range) =
                (if place == 0 { other.value } else { best.1 }, Range { least: -MAX_VALUE, most: -best.1 });
            // A window above the best so far refutes most moves at once.
            let beats_it = best.1 < MAX_VALUE
                && !other.is_wipeout()
                && (place == 0 || self.is_below(other.after, horizon.after_move(), -best.1)?);
            if beats_it && !self.loses_outright(other, horizon)? {
                let value = -self.score(other.after, horizon.after_move(), -guess, range)?;
                best = if value > best.1 { (place, value) } else { best };
            }
        }
        if let Some(ahead) = fork.others.get_mut(..=best.0) {
            ahead.rotate_right(1);
            if !ahead[0].is_wipeout() {
                ahead[0].record(best.1, horizon, self.expected_line(fork.position, ahead[0].square, horizon));
            }
        }
        (fork.horizon, fork.source) = (horizon, Source::Search);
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
fn story(forks: &[Fork], game: &Game) -> Vec<ReviewedTurn> {
    let (mut turns, mut next, mut line, mut exact) = (Vec::new(), None, Vec::new(), true);
    for fork in forks.iter().rev() {
        let (best_score, score) = (fork.score(next), next.map(|next: i32| -next));
        match fork.others.first().filter(|_| Some(best_score) > score) {
            Some(better) => line.clone_from(&better.line),
            None => line = fork.played.iter().map(|turn| turn.action).chain(line).collect(),
        }
        exact &= fork.is_proven();
        if let Some((turn, score)) = fork.played.zip(score) {
            let depth = if exact { fork.empties() } else { fork.horizon.depth(fork.empties()) } as u32;
            let (before, best_move, line) = (fork.position, line[0], line.clone());
            turns.push(ReviewedTurn {
                before,
                turn,
                score,
                best_move,
                best_score,
                line,
                depth,
                exact,
                source: fork.source,
            });
        }
        next = Some(best_score);
    }
    turns.reverse();
    turns.truncate(game.turns().len());
    turns
}
