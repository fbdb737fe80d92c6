//! The OpenAPI document, which is made from the types of the operations.

mod batch;
mod common;
mod operation;

pub use common::{base, finish};
pub use operation::describe_route;
