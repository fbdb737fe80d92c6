use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use crate::search::StopSignal;

/// How often a wait is broken off, to see whether it is still worth while.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// An answer is too late after a time, or once the tournament has been stopped.
#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    at: Instant,
    pub(super) stop: &'a StopSignal,
}

impl<'a> Deadline<'a> {
    pub fn after(time: Duration, stop: &'a StopSignal) -> Self {
        Self { at: Instant::now() + time, stop }
    }

    /// `None` when it has passed.
    pub(super) fn left(self) -> Option<Duration> {
        self.at.checked_duration_since(Instant::now()).filter(|_| !self.stop.is_raised())
    }

    /// Waits for a message, and calls `meanwhile` now and then.
    pub(super) fn receive<T>(
        self,
        messages: &Receiver<T>,
        mut meanwhile: impl FnMut(),
    ) -> Result<T, RecvTimeoutError> {
        while let Some(left) = self.left() {
            match messages.recv_timeout(left.min(BETWEEN_LOOKS)) {
                Err(RecvTimeoutError::Timeout) => meanwhile(),
                received => return received,
            }
        }
        Err(RecvTimeoutError::Timeout)
    }
}
