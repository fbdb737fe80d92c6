//! What many games teach: the puzzles in them, and the habits of their players.

mod puzzles;
mod report;

pub use puzzles::{Puzzle, puzzles_in};
pub use report::{Habit, Report, Totals, has_words};
