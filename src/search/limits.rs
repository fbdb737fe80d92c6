use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

/// When a search must give up. The default is never.
///
/// A search looks at its limits several times a millisecond, and waiting for a thread counts.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(super) deadline: Option<Instant>,
    signal: Option<StopSignal>,
}

impl Limits {
    /// Give up when `time` has passed from now.
    pub fn within(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), signal: None }
    }

    /// Also give up at `deadline`.
    #[must_use]
    pub fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline))), ..self }
    }

    /// Give up when `signal` is raised, in place of any earlier signal.
    #[must_use]
    pub fn stopped_by(self, signal: &StopSignal) -> Self {
        Self { signal: Some(signal.clone()), ..self }
    }

    /// Whether the time is up or the signal has been raised.
    pub fn are_reached(&self) -> bool {
        self.check(Instant::now()).is_err()
    }

    /// These limits, cut to `percent` of the time that is left.
    pub(super) fn share(&self, percent: u32) -> Self {
        let now = Instant::now();
        let cut = |deadline: Instant| now + deadline.saturating_duration_since(now) / 100 * percent;
        Self { deadline: self.deadline.map(cut), signal: self.signal.clone() }
    }

    pub(super) fn check(&self, now: Instant) -> Result<(), Stopped> {
        let reached = self.deadline.is_some_and(|deadline| now >= deadline)
            || self.signal.as_ref().is_some_and(StopSignal::is_raised);
        if reached { Err(Stopped) } else { Ok(()) }
    }
}

/// Stops searches from another thread. Clones share one signal.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// Stops every search whose [`Limits`] hold this signal, now and later.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`raise`](Self::raise) has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Setting the flag raises the signal, which even a handler of Ctrl-C may do.
impl From<Arc<AtomicBool>> for StopSignal {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// The search reached its [`Limits`] before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
#[non_exhaustive]
pub struct Stopped;
