//! What several operations work on, and the fields that give it.

mod board;
mod moves;
mod position;
mod records;

pub use board::BoardField;
pub use moves::{MoveField, MovesField};
pub use position::{PositionFields, Side};
#[cfg(feature = "server")]
pub use records::no_game;
pub use records::{FormatField, Games, chosen_game};
