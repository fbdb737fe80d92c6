//! One thread's view of a search. The techniques add their methods to [`Searcher`] in their own files.

use std::{
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    Limits, Stopped,
    cache::Cache,
    endgame::{Crew, Stability},
    engine::Shared,
    midgame::Pruning,
    probcut::Confidence,
    scheduler::TURN,
    tuning,
};

/// Takes a seat with its first search and keeps it for the next, until it rests or is dropped.
pub(crate) struct Searcher {
    pub(super) shared: Arc<Shared>,
    /// The seat's cache; one without slots while there is no seat.
    pub(super) cache: Cache,
    pub(super) stability: Stability,
    /// How sure a search to the end has to be.
    pub(super) confidence: Confidence,
    /// What a depth-limited search may skip.
    pub(super) pruning: Pruning,
    pub(super) crew: Crew,
    /// The positions that this thread has visited since [`begin`](Self::begin).
    pub(super) nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    limits: Limits,
    seated_since: Option<Instant>,
    virtual_clock: Duration,
}

impl Searcher {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            cache: Cache::default(),
            stability: Stability::new(),
            confidence: Confidence::Proven,
            pruning: Pruning::Selective,
            crew: Crew::default(),
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            limits: Limits::default(),
            seated_since: None,
            virtual_clock: Duration::ZERO,
        }
    }

    /// Starts a new task, with its own node count.
    pub(crate) fn begin(&mut self, limits: &Limits) {
        self.report_nodes();
        (self.nodes, self.reported_nodes) = (0, 0);
        self.crew = Crew::default();
        self.pruning = Pruning::Selective;
        self.limit_to(limits.clone());
    }

    pub(super) fn limit_to(&mut self, limits: Limits) {
        self.limits = limits;
        self.next_poll = 0;
    }

    /// The positions visited for this task, by all threads.
    pub(super) fn total_nodes(&self) -> u64 {
        self.nodes + self.crew.helpers_nodes()
    }

    pub(super) fn sit(&mut self, seat: Cache) {
        self.cache = seat;
        self.seated_since = Some(Instant::now());
    }

    /// Frees the seat. Call it before waiting for anything other than a search.
    pub(crate) fn rest(&mut self) {
        self.report_nodes();
        if self.seated_since.take().is_some() {
            self.shared.scheduler.release(mem::take(&mut self.cache));
        }
    }

    /// Called at every node that may be interrupted. An interrupted node must store nothing.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_poll { Ok(()) } else { self.check() }
    }

    /// Takes a seat or a turn in the queue if that is due, and fails if the work should end.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Stopped> {
        self.next_poll = 0;
        self.report_nodes();
        if self.crew.work_is_void() {
            return Err(Stopped);
        }
        if !self.crew.is_helper() {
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
        let scheduler = &self.shared.scheduler;
        let held = match self.seated_since {
            Some(since) if now - since < TURN => return Ok(()),
            Some(since) => {
                self.virtual_clock += now - since;
                scheduler.report(self.virtual_clock);
                if scheduler.waiting() == 0 {
                    self.seated_since = Some(now);
                    return Ok(());
                }
                self.seated_since = None;
                Some(mem::take(&mut self.cache))
            }
            None => {
                self.virtual_clock = self.virtual_clock.max(scheduler.arrival_clock());
                None
            }
        };
        let seat = scheduler.wait_for_seat(held, self.virtual_clock, &self.limits)?;
        self.sit(seat);
        Ok(())
    }

    fn report_nodes(&mut self) {
        let fresh = self.nodes - mem::replace(&mut self.reported_nodes, self.nodes);
        if fresh > 0 {
            self.shared.nodes.fetch_add(fresh, Relaxed);
            self.crew.report_nodes(fresh);
        }
    }
}

impl Drop for Searcher {
    /// Also runs after a panic, so a failed search costs no seat.
    fn drop(&mut self) {
        self.rest();
    }
}
