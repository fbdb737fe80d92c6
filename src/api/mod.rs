//! Every operation of the service, with no transport.
//!
//! An [`Operation`] is a struct of options. [`Api::run`] takes one with its input, and gives its reply or a
//! [`Problem`]. The names of the fields are those of the routes in `openapi.yaml`.
//!
//! ```
//! use othello::{
//!     Game,
//!     api::{Api, Code, Explore, Review, Whole},
//!     search::{Engine, EngineOptions},
//! };
//!
//! let api = Api::new(Engine::new(EngineOptions::default())?);
//! let game: Game = "f5d6c3d3c4".parse()?;
//! assert_eq!(api.run(Explore::default(), game.clone())?.opening, Some("Tiger"));
//!
//! let too_many = Review { skip: Some(Whole::new(6)?), ..Review::default() };
//! assert_eq!(api.run(too_many, game).unwrap_err().code, Code::InvalidRequest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Operations gain options, so end each struct with `..Default::default()`.
//!
//! A program that only passes requests on need not know their types. [`Api::call`] and [`Request`] take an
//! operation's name and its JSON, as the routes do.
//!
//! ```
//! # use othello::{api::Api, search::{Engine, EngineOptions}};
//! # let api = Api::new(Engine::new(EngineOptions::default())?);
//! let reply = api.call("move", r#"{"moves": "f5d6", "level": 4}"#)?;
//! let json: serde_json::Value = serde_json::from_slice(&reply.body)?;
//! assert_eq!(json["after"]["to_move"], "white");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod about;
#[cfg(feature = "server")]
pub(crate) mod batch;
mod budget;
pub(crate) mod context;
mod cost;
#[cfg(feature = "server")]
pub(crate) mod description;
pub(crate) mod entry;
pub(crate) mod fields;
pub(crate) mod inputs;
mod level;
pub(crate) mod operation;
mod operations;
pub(crate) mod output;
pub(crate) mod players;
mod problem;
pub(crate) mod reading;
pub(crate) mod request;
mod service;
mod state;
mod turn_review;
mod whole;

pub use about::{About, Ending};
pub use cost::{Cost, Length};
pub use inputs::Games;
pub use operation::{Freshness, Operation};
pub use operations::*;
pub use output::RecordOutput;
pub use players::MatchedPlayer;
pub use problem::{Bounds, Code, Problem, ProblemContext};
pub use reading::read_request;
pub use request::{Reply, Request};
pub use service::Api;
pub use state::{Discs, LegalMove, Setup, State, Turn, Winner};
pub use turn_review::{ReviewDepth, TurnReview};
pub use whole::{Depth, GameNumber, Seed, TimeLimit, Whole};
