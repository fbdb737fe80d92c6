//! What operations run on, and the clock of one request.

use std::{borrow::Cow, sync::Arc, time::Duration};

use web_time::Instant;

use super::{Code, Problem, Reply, Request, problem::Bounds, values::TimeLimit};
use crate::{
    explorer::Archive,
    notation::watch::Watch,
    rules::Position,
    search::{Engine, Limits, StopSignal},
};

/// Answers requests, on any number of threads at once.
#[derive(Clone, Debug)]
pub struct Api {
    engine: Engine,
    archive: Arc<Archive>,
    max_time_ms: Option<u32>,
}

impl Api {
    /// One with no games for the explorer, and no bound on time limits.
    pub fn new(engine: Engine) -> Self {
        Self { engine, archive: Arc::default(), max_time_ms: None }
    }

    /// Gives the explorer these games.
    #[must_use]
    pub fn with_games(self, archive: Archive) -> Self {
        Self { archive: archive.into(), ..self }
    }

    /// Refuses a larger `time_limit_ms`, and holds the defaults to it.
    #[must_use]
    pub fn with_max_time_ms(self, most: u32) -> Self {
        Self { max_time_ms: Some(most), ..self }
    }

    /// The engine that it searches with.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Answers the operation with this `name`, such as `"analyze"`.
    ///
    /// # Errors
    /// As the route would.
    pub fn call(&self, name: &str, json: &str) -> Result<Reply, Problem> {
        Request::new(name, json)?.answer(&self.context())
    }

    /// Answers a `request`, unless `stop` is raised. Whenever an analysis or a review has improved, `progress`
    /// sees its reply as it stands, in JSON.
    ///
    /// # Errors
    /// As the route would. Once stopped, work with no answer yet fails with [`Code::Overloaded`].
    pub fn answer(
        &self,
        request: Request,
        stop: &StopSignal,
        progress: Option<&dyn Fn(String)>,
    ) -> Result<Reply, Problem> {
        request.answer(&Context { stop: stop.clone(), progress, ..self.context() })
    }

    /// Its clock starts now.
    pub(crate) fn context(&self) -> Context<'_> {
        Context {
            engine: &self.engine,
            archive: &self.archive,
            max_time_ms: self.max_time_ms,
            began: Instant::now(),
            deadline: None,
            stop: StopSignal::default(),
            progress: None,
        }
    }
}

pub struct Context<'a> {
    pub engine: &'a Engine,
    pub archive: &'a Archive,
    pub max_time_ms: Option<u32>,
    /// When the request, or the line of a batch, began.
    pub began: Instant,
    /// When the whole batch must end, whatever time its line has left.
    pub deadline: Option<Instant>,
    pub stop: StopSignal,
    pub progress: Option<&'a dyn Fn(String)>,
}

impl Context<'_> {
    /// The time for a search that may have a `depth`. Where nothing bounds the time, a depth takes the place of
    /// the default.
    pub fn budget_to_depth<D>(
        &self,
        depth: Option<D>,
        given: Option<TimeLimit>,
        default_ms: u32,
    ) -> Result<Budget, Problem> {
        self.budget(given, if depth.is_some() && self.max_time_ms.is_none() { u32::MAX } else { default_ms })
    }

    /// The time that the request has.
    pub fn budget(&self, given: Option<TimeLimit>, default_ms: u32) -> Result<Budget, Problem> {
        let most = u64::from(self.max_time_ms.unwrap_or(u32::MAX));
        let ms = given.map_or(most.min(default_ms.into()), |given| given.0 as u64);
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

    /// The engine for a request's option `book`.
    pub fn engine_with(&self, book: Option<bool>) -> Cow<'_, Engine> {
        if book == Some(false) { Cow::Owned(self.engine.without_books()) } else { Cow::Borrowed(self.engine) }
    }

    /// Ends a read that has no time limit, once nobody wants its result.
    pub fn watch(&self) -> Watch {
        let stop = self.stop.clone();
        Watch::new(move || stop.is_raised())
    }

    /// Makes the reply as it stands, if anybody is listening.
    pub fn report<R: serde::Serialize>(&self, so_far: impl FnOnce() -> R) {
        if let Some(progress) = self.progress {
            progress(serde_json::to_string(&so_far()).expect("replies have string keys"));
        }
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
            return Problem::stopped();
        }
        Code::NotSolvedInTime.because(format!("the time limit of {} ms ran out {circumstances}", self.ms))
    }
}
