//! The HTTP service. Only this module knows axum and tokio.
//!
//! A request passes through [`connection`] (deadlines), [`middleware`] (ids, metrics, compression),
//! [`call`] (the body and its limits) and a handler in [`routes`], which calls an operation, through
//! [`jobs`] if that takes more than microseconds.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod app;
mod call;
mod connection;
mod headers;
mod jobs;
mod logging;
mod metrics;
mod middleware;
mod openapi;
mod page;
mod respond;
mod routes;
mod server;
mod settings;
mod wire;

pub use routes::openapi_yaml;
pub use server::serve;
pub use settings::{Listen, Settings};
