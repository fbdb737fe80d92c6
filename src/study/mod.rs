//! Preparing and looking back: growing a book, a repertoire from it, the puzzles in games, and their players' habits.

#[cfg(feature = "server")]
mod growing;
mod growth;
mod habits;
mod puzzles;
mod repertoire;
mod report;

#[cfg(feature = "server")]
pub use growing::{Effort, Halt, Progress};
pub use growth::Growth;
pub use habits::Habit;
pub use puzzles::{Puzzle, puzzles_in};
pub use repertoire::Repertoire;
pub use report::{Report, Totals};
