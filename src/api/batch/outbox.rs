//! Puts the replies of a batch back in order, and holds the workers up when too many are waiting.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    mem,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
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
    tickets: usize,
    /// Set when a worker has failed or the reader has left, so that there is no use in taking a new line.
    closed: bool,
    failure: Option<io::Error>,
}

impl State {
    fn is_full(&self) -> bool {
        self.ready.len() + self.early_bytes >= ROOM_BYTES
    }
}

/// A thread's access to the outbox. Delivery ends when all have been dropped.
pub struct Ticket<'a>(&'a Outbox);

impl Outbox {
    pub fn ticket(&self) -> Ticket<'_> {
        self.lock().tickets += 1;
        Ticket(self)
    }

    /// Writes replies as they become ready, until the tickets are gone. Fails if `output` or a worker did.
    pub fn deliver(&self, output: &mut impl Write) -> io::Result<()> {
        loop {
            let waited =
                self.has_news.wait_while(self.lock(), |state| state.ready.is_empty() && state.tickets > 0);
            let ready = mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).ready);
            if ready.is_empty() {
                return self.lock().failure.take().map_or(Ok(()), Err);
            }
            self.has_room.notify_all();
            // In parts, since whatever lies between here and a slow reader holds a few writes.
            let written = ready.chunks(GATHER_BYTES).try_for_each(|part| output.write_all(part));
            written.and_then(|()| output.flush()).inspect_err(|_| self.close())?;
            let is_gathering = |state: &mut State| state.ready.len() < GATHER_BYTES && state.tickets > 0;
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
    /// Returns `false` if there will never be any.
    pub fn wait_for_room(&self) -> bool {
        let waited = self.0.has_room.wait_while(self.0.lock(), |state| !state.closed && state.is_full());
        !waited.unwrap_or_else(PoisonError::into_inner).closed
    }

    pub fn fail(&self, error: io::Error) {
        self.0.lock().failure.get_or_insert(error);
        self.0.close();
    }

    /// Every index from 0 must be posted once; a line with no reply posts an empty one.
    /// Returns whether there is room for another.
    pub fn post(&self, index: usize, reply: Vec<u8>) -> bool {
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
        !state.closed && !state.is_full()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
        self.0.lock().tickets -= 1;
        self.0.has_enough.notify_one();
        self.0.has_news.notify_one();
    }
}
