//! Othello.

mod formats;
mod rules;

pub use rules::{
    Board, Color, IllegalMove, Kernel, Move, NotASquare, Played, Position, Square, SquareSet, Squares,
    Status, Turn, UnavailableKernel, perft,
};
