//! What several operations work on, and the fields that give it.

mod action;
mod position;
mod records;

pub use action::{Action, Moves};
pub use position::{BoardField, Line, PositionFields, Side};
pub use records::{FormatField, Games, chosen_game, guess_in, no_game};
