//! The search of one position's tree. Each technique adds its methods to [`Searcher`] in a file of its own.

mod aspiration;
mod endgame;
mod history;
mod horizon;
mod midgame;
mod node;
pub mod probcut;
mod range;
mod searcher;
pub mod tuning;
mod wipeout;

pub use horizon::{Confidence, Horizon, Pruning};
pub use node::{Best, Child, Node};
pub use range::{INFINITY, MAX_SCORE, MAX_VALUE, Range, odd_bound};
pub use searcher::Searcher;
pub use wipeout::Victim;
