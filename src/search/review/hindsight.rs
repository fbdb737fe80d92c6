//! Finds a game's [`Review`].
//!
//! The move that was played is never searched: it is worth what the next position is. Each turn only looks for
//! the best other move, and the scores are then carried back from the end. So the story holds together
//! however far the searches got.

use std::ops::RangeInclusive;

use super::{
    Review,
    fork::{Equals, Fork},
    story::story,
};
use crate::{
    eval::Value,
    rules::{
        Game, Move, Position, Sides, SquareSet, Status, Turn,
        kernel::{Backend, Portable},
    },
    search::{
        Analysis, Limits, Source, Stopped,
        analysis::{Candidate, Root},
        solve::proof_for,
        tree::Searcher,
        tuning,
        vocabulary::{Confidence, Horizon, Range},
    },
};

/// The depth of the estimates that every turn gets before any proof is tried.
const FIRST_DEPTH: i32 = 6;
/// The percentage of the time that proofs may use. The rest deepens the estimates.
const PROOF_SHARE: u32 = 50;
/// With more empties than this, a proof succeeds at once or never, so it gets only a glance.
const HOPELESS_EMPTIES: i32 = 32;

/// Final scores are even.
const SCORE_STEP: Value = Value::from_discs(2);
/// An estimate that is short of a score by less is rounded to it.
const HALF_DISC: Value = Value::from_32nds(16);

/// For searches apart. It is small, since every review in a server's queue holds its own.
const TABLE_BYTES: usize = 512 << 10;

/// Sees the forks whenever they have improved.
type Progress<'p> = &'p mut dyn FnMut(&[Fork]);

/// What a pass of estimates looks for.
#[derive(Clone, Copy, PartialEq)]
enum Quest {
    BestMove,
    /// And those that are as good, which is wasted if a deeper pass is sure to follow.
    BestMoves,
}

/// Whether the tables may choose among equal moves.
#[derive(Clone, Copy, PartialEq)]
enum Work {
    Quickest,
    Repeatable,
}

impl Searcher {
    pub fn review(
        &mut self,
        game: &Game,
        depth: Option<u32>,
        known: &[Option<Analysis>],
        limits: &Limits,
        listener: Option<&mut dyn FnMut(&Review)>,
    ) -> Review {
        let mut forks = self.forks(game, limits);
        for (fork, known) in forks.iter_mut().zip(known) {
            if let Some(known) = known {
                fork.adopt(known);
            }
        }
        self.review_forks(game, forks, depth, limits, listener)
    }

    /// The only other move of the last turn is `rival`, unless that is the move itself or its mirror image.
    #[cfg(feature = "api")]
    pub fn review_against(
        &mut self,
        game: &Game,
        rival: crate::rules::Square,
        depth: Option<u32>,
        limits: &Limits,
    ) -> Review {
        let mut forks = self.forks(game, limits);
        if let Some(fork) = forks[..game.turns().len()].last_mut() {
            let played = fork.played.and_then(|turn| turn.action.square());
            let is_played = fork.position.symmetries().any(|symmetry| Some(symmetry.apply(rival)) == played);
            fork.others = Vec::from_iter((!is_played).then(|| self.candidate(fork.position.sides(), rival)));
        }
        self.review_forks(game, forks, depth, limits, None)
    }

    /// Each stage ends by finishing or by being stopped, and leaves every fork whole either way.
    fn review_forks(
        &mut self,
        game: &Game,
        mut forks: Vec<Fork>,
        depth: Option<u32>,
        limits: &Limits,
        mut listener: Option<&mut dyn FnMut(&Review)>,
    ) -> Review {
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
        self.estimate_forks(forks, 2..=FIRST_DEPTH, Quest::BestMove, progress)?;
        self.prove_forks(forks, 64, &limits.share(PROOF_SHARE), Work::Quickest, progress).ok();
        self.limit_to(limits.clone());
        self.estimate_forks(forks, FIRST_DEPTH + 1..=60, Quest::BestMoves, progress)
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
            searcher.estimate_forks(forks, 2..=FIRST_DEPTH.min(depth - 1), Quest::BestMove, progress)
        })?;
        self.prove_forks(forks, proof_for(depth), limits, Work::Repeatable, progress)?;
        self.begin(limits);
        self.apart(TABLE_BYTES, |searcher| {
            searcher.estimate_forks(forks, FIRST_DEPTH + 1..=depth - 1, Quest::BestMove, progress)?;
            searcher.estimate_forks(forks, depth..=depth, Quest::BestMoves, progress)
        })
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
            Fork {
                position,
                played,
                others,
                horizon: Horizon::Depth(1),
                source: Source::Search,
                equals: None,
            }
        };
        game.positions().zip(game.turns().iter().copied().map(Some).chain([None])).map(fork).collect()
    }

    fn estimate_forks(
        &mut self,
        forks: &mut [Fork],
        depths: RangeInclusive<i32>,
        quest: Quest,
        progress: Progress<'_>,
    ) -> Result<(), Stopped> {
        for depth in depths {
            let mut next = None;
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
                    self.find_other(fork, horizon, Value::MIN)?;
                }
                let score = fork.score(next);
                if quest == Quest::BestMoves && horizon == fork.horizon && fork.source == Source::Search {
                    self.find_equals(fork, horizon, score)?;
                }
                next = Some(score);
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
            let played = next.map(|next: i32| -Value::from_discs(next));
            let floor = played.unwrap_or(Value::MIN);
            for pass in Confidence::passes(fork.empties() - 1)
                .filter(|&pass| pass < Confidence::Proven && work == Work::Quickest)
            {
                self.find_other(fork, Horizon::End(pass), floor)?;
            }
            self.find_other(fork, Horizon::PROOF, floor)?;

            // If the search is stopped before its line and its equals are known, the turn must not pass for proven.
            fork.horizon = Horizon::End(Confidence::High);
            if let Some(best) =
                fork.others.first_mut().filter(|best| Some(best.value) > played && !best.is_exact())
            {
                match work {
                    Work::Quickest => self.prove_line(fork.position, best)?,
                    Work::Repeatable => {
                        best.record_proof(best.value, self.repeatable_line(fork.position, best)?)
                    }
                }
            }
            let score = fork.score(next);
            self.find_equals(fork, Horizon::PROOF, score)?;
            fork.horizon = Horizon::PROOF;
            next = Some(score);
            progress(forks);
        }
        Ok(())
    }

    /// The place of the first other move that takes every disc by force.
    fn outright_win(&mut self, fork: &mut Fork, horizon: Horizon) -> Result<Option<usize>, Stopped> {
        for other in &mut fork.others {
            self.wins_outright(other, horizon)?;
        }
        Ok(fork.others.iter().position(|other| other.value == Value::MAX))
    }

    /// Puts the best of the other moves first. If it is no better than `floor`, its value is only a bound.
    fn find_other(&mut self, fork: &mut Fork, horizon: Horizon, floor: Value) -> Result<(), Stopped> {
        let winner = self.outright_win(fork, horizon)?;
        let mut best_place = winner.unwrap_or(0);
        let mut best_value = if winner.is_some() { Value::MAX } else { floor };
        for (place, other) in fork.others.iter_mut().enumerate() {
            // A window above the best so far refutes most moves at once.
            let beats_it = best_value < Value::MAX
                && !other.is_wipeout()
                && (place == 0 || self.is_below(other.after, horizon.after_move(), -best_value)?);
            if beats_it && !self.loses_outright(other, horizon)? {
                let guess = if place == 0 { other.value } else { best_value };
                let value = self.score_move(other.after, horizon, guess, Range::at_least(best_value))?;
                if value > best_value {
                    best_place = place;
                    best_value = value;
                }
            }
        }
        if let Some(ahead) = fork.others.get_mut(..=best_place) {
            ahead.rotate_right(1);
            let best = &mut ahead[0];
            if !best.is_wipeout() {
                best.record(best_value, horizon, self.expected_line(fork.position, best.square, horizon));
            }
        }
        fork.horizon = horizon;
        fork.source = Source::Search;
        fork.equals = None;
        Ok(())
    }

    /// Finds the other moves that reach `score`, once the best of them is first.
    fn find_equals(&mut self, fork: &mut Fork, horizon: Horizon, score: i32) -> Result<(), Stopped> {
        let is_contested = fork.others.first().is_some_and(|best| best.value.round_to_discs() == score);
        let is_known = fork.equals.is_some_and(|equals| equals.score == score);
        if fork.played.is_none() || !is_contested || is_known {
            return Ok(());
        }
        let mut squares = SquareSet::EMPTY;
        for other in &fork.others {
            if self.reaches(other, horizon, score)? {
                squares |= other.square.into();
            }
        }
        fork.equals = Some(Equals { score, squares });
        Ok(())
    }

    /// Whether the move's score, in whole discs, is at least `score`.
    fn reaches(&mut self, other: &Candidate, horizon: Horizon, score: i32) -> Result<bool, Stopped> {
        let wanted = Value::from_discs(score);
        if other.is_wipeout() || wanted == Value::MIN {
            return Ok(other.value >= wanted);
        }
        let shortfall = if horizon.is_end() { SCORE_STEP } else { HALF_DISC };
        self.is_below(other.after, horizon.after_move(), shortfall - wanted)
    }

    /// Best play to the end, where the order of squares chooses among equal moves, and not the tables.
    fn repeatable_line(&mut self, start: Position, first: &Candidate) -> Result<Vec<Move>, Stopped> {
        let mut position = start;
        let mut value = first.value;
        let mut action = first.square.into();
        let mut line = Vec::new();
        while position.play(action).is_ok() {
            line.push(action);
            value = -value;
            action = Move::Pass;
            for square in position.legal_moves() {
                let after = Portable.play(position.sides(), square);
                if value == Value::MIN || self.is_below(after, Horizon::PROOF, SCORE_STEP - value)? {
                    action = square.into();
                    break;
                }
            }
        }
        Ok(line)
    }

    /// Whether the score of `sides` is less than `bound`.
    fn is_below(&mut self, sides: Sides, horizon: Horizon, bound: Value) -> Result<bool, Stopped> {
        let step = if horizon.is_end() { SCORE_STEP } else { Value::STEP };
        Ok(self.score(sides, horizon, bound, Range { least: bound - step, most: bound })? < bound)
    }
}
