//! Preparing and looking back: growing a book, a repertoire from it, the puzzles in games, and their players' habits.

mod answer;
#[cfg(feature = "server")]
mod growing;
mod growth;
mod habits;
mod puzzles;
mod repertoire;
mod report;
mod setter;

pub use answer::{Answer, Difficulty};
#[cfg(feature = "server")]
pub use growing::{Effort, Halt, Progress};
pub use growth::Growth;
pub use habits::Habit;
pub use puzzles::{Puzzle, puzzles_in};
pub use repertoire::Repertoire;
pub use report::{Report, Totals};
pub use setter::set_puzzle;
