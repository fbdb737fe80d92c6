use std::{
    fmt::Display,
    io::{self, Write},
};

use super::render::printable;
use crate::api::Problem;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// `source_name` is a file, or says where else the input came from.
    #[error("{source_name}: {}", problem.detail)]
    Refused { source_name: String, problem: Problem },
    /// The output is complete, but some of it reports errors.
    #[error("{source_name}: {count} of the {things} had an error")]
    Partly { source_name: String, count: usize, things: &'static str },
    /// What went wrong has been said.
    #[error("there was an error")]
    Reported,
    /// By Ctrl-C. What was known by then has been printed.
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub fn report(&self) {
        if !matches!(self, Self::Reported) {
            warn(self);
        }
    }
}

pub fn warn(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "othello: {}", printable(&message.to_string())).ok();
}
