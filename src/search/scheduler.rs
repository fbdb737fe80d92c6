//! Shares a fixed number of seats among any number of searches. Only a seated thread may search.
//!
//! Each search has a virtual clock that runs while it is seated, and the search whose clock is furthest
//! behind goes next. A newcomer starts a little behind everyone, so a small solve overtakes hopeless
//! ones and is done before it loses its seat. Long searches take turns.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Thread},
    time::{Duration, Instant},
};

use super::{Limits, Stopped, cache::Cache};

/// How long a search keeps its seat before it looks for someone who deserves it more.
pub const TURN: Duration = Duration::from_millis(2);
/// How far behind the others a newcomer's clock starts.
const HEAD_START: Duration = Duration::from_millis(20);
/// How often a waiting search looks at its stop signal.
const WAKE_EVERY: Duration = Duration::from_millis(50);

pub struct Scheduler {
    state: Mutex<State>,
    /// The most advanced virtual clock, in nanoseconds.
    latest: AtomicU64,
    // Copies of the state's two lengths, for polling without the lock.
    free: AtomicUsize,
    waiting: AtomicUsize,
}

struct State {
    /// A seat is the right to use one of these.
    free: Vec<Cache>,
    /// By virtual clock, then by order of arrival.
    waiting: BTreeMap<(Duration, u64), Thread>,
    arrivals: u64,
}

impl Scheduler {
    pub fn new(seats: Vec<Cache>) -> Self {
        Self {
            latest: AtomicU64::new(0),
            free: AtomicUsize::new(seats.len()),
            waiting: AtomicUsize::new(0),
            state: Mutex::new(State { free: seats, waiting: BTreeMap::new(), arrivals: 0 }),
        }
    }

    pub fn free(&self) -> usize {
        self.free.load(Relaxed)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Notes how far a seated search's clock has run.
    pub fn report(&self, clock: Duration) {
        self.latest.fetch_max(clock.as_nanos() as u64, Relaxed);
    }

    /// The clock for a search that arrives now.
    pub fn arrival_clock(&self) -> Duration {
        Duration::from_nanos(self.latest.load(Relaxed)).saturating_sub(HEAD_START)
    }

    /// Gives up the seat that is `held`, if any, and waits until this search is the most deserving.
    pub fn wait_for_seat(
        &self,
        held: Option<Cache>,
        clock: Duration,
        limits: &Limits,
    ) -> Result<Cache, Stopped> {
        let mut state = self.lock();
        state.free.extend(held);
        state.arrivals += 1;
        let place = (clock, state.arrivals);
        state.waiting.insert(place, thread::current());
        let outcome = loop {
            let now = Instant::now();
            if let Err(stopped) = limits.check(now) {
                break Err(stopped);
            }
            if state.waiting.keys().next() == Some(&place)
                && let Some(seat) = state.free.pop()
            {
                break Ok(seat);
            }
            self.unlock(state);
            thread::park_timeout(limits.deadline.map_or(WAKE_EVERY, |end| WAKE_EVERY.min(end - now)));
            state = self.lock();
        };
        state.waiting.remove(&place);
        self.unlock(state);
        outcome
    }

    /// A seat that nobody is waiting for.
    pub fn borrow_seat(&self) -> Option<Cache> {
        let mut state = self.lock();
        let seat = if state.waiting.is_empty() { state.free.pop() } else { None };
        self.unlock(state);
        seat
    }

    pub fn release(&self, seat: Cache) {
        let mut state = self.lock();
        state.free.push(seat);
        self.unlock(state);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Publishes a change, and wakes the next search if there is a seat for it.
    fn unlock(&self, state: MutexGuard<'_, State>) {
        self.free.store(state.free.len(), Relaxed);
        self.waiting.store(state.waiting.len(), Relaxed);
        let next = state.waiting.values().next().filter(|_| !state.free.is_empty()).cloned();
        drop(state);
        if let Some(next) = next {
            next.unpark();
        }
    }
}
