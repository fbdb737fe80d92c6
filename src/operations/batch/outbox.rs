//! Puts the replies of a batch back in order, and holds the workers up when too many are waiting.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    mem,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// Workers take no new line while this much is undelivered.
const ROOM_BYTES: usize = 256 * 1024;
/// What an early reply costs beyond its text, so that even blank lines use up room.
const EARLY_OVERHEAD_BYTES: usize = 64;
/// After a write, replies gather for this long. Waking for each would cost more than a small solve.
const GATHER: Duration = Duration::from_millis(4);
/// Or until there is this much, so that quick workers never wait for it.
const GATHER_BYTES: usize = ROOM_BYTES / 4;

#[derive(Default)]
pub struct Outbox {
    state: Mutex<State>,
    has_news: Condvar,
    has_enough: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    /// Replies in order, up to the line before `next`.
    ready: Vec<u8>,
    next: usize,
    /// Replies that wait for an earlier line.
    early: BTreeMap<usize, Vec<u8>>,
    early_bytes: usize,
    workers: usize,
    /// Set when a worker or the reader has left: there is no new line to take, or no use in taking one.
    closed: bool,
}

/// A worker's access to the outbox. Delivery ends when all have been dropped.
pub struct Ticket<'a>(&'a Outbox);

impl Outbox {
    pub fn ticket(&self) -> Ticket<'_> {
        self.lock().workers += 1;
        Ticket(self)
    }

    /// Writes replies as they become ready, until the workers are done or `output` fails.
    pub fn deliver(&self, output: &mut impl Write) -> io::Result<()> {
        loop {
            let waited =
                self.has_news.wait_while(self.lock(), |state| state.ready.is_empty() && state.workers > 0);
            let ready = mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).ready);
            if ready.is_empty() {
                return Ok(());
            }
            self.has_room.notify_all();
            output.write_all(&ready).and_then(|()| output.flush()).inspect_err(|_| self.close())?;
            let is_gathering = |state: &mut State| state.ready.len() < GATHER_BYTES && state.workers > 0;
            drop(self.has_enough.wait_timeout_while(self.lock(), GATHER, is_gathering));
        }
    }

    fn close(&self) {
        self.lock().closed = true;
        self.has_room.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket<'_> {
    /// Whether to take another line. Calls `before_waiting` if the answer is not immediate.
    pub fn wait_for_room(&self, before_waiting: impl FnOnce()) -> bool {
        let is_full =
            |state: &mut State| !state.closed && state.ready.len() + state.early_bytes >= ROOM_BYTES;
        let mut state = self.0.lock();
        if is_full(&mut state) {
            before_waiting();
            state = self.0.has_room.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner);
        }
        !state.closed
    }

    /// Every index from 0 must be posted once; a line with no reply posts an empty one.
    pub fn post(&self, index: usize, reply: Vec<u8>) {
        let state = &mut *self.0.lock();
        let ready_before = state.ready.len();
        state.early_bytes += reply.len() + EARLY_OVERHEAD_BYTES;
        state.early.insert(index, reply);
        while let Some(reply) = state.early.remove(&state.next) {
            state.early_bytes -= reply.len() + EARLY_OVERHEAD_BYTES;
            state.ready.extend(reply);
            state.next += 1;
        }
        if ready_before < GATHER_BYTES && state.ready.len() >= GATHER_BYTES {
            self.0.has_enough.notify_one();
        }
        if ready_before == 0 && state.next > index {
            self.0.has_news.notify_one();
            self.0.has_room.notify_all();
        }
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.0.lock().workers -= 1;
        self.0.close();
        self.0.has_enough.notify_one();
        self.0.has_news.notify_one();
    }
}
