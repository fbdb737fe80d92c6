//! Preparing and looking back: growing a book, a repertoire from it, the puzzles in games, and their players' habits.

mod departures;
mod growth;
mod puzzles;
mod repertoire;
mod report;

pub use departures::{Departure, Departures};
pub use growth::Growth;
pub use puzzles::{Puzzle, puzzles_in};
pub use repertoire::Repertoire;
pub use report::{Habit, Report, Totals};
