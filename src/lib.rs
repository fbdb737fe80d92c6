//! Othello (Reversi): the rules on bitboards, and an exact endgame solver.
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
//! | Feature | Adds |
//! |---|---|
//! | none | the rules: [`Position`] and what it is made of |
//! | `search` | the module `search`: greedy play, the solver and the analyser |
//! | `server` (default) | `search`, and the `othello` program with its HTTP service |
//!
//! For the rules alone, depend on `othello-service` with `default-features = false`.

// Some crate-private helpers serve only the program.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "search")]
mod eval;
#[cfg(feature = "server")]
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "search")]
mod memory;
#[cfg(feature = "server")]
mod operations;
mod rules;
#[cfg(feature = "search")]
pub mod search;
// A plain `cargo test` runs the trainer's tests too.
#[cfg(any(feature = "train", all(test, feature = "server")))]
#[doc(hidden)]
pub mod train;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::main;
pub use rules::{
    Board, Color, IllegalMove, Kernel, Move, NotASquare, Played, Position, Square, SquareSet, Squares,
    Status, Turn, UnavailableKernel, perft,
};
