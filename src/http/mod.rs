//! The HTTP service. Only this module knows axum and tokio.
//!
//! A request passes through [`connection`] (deadlines), [`middleware`] (its [`visit`], compression), one of the
//! [`routes`] and [`call`] (the body and its limits) to [`answer`], which asks [`admission`] for what its
//! [`work`] needs.

mod admission;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod answer;
mod app;
mod call;
mod connection;
mod headers;
mod logging;
mod metrics;
mod middleware;
mod openapi;
mod page;
mod respond;
mod routes;
mod server;
mod settings;
mod visit;
mod work;

pub use routes::openapi_yaml;
pub use server::serve;
pub use settings::{EncodingFlag, GameFiles, Listen, Settings};
