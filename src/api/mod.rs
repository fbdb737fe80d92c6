//! What the service does, written once and apart from any transport.
//!
//! A request is an input (see [`inputs`]) and the options of one of the [`operations`]. The route, the line of
//! a batch and the subcommand all end in that [`Operation::run`].

pub mod batch;
mod context;
mod fields;
pub mod inputs;
mod library;
mod operation;
pub mod operations;
pub mod output;
mod problem;
pub mod reply;
mod values;

pub use context::{Context, TimeLimits};
pub use fields::{MAX_JSON_DEPTH, looks_like_json};
pub use library::{EncodingFlag, GameFiles, Library};
pub use operation::{Cost, Export, Input, JSON, Operation, Request};
pub use problem::{Code, Problem};
pub use reply::write_json;
pub use values::{TimeLimit, Whole};
