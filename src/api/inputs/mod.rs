//! What several operations work on, and the fields that give it.

mod board;
mod board_file;
mod games;
mod input;
mod moves;
mod position;
#[cfg(feature = "server")]
mod schemas;

pub use games::{Games, Replayer};
pub use input::{Body, Input, InputField, Shape};
pub use moves::{play_move, read_move};
pub use position::{BOARD, MOVES, TO_MOVE};
#[cfg(feature = "server")]
pub use schemas::shared_schemas;
#[cfg(feature = "server")]
pub use {board_file::with_boards, games::no_game};
