//! Iterative deepening over the moves of a position, which turns into a proof when time allows.
//!
//! The best move matters most, so it is searched deepest and proven first. The others follow some way
//! behind, and those outside the top are only ever refuted.

use std::ops;

use super::{Analysis, Candidate, Root, Scope};
use crate::{
    eval::Value,
    rules::{Position, Status},
    search::{
        Limits, Stopped,
        solve::{SMALL_ENDGAME, proof_for},
        threads::{Offer, Question},
        tree::Searcher,
        tuning,
        vocabulary::{Best, Child, Confidence, Horizon, Pruning, Range},
    },
};

/// Up to this depth limit an analysis runs apart, and so is the same every time. It is too short to gain from threads.
const REPEATABLE_DEPTH: u32 = 14;
/// Up to this depth limit nothing is pruned on a guess. One more would cost more than the pruned search after it.
const MINIMAX_DEPTH: i32 = 3;
/// A move that has no rival is searched only this deep, which gives it a sound score in a few milliseconds.
const FORCED_DEPTH: u32 = 14;
/// Or to the end from this many empties, which takes as little time.
const FORCED_EMPTIES: i32 = 16;

type Progress<'p> = Option<&'p mut dyn FnMut(&Analysis)>;

/// One analysis under way.
struct Deepening<'a, 'p> {
    searcher: &'a mut Searcher,
    root: Root,
    /// How many moves are wanted.
    top: usize,
    progress: Progress<'p>,
}

impl Searcher {
    pub fn analyze(
        &mut self,
        position: Position,
        scope: Scope,
        limits: &Limits,
        progress: Progress<'_>,
    ) -> Analysis {
        let work = |searcher: &mut Self| searcher.deepen(position, scope, limits, progress);
        match scope.depth {
            Some(depth @ ..=REPEATABLE_DEPTH) => self.apart(table_bytes(depth), work),
            _ => work(self),
        }
    }

    /// Some `moves` at any `depth`, the same every time, and proven where that costs about as little.
    pub fn label(&mut self, position: Position, moves: Scope, depth: u32, limits: &Limits) -> Analysis {
        let is_cheap = position.sides().empty_count() <= proof_for(depth as i32).max(SMALL_ENDGAME);
        let scope = if is_cheap { moves } else { moves.depth(depth) };
        self.apart(table_bytes(depth), |searcher| searcher.deepen(position, scope, limits, None))
    }

    /// For a book: the best move at `depth` and the others some way behind, as a search for a time leaves them, but
    /// the same every time.
    pub fn survey(&mut self, position: Position, depth: u32, limits: &Limits) -> Analysis {
        let scope = Scope { lets_others_lag: true, ..Scope::default().depth(depth) };
        self.apart(table_bytes(depth), |searcher| searcher.deepen(position, scope, limits, None))
    }

    /// An analysis of the best move alone, which spends little time where there is no choice.
    pub fn choose(&mut self, position: Position, limits: &Limits) -> Analysis {
        let mut scope = Scope::default().top(1);
        let has_choice = position.distinct_moves().nth(1).is_some();
        if !has_choice && position.sides().empty_count() > FORCED_EMPTIES {
            scope = scope.depth(FORCED_DEPTH);
        }
        self.deepen(position, scope, limits, None)
    }

    fn deepen(
        &mut self,
        position: Position,
        scope: Scope,
        limits: &Limits,
        progress: Progress<'_>,
    ) -> Analysis {
        match position.status() {
            Status::GameOver => Analysis::of_finished_game(position.score_for(position.to_move)),
            Status::MustPass => {
                let mut relay = progress.map(|listener| |reply: &Analysis| listener(&reply.before_pass()));
                let progress = relay.as_mut().map(|relay| relay as _);
                self.deepen(position.passed(), scope.top(1), limits, progress).before_pass()
            }
            Status::Playing => {
                self.begin(limits);
                // This needs no seat, so there is an answer however soon the search is stopped.
                let root = Root::new(position, self);
                let top = scope.most_moves();
                let mut deepening = Deepening { searcher: self, root, top, progress };
                deepening.report();
                let is_finished = deepening.run(scope).is_ok();
                Analysis { is_finished, ..deepening.analysis() }
            }
        }
    }
}

impl Deepening<'_, '_> {
    /// Being stopped is the usual way for this to end. The root is whole at every moment.
    fn run(&mut self, scope: Scope) -> Result<(), Stopped> {
        let max_depth = scope.depth.map_or(64, |depth| depth as i32);
        let empties = self.root.position.sides().empty_count();
        let best = 0..1;
        let others = 1..self.top.min(self.root.candidates.len());
        let may_finish = max_depth >= empties;
        // Beyond this depth a selective search to the end is the better use of time, and sooner in a small endgame.
        let handover = (empties - self.searcher.tuning().handover).min(2 * (empties - SMALL_ENDGAME));
        let last_depth = if may_finish { handover } else { max_depth };
        if !may_finish {
            self.searcher.pruning =
                if max_depth <= MINIMAX_DEPTH { Pruning::None } else { Pruning::SelectiveWithinDepth };
        }
        // Odd and even depths favour different moves, so it is quicker to keep to one kind.
        for depth in (2..=last_depth).filter(|&depth| depth % 2 == 0 || depth == last_depth) {
            let places =
                if depth <= tuning::RANK_ALL_MAX { 0..self.root.candidates.len() } else { best.clone() };
            self.fill(places, Horizon::Depth(depth))?;
            self.fill(others.clone(), Horizon::Depth(depth * tuning::RUNNER_UP_PERCENT / 200 * 2))?;
        }
        if !may_finish {
            return if scope.lets_others_lag {
                Ok(())
            } else {
                self.fill(others, Horizon::Depth(last_depth))
            };
        }
        Confidence::passes(empties).try_for_each(|pass| self.fill(best.clone(), Horizon::End(pass)))?;

        Confidence::passes(empties - 1).try_for_each(|pass| self.fill(others.clone(), Horizon::End(pass)))
    }

    /// Finds and scores the moves that belong in these `places` of the ranking. Earlier places are settled.
    fn fill(&mut self, places: ops::Range<usize>, horizon: Horizon) -> Result<(), Stopped> {
        if places.is_empty() || horizon <= Horizon::Depth(1) {
            return Ok(());
        }
        let last = places.end - 1;
        self.promote_wipeouts(places.start, horizon)?;
        let head_start = self.speculate(last, horizon);
        for place in places.clone() {
            while self.root.candidates[place].horizon < horizon {
                self.score(place, horizon, Value::MIN)?;
            }
            self.root.candidates[places.start..=place].sort_by_key(Candidate::rank);
        }
        drop(head_start);
        for index in places.end..self.root.candidates.len() {
            // Nothing beats taking every disc, and that can take long to show.
            if self.root.candidates[last].value == Value::MAX || !self.may_overtake(index, last, horizon)? {
                break;
            }
            if self.overtakes(index, last, horizon)? {
                self.score(last, horizon, self.root.candidates[last].value)?;
                self.root.candidates[places.clone()].sort_by_key(Candidate::rank);
            }
        }
        // The search of a lesser move may have come upon a long wipeout.
        self.promote_wipeouts(places.start, horizon)?;
        self.root.is_proven |= places.start == 0 && horizon == Horizon::PROOF;
        self.report();
        Ok(())
    }

    /// Moves to the front whatever takes every disc by force, from the place `first` on.
    fn promote_wipeouts(&mut self, first: usize, horizon: Horizon) -> Result<(), Stopped> {
        let candidates = &mut self.root.candidates;
        for index in first..candidates.len() {
            if self.searcher.wins_outright(&mut candidates[index], horizon)? {
                let winners =
                    candidates[..index].iter().take_while(|ahead| ahead.value == Value::MAX).count();
                candidates[winners..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Sets idle threads to refuting the moves after `place`, against the value that it has so far.
    fn speculate(&mut self, place: usize, horizon: Horizon) -> Option<Offer> {
        let mut guess = self.question(place, horizon, false);
        guess.bound += tuning::SPECULATION_MARGIN;
        (!horizon.is_end() && self.searcher.has_helpers_for(guess))
            .then(|| self.searcher.speculate(guess, &children_of(&self.root.candidates[place + 1..])))
    }

    /// Whether any move from `index` on could be better than the one in `place`. Idle threads test them
    /// all at once, and one that passes is put at `index`.
    fn may_overtake(&mut self, index: usize, place: usize, horizon: Horizon) -> Result<bool, Stopped> {
        let question = self.question(place, horizon, true);
        let rivals = &mut self.root.candidates[index..];
        if rivals.len() < 2 || !self.searcher.has_helpers_for(question) {
            return Ok(true);
        }
        let children = children_of(rivals);
        let best = self.searcher.probe_together(question, &children, index as i32, Best::none())?;
        let found =
            rivals.iter().position(|rival| rival.square == best.square && best.score > question.bound);
        if let Some(found) = found {
            rivals[..=found].rotate_right(1);
        }
        Ok(found.is_some())
    }

    /// Whether a move is better than the one in `place`. Ties matter only in plain minimax.
    fn question(&self, place: usize, horizon: Horizon, wins_ties: bool) -> Question {
        let value = self.root.candidates[place].value;
        let tie_is_enough = wins_ties && self.searcher.pruning == Pruning::None;
        let floor = if tie_is_enough { value - Value::STEP } else { value };
        Question::above(floor, horizon, self.root.position.sides().empty_count())
    }

    /// Tests a move against the one in `place`. A better one moves up at once, before it has its score.
    fn overtakes(&mut self, index: usize, place: usize, horizon: Horizon) -> Result<bool, Stopped> {
        let rival = &self.root.candidates[index];
        if rival.value == Value::MIN {
            return Ok(false);
        }
        let question = self.question(place, horizon, rival.square < self.root.candidates[place].square);
        let value = self.searcher.answer(question, rival.child(0), index as i32)?;
        if value <= question.bound
            || self.searcher.loses_outright(&mut self.root.candidates[index], horizon)?
        {
            return Ok(false);
        }
        self.root.candidates[place..=index].rotate_right(1);
        // This is only a lower bound, which must not pass for a proof.
        self.record(place, value, horizon.min(Horizon::End(Confidence::High)));
        self.report();
        Ok(true)
    }

    /// A move that turns out to lose every disc gives up its place at once.
    fn score(&mut self, mut place: usize, horizon: Horizon, least: Value) -> Result<(), Stopped> {
        let candidate = &mut self.root.candidates[place];
        if !self.searcher.loses_outright(candidate, horizon)? {
            let value = self.searcher.score_move(
                candidate.after,
                horizon,
                candidate.value,
                Range::at_least(least),
            )?;
            self.record(place, value, horizon);
        }

        if self.root.candidates[place].value == Value::MIN {
            self.root.candidates[place..].rotate_left(1);
            place = self.root.candidates.len() - 1;
        }
        self.searcher.prove_line(self.root.position, &mut self.root.candidates[place])
    }

    fn record(&mut self, place: usize, value: Value, horizon: Horizon) {
        let candidate = &mut self.root.candidates[place];
        candidate.record(
            value,
            horizon,
            self.searcher.expected_line(self.root.position, candidate.square, horizon),
        );
    }

    fn analysis(&self) -> Analysis {
        self.root.analysis(self.top, self.searcher.total_nodes())
    }

    fn report(&mut self) {
        if let Some(listener) = &mut self.progress {
            listener(&self.root.analysis(self.top, self.searcher.total_nodes()));
        }
    }
}

/// To be taken in this order.
fn children_of(candidates: &[Candidate]) -> Vec<Child> {
    candidates.iter().zip(0..).map(|(candidate, order)| candidate.child(-order)).collect()
}

/// For a search apart. Those that a server may be asked for stay small, since every one in its queue holds its own.
fn table_bytes(depth: u32) -> usize {
    64 << 10 << (depth.clamp(10, 26) / 2 - 5)
}
