//! Where operations are run.

use std::{io::Write, sync::Arc};

use web_time::Instant;

use super::{
    context::Context,
    cost::Cost,
    operation::{Freshness, Operation},
    problem::Problem,
    request::{Reply, Request},
};
use crate::{
    explorer::Archive,
    search::{Engine, StopSignal},
};

/// Answers requests, on any number of threads at once.
#[derive(Clone, Debug)]
pub struct Api {
    engine: Engine,
    archive: Arc<Archive>,
    max_time_ms: Option<u32>,
    /// For work that nobody can stop. It is never raised.
    go_on: StopSignal,
}

impl Api {
    /// One with no games for the explorer, and no bound on time limits.
    pub fn new(engine: Engine) -> Self {
        Self { engine, archive: Arc::default(), max_time_ms: None, go_on: StopSignal::default() }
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

    /// Runs an operation on its [input](Operation::Input).
    ///
    /// # Errors
    /// As its route would.
    pub fn run<O: Operation>(&self, options: O, input: impl Into<O::Input>) -> Result<O::Reply, Problem> {
        options.run(input.into(), self.context())
    }

    /// Like [`run`](Self::run), unless `stop` is raised. Whenever an analysis or a review has improved, `progress`
    /// sees its reply as it stands. A reply that replays games as they are asked for ends early at the stop.
    ///
    /// # Errors
    /// As its route would. Once stopped, work with no answer yet fails with [`Code::Overloaded`](super::Code).
    pub fn run_with<O: Operation>(
        &self,
        options: O,
        input: impl Into<O::Input>,
        stop: &StopSignal,
        progress: impl Fn(&O::Reply),
    ) -> Result<O::Reply, Problem> {
        let input = input.into();
        let is_linear = options.cost(&input) == Cost::Linear;
        let outcome = options.run_live(input, Context { stop, ..self.context() }, &progress);
        // To a reader, a stop looks like the end of its file.
        if is_linear && stop.is_raised() { Err(Problem::stopped()) } else { outcome }
    }

    /// Answers the `json` of the operation with this `name`, such as `"analyze"`.
    ///
    /// # Errors
    /// As the route would.
    pub fn call(&self, name: &str, json: &str) -> Result<Reply, Problem> {
        Request::new(name, json)?.answer(self.context(), None)
    }

    /// Answers a `request`, unless `stop` is raised. Whenever an analysis or a review has improved, `progress`
    /// sees its reply as it stands, in JSON.
    ///
    /// # Errors
    /// As for [`run_with`](Self::run_with).
    pub fn answer(
        &self,
        request: Request,
        stop: &StopSignal,
        progress: Option<&dyn Fn(String)>,
    ) -> Result<Reply, Problem> {
        request.answer(Context { stop, ..self.context() }, progress)
    }

    /// Like [`answer`](Self::answer), but writes the body as it is made. A refusal comes before the first byte.
    ///
    /// # Errors
    /// As for `answer`. An `output` that fails stops the work.
    pub fn answer_into(
        &self,
        request: Request,
        stop: &StopSignal,
        progress: Option<&dyn Fn(String)>,
        output: &mut dyn Write,
    ) -> Result<Freshness, Problem> {
        request.write(Context { stop, ..self.context() }, progress, output)
    }

    /// Its clock starts now.
    pub(crate) fn context(&self) -> Context<'_> {
        self.context_since(Instant::now())
    }

    pub(crate) fn context_since(&self, began: Instant) -> Context<'_> {
        Context {
            engine: &self.engine,
            archive: &self.archive,
            max_time_ms: self.max_time_ms,
            began,
            deadline: None,
            stop: &self.go_on,
        }
    }
}

impl Request {
    /// What answering it takes.
    pub fn cost(&self, api: &Api) -> Cost {
        self.cost_on(api.engine())
    }
}
