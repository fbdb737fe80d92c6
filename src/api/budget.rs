//! The time that a request has, and what it is told when that runs out.

use std::time::Duration;

use web_time::Instant;

use super::problem::{Bounds, Code, Problem};
use crate::{
    notation::watch::Watch,
    rules::Position,
    search::{Engine, Limits, StopSignal},
};

pub struct Budget {
    /// They leave room to unwind and to reply in time.
    pub limits: Limits,
    ms: u64,
    stop: StopSignal,
}

impl Budget {
    /// So many `ms` from when the request `began`, but not past the `deadline`.
    pub fn new(began: Instant, ms: u64, deadline: Option<Instant>, stop: &StopSignal) -> Self {
        let time = Duration::from_millis(ms);
        let margin = (time / 50 + Duration::from_millis(3)).min(time / 4).min(Duration::from_millis(200));
        let mut limits = Limits::default().until(began + time - margin).stopped_by(stop);
        if let Some(deadline) = deadline {
            limits = limits.until(deadline);
        }
        Self { limits, ms, stop: stop.clone() }
    }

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
            return Problem::stopped();
        }
        Code::NotSolvedInTime.because(format!("the time limit of {} ms ran out {circumstances}", self.ms))
    }
}
