//! The engine and the clock, as one request sees them.

use std::time::{Duration, Instant};

use super::{Code, Problem, fields::Fields};
use crate::search::{Engine, Limits, Searcher, StopSignal};

/// What `time_limit_ms` may be.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    pub max_ms: u32,
}

impl TimeLimits {
    pub const DEFAULT_MS: u32 = 10_000;
    pub const DEFAULT_ANALYZE_MS: u32 = 1000;
    pub const UNLIMITED: Self = Self { max_ms: u32::MAX };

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
    pub stop: StopSignal,
}

impl Runner {
    pub fn new(engine: &Engine, stop: &StopSignal) -> Self {
        Self { searcher: engine.searcher(), began: Instant::now(), stop: stop.clone() }
    }

    /// Limits that leave room to unwind and to reply within `time`.
    pub fn limits(&self, time: Duration) -> Limits {
        let margin = (time / 50 + Duration::from_millis(3)).min(time / 4).min(Duration::from_millis(200));
        Limits::default().until(self.began + time - margin).stopped_by(&self.stop)
    }

    /// To the microsecond.
    pub fn elapsed_ms(&self) -> f64 {
        self.began.elapsed().as_micros() as f64 / 1000.0
    }

    /// Why a search with this `time` limit was stopped.
    pub fn unsolved(&self, empties: usize, time: Duration) -> Problem {
        if self.stop.is_raised() {
            // The other cause is a client that has left, and it will not read this.
            return Problem::shutting_down();
        }
        Code::NotSolvedInTime.because(format!(
            "the time limit of {} ms ran out on a position with {empties} empty squares; raise time_limit_ms, \
             or ask analyze for an estimate",
            time.as_millis()
        ))
    }
}
