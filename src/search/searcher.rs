//! One thread's view of a search. The techniques add their methods to [`Searcher`] in their own files.

use std::{
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    Limits, Stopped,
    cache::Seat,
    endgame::Stability,
    history::History,
    horizon::{Confidence, Pruning},
    queue::Admission,
    scheduler::{TURN, Vacated},
    shared::Shared,
    team::Crew,
    tuning,
};

/// Takes a seat with its first search and keeps it for the next, until it is dropped.
pub(crate) struct Searcher {
    pub(super) shared: Arc<Shared>,
    /// One with no room, while this thread has none.
    pub(super) seat: Seat,
    pub(super) history: History,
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
    /// When this turn began, if it has a seat.
    turn: Option<(Instant, Admission)>,
    /// The length of its earlier turns.
    served: Duration,
}

impl Searcher {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            seat: Seat::default(),
            history: History::BLANK,
            stability: Stability::new(),
            confidence: Confidence::Proven,
            pruning: Pruning::Selective,
            crew: Crew::default(),
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            limits: Limits::default(),
            turn: None,
            served: Duration::ZERO,
        }
    }

    /// Starts a new task, with its own node count.
    pub(crate) fn begin(&mut self, limits: &Limits) {
        self.report_nodes();
        (self.nodes, self.reported_nodes) = (0, 0);
        self.crew = Crew::default();
        self.pruning = Pruning::Selective;
        self.history = History::BLANK;
        self.limit_to(limits.clone());
    }

    pub(super) fn limit_to(&mut self, limits: Limits) {
        self.limits = limits;
        self.next_poll = 0;
    }

    /// Runs depth-limited searches where nothing else can sway them, so that they give the same results every time.
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.shared.apart().expect("there is memory for a small table");
        let common = mem::replace(&mut self.shared, own.into());
        let outcome = work(self);
        self.shared = common;
        outcome
    }

    /// The positions visited for this task, by all threads.
    pub(super) fn total_nodes(&self) -> u64 {
        self.nodes + self.crew.helpers_nodes()
    }

    pub(super) fn sit(&mut self, seat: Seat, admission: Admission) {
        (self.seat, self.turn) = (seat, Some((Instant::now(), admission)));
    }

    fn vacate(&mut self) -> Option<Vacated> {
        let (since, admission) = self.turn.take()?;
        let used = since.elapsed();
        self.served += used;
        Some(Vacated { seat: mem::take(&mut self.seat), admission, used })
    }

    /// Called at every node that may be interrupted. An interrupted node must store nothing.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_poll { Ok(()) } else { self.check() }
    }

    /// Takes a seat or a turn in the queue if that is due, and fails if the work should end.
    #[cold]
    pub(super) fn check(&mut self) -> Result<(), Stopped> {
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
        if self.turn.is_none_or(|(since, _)| now - since >= TURN && self.shared.scheduler.waiting() > 0) {
            let held = self.vacate();
            let (seat, admission) = self.shared.scheduler.wait_for_seat(held, self.served, &self.limits)?;
            self.sit(seat, admission);
        }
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
        self.report_nodes();
        if let Some(vacated) = self.vacate() {
            self.shared.scheduler.release(vacated);
        }
    }
}
