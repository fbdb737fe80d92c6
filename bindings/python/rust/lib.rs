//! The private module `othello._native`. The Python beside it checks types and shapes, and gives the names.

mod arrays;
mod memory;
mod service;
mod threads;

use othello::{api, notation::Encoding};
use pyo3::prelude::*;

pyo3::import_exception!(othello, Problem);

fn refusal(problem: impl Into<api::Problem>) -> PyErr {
    Problem::new_err(problem.into().to_json())
}

/// Whether the service knows an encoding by this name.
#[pyfunction]
fn is_encoding(name: &str) -> bool {
    name.parse::<Encoding>().is_ok()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{choose, legal, masks, over, pack, planes, read, scores, start, step, unpack},
        is_encoding,
        service::Service,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
