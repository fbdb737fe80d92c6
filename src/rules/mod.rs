//! The rules of the game. This module depends on no other.

mod board;
#[cfg(feature = "server")]
mod by_color;
mod color;
mod game;
pub(crate) mod kernel;
#[cfg(any(feature = "records", feature = "search"))]
mod mix;
mod moves;
mod perft;
mod position;
mod sides;
mod square;
mod square_set;
#[cfg(feature = "search")]
mod stability;
mod symmetry;
#[cfg(feature = "search")]
pub(crate) mod terrain;

pub use board::Board;
#[cfg(feature = "server")]
pub(crate) use by_color::ByColor;
pub use color::Color;
pub use game::Game;
pub use kernel::{Kernel, UnavailableKernel};
#[cfg(any(feature = "records", feature = "search"))]
pub(crate) use mix::mix;
pub use moves::{IllegalMove, Move, Played, Turn};
pub use perft::perft;
pub use position::{Position, Status};
pub(crate) use sides::Sides;
pub use square::{NotASquare, Square};
pub use square_set::{SquareSet, Squares};
#[cfg(feature = "search")]
pub(crate) use stability::Stability;
pub use symmetry::{Symmetric, Symmetry};
