//! Shares a fixed number of seats among any number of searches. Only a seated thread may search; the
//! others wait, parked, in the [`Queue`].

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Thread},
    time::Duration,
};

use web_time::Instant;

use super::{
    Seat,
    queue::{Queue, Seating},
};
use crate::search::{Limits, Stopped};

/// How long a search keeps its seat while others wait.
pub const TURN: Duration = Duration::from_millis(2);
/// How often a waiting search looks at its stop signal.
const WAKE_EVERY: Duration = Duration::from_millis(50);

/// A seat on its way back, with how it was had and for how long.
pub struct Vacated {
    pub seat: Seat,
    pub seating: Seating,
    pub used: Duration,
}

pub struct Scheduler {
    state: Mutex<State>,
    // Copies of the state's two lengths, for polling without the lock.
    free: AtomicUsize,
    waiting: AtomicUsize,
}

struct State {
    free: Vec<Seat>,
    queue: Queue<Thread>,
}

impl State {
    fn take_back(&mut self, Vacated { seat, seating, used }: Vacated) {
        self.free.push(seat);
        self.queue.charge(seating, used);
    }
}

impl Scheduler {
    pub fn new(seats: Vec<Seat>) -> Self {
        Self {
            free: AtomicUsize::new(seats.len()),
            waiting: AtomicUsize::new(0),
            state: Mutex::new(State { free: seats, queue: Queue::new() }),
        }
    }

    pub fn free(&self) -> usize {
        self.free.load(Relaxed)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Gives up the seat that was `held`, if any, and waits for the turn of a search that has been `served`
    /// for so long.
    pub fn wait_for_seat(
        &self,
        held: Option<Vacated>,
        served: Duration,
        limits: &Limits,
    ) -> Result<(Seat, Seating), Stopped> {
        let mut state = self.lock();
        let me = thread::current().id();
        if let Some(vacated) = held {
            state.take_back(vacated);
        }
        state.queue.join(thread::current(), served);
        let outcome = loop {
            let now = Instant::now();
            if let Err(stopped) = limits.check(now) {
                break Err(stopped);
            }
            if let Some((_, seating)) = state.queue.next().filter(|(next, _)| next.id() == me)
                && let Some(seat) = state.free.pop()
            {
                break Ok((seat, seating));
            }
            self.unlock(state);
            thread::park_timeout(limits.deadline.map_or(WAKE_EVERY, |end| WAKE_EVERY.min(end - now)));
            state = self.lock();
        };
        state.queue.leave(|thread| thread.id() == me);
        self.unlock(state);
        outcome
    }

    /// A seat that nobody is waiting for.
    pub fn borrow_seat(&self) -> Option<Seat> {
        let mut state = self.lock();
        let seat = if state.queue.len() == 0 { state.free.pop() } else { None };
        self.unlock(state);
        seat
    }

    pub fn release(&self, vacated: Vacated) {
        let mut state = self.lock();
        state.take_back(vacated);
        self.unlock(state);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Publishes a change, and wakes the next search if there is a seat for it.
    fn unlock(&self, state: MutexGuard<'_, State>) {
        self.free.store(state.free.len(), Relaxed);
        self.waiting.store(state.queue.len(), Relaxed);
        let next =
            if state.free.is_empty() { None } else { state.queue.next().map(|(next, _)| next.clone()) };
        drop(state);
        if let Some(next) = next {
            next.unpark();
        }
    }
}
