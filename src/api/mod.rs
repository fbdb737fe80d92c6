//! Every operation of the service, with no transport: its name and its JSON go in, and its reply or a [`Problem`]
//! comes out. The names, fields and replies are those of the routes in `openapi.yaml`.
//!
//! ```
//! use othello::{api::{Api, Code}, search::{Engine, EngineOptions}};
//!
//! let api = Api::new(Engine::new(EngineOptions::default())?);
//! let reply = api.call("move", r#"{"moves": "f5d6", "level": 4}"#)?;
//! let json: serde_json::Value = serde_json::from_slice(&reply.body)?;
//! assert_eq!(json["after"]["to_move"], "white");
//!
//! let problem = api.call("play", r#"{"board": "start", "move": "a1"}"#).unwrap_err();
//! assert_eq!(problem.code, Code::IllegalMove);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "server")]
pub(crate) mod batch;
mod context;
mod fields;
pub(crate) mod inputs;
mod operation;
pub(crate) mod operations;
mod problem;
pub(crate) mod reply;
mod request;
pub(crate) mod values;

pub use context::Api;
#[cfg(feature = "server")]
pub(crate) use fields::{MAX_JSON_BYTES, looks_like_json};
pub use operation::{Cost, Freshness, Length};
pub use problem::{Code, Problem};
pub use request::{Reply, Request};
pub(crate) use {
    context::Context,
    fields::{Body, Fields},
    operation::{Input, JSON, Operation, Output, TEXT},
    reply::write_json,
};
