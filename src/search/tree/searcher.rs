//! One thread's view of a search.

use std::{
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use super::history::History;
use crate::{
    rules::{Sides, Stability},
    search::{
        Limits, Stopped,
        notebook::Page,
        shared::Shared,
        tables::{Entry, ProofCache},
        threads::{Seat, Seating, TURN, Teammate, Vacated},
        tuning::{self, Tuning},
        vocabulary::{Confidence, Pruning},
    },
};

/// The counters are shared, so each report costs the other threads a cache miss.
const REPORT_EVERY_NODES: u64 = 8192;
const APART_CACHE_BYTES: usize = 40 << 10;

/// Takes a seat with its first search and keeps it for the next, until it is dropped.
pub struct Searcher {
    pub shared: Arc<Shared>,
    /// One with no room, while this thread has none.
    pub seat: Seat,
    /// While it works [`apart`](Self::apart): the cache that came with the seat.
    set_aside: Option<ProofCache>,
    pub history: History,
    pub stability: Stability,
    /// How sure a search to the end has to be.
    pub confidence: Confidence,
    pub pruning: Pruning,
    pub teammate: Teammate,
    /// Where this proof keeps its notes, if it does.
    pub page: Option<Arc<Page>>,
    /// The positions that this thread has visited since [`begin`](Self::begin).
    pub nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    limits: Limits,
    /// When this turn began, if it has a seat.
    turn: Option<(Instant, Seating)>,
    /// The length of its earlier turns.
    served: Duration,
}

impl Searcher {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            seat: Seat::default(),
            set_aside: None,
            history: History::BLANK,
            stability: Stability::new(),
            confidence: Confidence::Proven,
            pruning: Pruning::Selective,
            teammate: Teammate::default(),
            page: None,
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            limits: Limits::default(),
            turn: None,
            served: Duration::ZERO,
        }
    }

    /// These are constants, except in the build that tunes them.
    #[inline(always)]
    pub fn tuning(&self) -> Tuning {
        if cfg!(any(feature = "train", test)) { self.shared.tuning } else { Tuning::TUNED }
    }

    /// Starts a new task, with its own node count.
    pub fn begin(&mut self, limits: &Limits) {
        self.report_nodes();
        self.nodes = 0;
        self.reported_nodes = 0;
        self.teammate = Teammate::default();
        self.page = None;
        self.pruning = Pruning::Selective;
        self.history = History::BLANK;
        self.limit_to(limits.clone());
    }

    pub fn limit_to(&mut self, limits: Limits) {
        self.limits = limits;
        self.next_poll = 0;
    }

    /// Does `work` where nothing else can sway it, so that it goes the same way every time: on one thread, with
    /// an empty cache and empty tables of so many `bytes`.
    pub fn apart<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.shared.apart(bytes).expect("there is memory for a small table");
        let common = mem::replace(&mut self.shared, own.into());
        self.set_aside = Some(ProofCache::new(APART_CACHE_BYTES));
        self.swap_caches();
        let outcome = work(self);
        self.swap_caches();
        self.shared = common;
        self.set_aside = None;
        outcome
    }

    fn swap_caches(&mut self) {
        if let Some(other) = &mut self.set_aside {
            mem::swap(other, &mut self.seat.proofs);
        }
    }

    /// What earlier searches to the end found for `sides`.
    #[inline(always)]
    pub fn recall(&self, sides: Sides) -> Option<Entry<i32>> {
        if let Some(page) = self.page_for(sides)
            && let Some(note) = page.get(sides)
        {
            return Some(note);
        }
        self.shared.endgames.get(sides)
    }

    #[inline(always)]
    pub fn page_for(&self, sides: Sides) -> Option<&Page> {
        self.page.as_deref().filter(|page| page.covers(sides))
    }

    /// From now on it takes no seat and cannot be stopped, so its work must be small.
    pub fn stay_standing(&mut self) {
        self.next_poll = u64::MAX;
    }

    /// Whether it must do without helpers.
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.shared.is_apart || self.turn.is_none()
    }

    /// The positions visited for this task, by all threads.
    pub fn total_nodes(&self) -> u64 {
        self.nodes + self.teammate.helpers_nodes()
    }

    pub fn sit(&mut self, seat: Seat, seating: Seating) {
        self.swap_caches();
        self.seat = seat;
        self.turn = Some((Instant::now(), seating));
        self.swap_caches();
    }

    fn vacate(&mut self) -> Option<Vacated> {
        let (since, seating) = self.turn.take()?;
        let used = since.elapsed();
        self.served += used;
        self.swap_caches();
        let seat = mem::take(&mut self.seat);
        self.swap_caches();
        Some(Vacated { seat, seating, used })
    }

    /// Called at every node that may be interrupted. An interrupted node must store nothing.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_poll { Ok(()) } else { self.check() }
    }

    /// Takes a seat or a turn in the queue if that is due, and fails if the work should end.
    #[cold]
    pub fn check(&mut self) -> Result<(), Stopped> {
        self.next_poll = 0;
        if self.nodes - self.reported_nodes >= REPORT_EVERY_NODES {
            self.report_nodes();
        }
        if self.teammate.work_is_void() {
            return Err(Stopped);
        }
        if !self.teammate.is_helper() {
            self.take_turns()?;
        } else if self.shared.scheduler.waiting() > 0 {
            return Err(Stopped);
        }
        self.next_poll = self.nodes + tuning::POLL_EVERY_NODES as u64;
        Ok(())
    }

    fn take_turns(&mut self) -> Result<(), Stopped> {
        let now = Instant::now();
        self.limits.check(now)?;
        if self.turn.is_none_or(|(since, _)| now - since >= TURN && self.shared.scheduler.waiting() > 0) {
            let held = self.vacate();
            let (seat, seating) = self.shared.scheduler.wait_for_seat(held, self.served, &self.limits)?;
            self.sit(seat, seating);
        }
        Ok(())
    }

    pub fn report_nodes(&mut self) {
        let fresh = self.nodes - self.reported_nodes;
        self.reported_nodes = self.nodes;
        if fresh > 0 {
            self.shared.nodes.fetch_add(fresh, Relaxed);
            self.teammate.report_nodes(fresh);
        }
    }
}

impl Drop for Searcher {
    /// Also runs after a panic, so a failed search costs no seat.
    fn drop(&mut self) {
        self.report_nodes();
        if let Some(vacated) = self.vacate() {
            self.shared.scheduler.release(vacated);
        }
    }
}
