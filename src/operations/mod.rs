//! What the service does, written once and apart from any transport.
//! The routes, the lines of a batch and the command line all call these.

pub mod batch;
pub mod endgames;
pub mod fields;
pub mod games;
mod json;
pub mod problem;
pub mod reply;
mod runner;
pub mod script;
mod state_json;
pub mod task;
mod values;

use std::io;

pub use json::{MAX_DEPTH as MAX_JSON_DEPTH, looks_like_json};
pub use problem::{Code, Problem};
pub use runner::{Runner, TimeLimits};

/// How an operation that writes its own reply can end badly.
#[derive(Debug)]
pub enum Failure {
    /// The request was refused, and nothing has been written.
    Refused(Problem),
    /// The reply could not be written to the end.
    Output(io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes `reply` as one line of JSON.
pub fn write_json(output: &mut impl io::Write, reply: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, reply)?;
    output.write_all(b"\n")
}
