//! Ways to play that are not the engine's best: greedily, or at a weaker level.

mod choice;
mod greedy;
mod level;
mod mind;
mod sight;

pub use greedy::{greedy, greedy_no_pass};
pub use level::{Level, NotALevel};
