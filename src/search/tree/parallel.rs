//! Young Brothers Wait, by work stealing.
//!
//! Once the first move of a large node has failed, the others probably all need searching, so the node's
//! owner offers them as a split. Helpers run on seats that nobody else wants and take moves from the
//! largest split on offer. When another search needs a seat, a helper hands its move back and leaves.

use std::{thread, time::Duration};

use web_time::Instant;

use super::Searcher;
use crate::{
    eval::Value,
    rules::kernel::{Backend, enter, with_backend},
    search::{
        Stopped,
        threads::{Claim, Offer, Question, Seating, Team},
        tuning,
        vocabulary::{Best, Child, Horizon, Priority},
    },
};

/// A helper that finds no work for this long leaves; starting another costs far less.
const PATIENCE: Duration = Duration::from_millis(1);

impl Searcher {
    /// Whether to share out the work on `question`. Borrows an idle seat if this search is worth it.
    #[inline(always)]
    pub fn has_helpers_for(&mut self, question: Question) -> bool {
        if !question.is_large() {
            return question.beats_idling() && self.teammate.has_idle_colleague();
        }
        if self.is_alone() {
            return false;
        }
        if self.shared.scheduler.free() > 0 && self.nodes > tuning::BORROW_AFTER_NODES as u64 {
            self.recruit();
        }
        self.teammate.has_helpers()
    }

    #[cold]
    fn recruit(&mut self) {
        let Some(seat) = self.shared.scheduler.borrow_seat() else { return };
        let (teammate, team) = self.teammate.enlist();
        let mut helper = Searcher::new(self.shared.clone());
        helper.teammate = teammate;
        helper.history = self.history.clone();
        helper.page = self.page.clone();
        helper.sit(seat, Seating::InOrder);
        // If no thread can be had, dropping the helper returns its seat and the search goes on alone.
        thread::Builder::new().name("search-helper".into()).spawn(move || helper.help(&team)).ok();
    }

    fn help(&mut self, team: &Team) {
        let mut idle_since = Instant::now();
        while self.check().is_ok() && idle_since.elapsed() < PATIENCE {
            let seen = team.news();
            if let Some(claim) = team.steal(None) {
                self.work_on(claim);
                idle_since = Instant::now();
            } else {
                team.await_news(seen);
            }
        }
    }

    /// Probes the `children` that follow `tried` others, along with the helpers, until one is above the
    /// bound. Returns the best of them and `best`.
    pub fn probe_together(
        &mut self,
        question: Question,
        children: &[Child<impl Priority>],
        tried: i32,
        best: Best<Value>,
    ) -> Result<Best<Value>, Stopped> {
        let Offer { team, split } = &self.teammate.offer(question, self.pruning, children, tried, best);
        loop {
            let seen = team.news();
            if let Some(best) = split.result() {
                return Ok(best);
            }
            // With no move of its own left, the owner helps those who are helping it.
            let progressed = match team.claim_from(split).or_else(|| team.steal(Some(split))) {
                Some(claim) => self.work_on(claim),
                None => {
                    team.await_news(seen);
                    false
                }
            };
            if !progressed {
                self.check()?;
            }
        }
    }

    /// Lets the helpers start on the `children` before their bound is known, for as long as the offer lives. Nobody reads
    /// the answers, but the table keeps them, and they serve if the bound turns out no lower than this guess at it.
    pub fn speculate(&mut self, guess: Question, children: &[Child]) -> Offer {
        self.teammate.offer(guess, self.pruning, children, 1, Best::none())
    }

    /// Returns whether the move got its score.
    fn work_on(&mut self, mut claim: Claim<'_>) -> bool {
        let outer = self.teammate.split.replace(claim.split.clone());
        self.pruning = claim.split.pruning;
        claim.score = self.answer(claim.split.question, claim.child, claim.place).ok();
        self.teammate.split = outer;
        claim.score.is_some()
    }

    /// For the move that leads to `child` and follows `tried` others: a score on one side of the bound.
    pub fn answer(&mut self, question: Question, child: Child, tried: i32) -> Result<Value, Stopped> {
        self.poll()?;
        with_backend!(self.shared.options.kernel, |k| enter!(k, {
            match question.horizon {
                Horizon::Depth(depth) => {
                    let value = -self.evaluate(k, child.node);
                    self.refute(k, child.with_priority(value), depth, question.bound, tried)
                }
                Horizon::End(confidence) => {
                    self.confidence = confidence;
                    let bound = question.bound.floor_to_discs();
                    let score = -self.probe(k, child.node, -bound)?;
                    Ok(Value::from_discs(score))
                }
            }
        }))
    }
}
