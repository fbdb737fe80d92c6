//! The search of one position's tree. Each technique adds its methods to [`Searcher`] in a file of its own.

mod aspiration;
mod endgame;
mod history;
mod line;
mod midgame;
mod parallel;
pub mod probcut;
mod searcher;
mod stability;
mod wipeout;

pub use searcher::Searcher;
pub use wipeout::Victim;
