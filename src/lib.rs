//! Othello (Reversi): the rules on bitboards, every common notation, and a strong engine with an exact solver.
//!
//! ```
//! use othello::{Color, Position, Status};
//!
//! let mut position = Position::START;
//! assert_eq!(position.legal_moves().to_string(), "d3, c4, f5, e6");
//!
//! let turn = position.play("f5".parse()?)?;
//! assert_eq!(turn.flips.to_string(), "e5");
//! assert_eq!((position.to_move, position.status()), (Color::White, Status::Playing));
//!
//! let refusal = position.play("a1".parse()?).unwrap_err();
//! assert_eq!(refusal.to_string(), "a1 flips nothing for white; legal moves are f4, d6, f6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Read a file of games, in whatever format it has, and solve where the first one stopped:
//!
//! ```
//! # #[cfg(all(feature = "records", feature = "search"))] {
//! use othello::{
//!     Color,
//!     notation::Records,
//!     search::{Engine, EngineOptions, Limits},
//! };
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.pgn");
//! # std::fs::write(&path, "[Black \"Ann\"]\n\
//! #     f5f6e6f4e3d3f3c5c4c3g4d6e7f8f7e2d2h3h5c2d1f1c1g6e8d8g5g8b3f2g3h2e1b1b4a5a4a3c6b6b5a6c7d7b7h6c8a7")?;
//!
//! let file = Records::open(std::fs::read(path)?)?;
//! let records = file.games().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(records[0].player(Color::Black), Some("Ann"));
//!
//! let engine = Engine::new(EngineOptions::default())?;
//! let solution = engine.solve(records[0].game.position(), &Limits::default())?;
//! assert_eq!(solution.score, 48);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every route of the service is also a typed call, with the same names and the same errors:
//!
//! ```
//! # #[cfg(feature = "api")] {
//! use othello::{
//!     Game,
//!     api::{Analyze, Api, Depth},
//!     search::{Engine, EngineOptions},
//! };
//!
//! let api = Api::new(Engine::new(EngineOptions::default())?);
//! let game: Game = "d3c3b3d2e1d6d7e3".parse()?;
//!
//! let options = Analyze { depth: Some(Depth::new(4)?), ..Analyze::default() };
//! let analysis = api.run(options, game.position())?;
//! assert_eq!(analysis.best_move, Some("f4".parse()?));
//! assert_eq!(analysis.score, 64);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the rules ([`Position`], [`Game`], [`Symmetry`]), and reading and writing boards ([`notation`]) |
//! | `records` | reading and writing files of games, in [`notation`]; the module `explorer`: opening names and archives |
//! | `search` | the module `search`: greedy play, the solver, analysis and review; the module `book` |
//! | `serde` | `Serialize` and `Deserialize` for squares and sets of them, moves, colours, boards, positions and games |
//! | `api` | those three; the module `api`: every operation of the service, typed or as JSON; the module `study`: reasons, puzzles and reports |
//! | `server` (default) | all of those, and the `othello` program with its HTTP service |
//!
//! For the library alone, depend on `othello-service` with `default-features = false` and the features you need.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "server")]
mod arena;
#[cfg(feature = "search")]
pub mod book;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "search")]
mod eval;
#[cfg(feature = "records")]
pub mod explorer;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod locked_file;
#[cfg(feature = "search")]
mod memory;
pub mod notation;
#[cfg(feature = "api")]
mod picture;
#[cfg(feature = "server")]
mod protocols;
mod rules;
#[cfg(feature = "search")]
pub mod search;
#[cfg(feature = "api")]
pub mod study;
// A plain `cargo test` runs the trainer's tests too.
#[cfg(any(feature = "train", all(test, feature = "server")))]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "server")]
mod workers;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::main;
pub use rules::{
    Board, Color, Game, IllegalMove, Kernel, Move, NotASquare, Played, Position, Square, SquareSet, Squares,
    Status, Symmetric, Symmetry, Turn, UnavailableKernel, perft,
};
