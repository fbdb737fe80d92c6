//! Preparing and looking back: growing a book, a repertoire from it, why a move is bad, puzzles, and players' habits.

mod answer;
#[cfg(feature = "server")]
mod growing;
mod growth;
mod habits;
mod phase;
mod puzzles;
mod reasons;
mod repertoire;
mod report;
mod setter;
mod shares;

pub use answer::{Answer, Difficulty};
#[cfg(feature = "server")]
pub use growing::{Effort, Halt, Progress};
pub use growth::Growth;
pub use habits::Habit;
pub use phase::Phase;
pub use puzzles::{Puzzle, puzzles_in};
pub use reasons::{Reason, ReasonCode, reasons_between, reasons_for};
pub use repertoire::Repertoire;
pub use report::{Report, Totals};
pub use setter::set_puzzle;
pub use shares::Shares;
