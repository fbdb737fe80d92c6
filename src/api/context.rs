//! What an operation runs on, and the clock of its request.

use std::borrow::Cow;

use web_time::Instant;

use super::{
    budget::Budget,
    problem::{Code, Problem},
    whole::TimeLimit,
};
use crate::{
    explorer::Archive,
    notation::watch::Watch,
    search::{Engine, StopSignal},
};

/// About fifty days.
const ENDLESS_MS: u64 = u32::MAX as u64;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub engine: &'a Engine,
    pub archive: &'a Archive,
    pub max_time_ms: Option<u32>,
    /// When the request, or the line of a batch, began.
    pub began: Instant,
    /// When the whole batch must end, whatever time its line has left.
    pub deadline: Option<Instant>,
    pub stop: &'a StopSignal,
}

impl<'a> Context<'a> {
    /// The time that the request has.
    pub fn budget(self, given: Option<TimeLimit>, default_ms: u64) -> Result<Budget, Problem> {
        let most = self.max_time_ms.map_or(ENDLESS_MS, u64::from);
        let ms = given.map_or(default_ms.min(most), TimeLimit::get);
        if ms > most {
            let detail = format!("time_limit_ms: expected a whole number from 1 to {most}, not {ms}");
            return Err(Code::InvalidRequest
                .because(detail)
                .in_field("time_limit_ms")
                .past_limit("max_time_ms"));
        }
        Ok(Budget::new(self.began, ms, self.deadline, self.stop))
    }

    /// The time for a search that may have a depth. Where nothing bounds the time, a depth takes the place of
    /// the default.
    pub fn budget_to_depth(
        self,
        has_depth: bool,
        given: Option<TimeLimit>,
        default_ms: u64,
    ) -> Result<Budget, Problem> {
        let is_endless = has_depth && self.max_time_ms.is_none();
        self.budget(given, if is_endless { ENDLESS_MS } else { default_ms })
    }

    /// The engine for a request's option `book`.
    pub fn engine_with(self, book: Option<bool>) -> Cow<'a, Engine> {
        if book == Some(false) { Cow::Owned(self.engine.without_books()) } else { Cow::Borrowed(self.engine) }
    }

    /// Ends a read that has no time limit, once nobody wants its result.
    pub fn watch(self) -> Watch {
        let stop = self.stop.clone();
        Watch::new(move || stop.is_raised())
    }

    /// To the microsecond.
    pub fn elapsed_ms(self) -> f64 {
        self.began.elapsed().as_micros() as f64 / 1000.0
    }
}
