//! The engine and the clock, as one request sees them.

use std::time::{Duration, Instant};

use super::{
    problem::{Bounds, Code, Problem},
    values::TimeLimit,
};
use crate::{
    explorer::Archive,
    notation::watch::Watch,
    rules::Position,
    search::{Engine, Limits, StopSignal},
};

#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// The largest `time_limit_ms`.
    pub max_ms: u32,
    /// For all the lines of a batch together.
    pub max_batch_ms: Option<u32>,
}

impl TimeLimits {
    pub const UNLIMITED: Self = Self { max_ms: u32::MAX, max_batch_ms: None };
}

pub struct Context<'a> {
    pub engine: &'a Engine,
    pub archive: &'static Archive,
    pub times: TimeLimits,
    /// When the request, or the line of a batch, began.
    pub began: Instant,
    /// When the whole batch must end, whatever time its line has left.
    pub deadline: Option<Instant>,
    /// Raised when the client has left, or the server must stop.
    pub stop: StopSignal,
}

impl<'a> Context<'a> {
    /// Its clock starts now.
    pub fn new(engine: &'a Engine, times: TimeLimits) -> Self {
        Self {
            engine,
            archive: Archive::EMPTY,
            times,
            began: Instant::now(),
            deadline: None,
            stop: StopSignal::default(),
        }
    }

    /// The time for a search that may have a `depth`. Where no server limits the time, a depth takes the place of
    /// the default.
    pub fn budget_to_depth<D>(
        &self,
        depth: Option<D>,
        given: Option<TimeLimit>,
        default_ms: u32,
    ) -> Result<Budget, Problem> {
        let is_lifted = depth.is_some() && self.times.max_ms == TimeLimits::UNLIMITED.max_ms;
        self.budget(given, if is_lifted { u32::MAX } else { default_ms })
    }

    /// The time that the request has.
    pub fn budget(&self, given: Option<TimeLimit>, default_ms: u32) -> Result<Budget, Problem> {
        let most = u64::from(self.times.max_ms);
        let ms = given.map_or(most.min(default_ms.into()), |given| given.0);
        if ms > most {
            let detail = format!("time_limit_ms: expected a whole number from 1 to {most}, not {ms}");
            return Err(Code::InvalidRequest
                .because(detail)
                .in_field("time_limit_ms")
                .past_limit("max_time_ms"));
        }
        let time = Duration::from_millis(ms);
        let margin = (time / 50 + Duration::from_millis(3)).min(time / 4).min(Duration::from_millis(200));
        let limits = Limits::default().until(self.began + time - margin).stopped_by(&self.stop);
        Ok(Budget {
            limits: self.deadline.into_iter().fold(limits, Limits::until),
            ms,
            stop: self.stop.clone(),
        })
    }

    /// Ends a read that has no time limit, once nobody wants its result.
    pub fn watch(&self) -> Watch {
        let stop = self.stop.clone();
        Watch::new(move || stop.is_raised())
    }

    /// To the microsecond.
    pub fn elapsed_ms(&self) -> f64 {
        self.began.elapsed().as_micros() as f64 / 1000.0
    }
}

pub struct Budget {
    /// They leave room to unwind and to reply in time.
    pub limits: Limits,
    ms: u64,
    stop: StopSignal,
}

impl Budget {
    /// Runs `read` within the time, and throws away what it made of half a body.
    pub fn read<T>(&self, read: impl FnOnce(&Watch) -> Result<T, Problem>) -> Result<T, Problem> {
        let limits = self.limits.clone();
        let watch = Watch::new(move || limits.are_reached());
        let outcome = read(&watch);
        if watch.has_stopped() {
            return Err(self.spent("while the body was being read; raise time_limit_ms, or send less"));
        }
        outcome
    }

    /// Why the proof of `position` was stopped.
    pub fn unsolved(&self, position: Position) -> Problem {
        let empties = position.board.empties().len();
        self.spent(&format!(
            "on a position with {empties} empty squares; raise time_limit_ms, or ask analyze for an estimate"
        ))
    }

    /// The same, with what `engine` had proven by then.
    pub fn unsolved_with_bounds(&self, position: Position, engine: &Engine) -> Problem {
        let mut problem = self.unsolved(position);
        if problem.code == Code::NotSolvedInTime {
            let (lower, upper) = engine.proven_bounds(position).into_inner();
            problem.context.bounds = Some(Bounds { lower, upper });
            if upper - lower < 128 {
                problem.detail += &format!("; the score is proven to be from {lower:+} to {upper:+}");
            }
        }
        problem
    }

    /// Why the work was stopped. The `circumstances` follow "the time limit ran out".
    pub fn spent(&self, circumstances: &str) -> Problem {
        if self.stop.is_raised() {
            // The other cause is a client that has left, and it will not read this.
            return Problem::shutting_down();
        }
        Code::NotSolvedInTime.because(format!("the time limit of {} ms ran out {circumstances}", self.ms))
    }
}
