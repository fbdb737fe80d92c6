//! The private module `othello._native`. The Python beside it checks types and shapes, and gives the names.

mod arrays;
mod service;
mod threads;

use othello::api;
use pyo3::prelude::*;

pyo3::import_exception!(othello, Problem);

fn refusal(problem: impl Into<api::Problem>) -> PyErr {
    Problem::new_err(problem.into().to_json())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{choose, legal, masks, over, pack, planes, read, scores, start, step, unpack},
        service::Service,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
