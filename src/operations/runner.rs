//! The engine and the clock, as one request sees them.

use std::time::{Duration, Instant};

use super::{Code, Problem, fields::Fields};
use crate::{
    formats::watch::Watch,
    search::{Engine, Limits, Searcher, StopSignal},
};

#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// The largest `time_limit_ms`.
    pub max_ms: u32,
    /// For all the lines of a batch together.
    pub max_batch_ms: Option<u32>,
}

impl TimeLimits {
    pub const DEFAULT_MS: u32 = 10_000;
    pub const DEFAULT_ANALYZE_MS: u32 = 1000;
    pub const UNLIMITED: Self = Self { max_ms: u32::MAX, max_batch_ms: None };

    pub fn read(self, fields: &Fields<'_>, default_ms: u32) -> Result<Duration, Problem> {
        let given = fields.number("time_limit_ms", 1..=self.max_ms).map_err(|problem| {
            let is_over =
                fields.read("time_limit_ms", |value| Ok(value.integer() > Some(self.max_ms.into())));
            if is_over == Ok(Some(true)) { problem.past_limit("max_time_ms") } else { problem }
        })?;
        Ok(Duration::from_millis(given.unwrap_or(default_ms.min(self.max_ms)).into()))
    }
}

pub struct Runner {
    pub searcher: Searcher,
    /// When the request, or the line of a batch, began.
    pub began: Instant,
    /// When the whole batch must end, whatever time its line has left.
    pub deadline: Option<Instant>,
    pub stop: StopSignal,
}

impl Runner {
    pub fn new(engine: &Engine, stop: &StopSignal) -> Self {
        Self { searcher: engine.searcher(), began: Instant::now(), deadline: None, stop: stop.clone() }
    }

    /// Limits that leave room to unwind and to reply within `time`.
    pub fn limits(&self, time: Duration) -> Limits {
        let margin = (time / 50 + Duration::from_millis(3)).min(time / 4).min(Duration::from_millis(200));
        let limits = Limits::default().until(self.began + time - margin).stopped_by(&self.stop);
        self.deadline.into_iter().fold(limits, Limits::until)
    }

    /// Runs `read` under the same limits as a search, and throws away what it made of half a body.
    pub fn read<T>(
        &self,
        time: Duration,
        read: impl FnOnce(&Watch) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let limits = self.limits(time);
        let watch = Watch::new(move || limits.check(Instant::now()).is_err());
        let outcome = read(&watch);
        if watch.has_stopped() {
            return Err(
                self.stopped(time, "while the body was being read; raise time_limit_ms, or send less")
            );
        }
        outcome
    }

    /// To the microsecond.
    pub fn elapsed_ms(&self) -> f64 {
        self.began.elapsed().as_micros() as f64 / 1000.0
    }

    /// Why a search with this `time` limit was stopped.
    pub fn unsolved(&self, empties: usize, time: Duration) -> Problem {
        let advice = "raise time_limit_ms, or ask analyze for an estimate";
        self.stopped(time, &format!("on a position with {empties} empty squares; {advice}"))
    }

    fn stopped(&self, time: Duration, circumstances: &str) -> Problem {
        if self.stop.is_raised() {
            // The other cause is a client that has left, and it will not read this.
            return Problem::shutting_down();
        }
        Code::NotSolvedInTime
            .because(format!("the time limit of {} ms ran out {circumstances}", time.as_millis()))
    }
}
