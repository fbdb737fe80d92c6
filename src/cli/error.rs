use std::io::{self, Write};

use super::render::printable;
use crate::operations::{Failure, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// `source_name` is a file, or says where else the input came from.
    #[error("{source_name}: {}", problem.detail)]
    Refused { source_name: String, problem: Problem },
    /// The output is complete, but some of it reports errors.
    #[error("{source_name}: {count} of the {things} had an error")]
    Partly { source_name: String, count: usize, things: &'static str },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub fn in_source(source_name: &str, failure: impl Into<Failure>) -> Self {
        match failure.into() {
            Failure::Refused(problem) => Self::Refused { source_name: source_name.into(), problem },
            Failure::Output(error) => Self::Io(error),
        }
    }

    /// Fails if any of the `things` did.
    pub fn unless_none(source_name: &str, count: usize, things: &'static str) -> Result<(), Self> {
        if count == 0 { Ok(()) } else { Err(Self::Partly { source_name: source_name.into(), count, things }) }
    }

    pub fn report(&self) {
        // With standard error closed there is nobody left to tell.
        writeln!(io::stderr(), "othello: {}", printable(&self.to_string())).ok();
    }
}
