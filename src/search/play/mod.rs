//! Ways to play that are not the engine's best: greedily, at a weaker level, or at random.

mod greedy;
mod handicap;
mod level;
mod opening;

pub use greedy::{Playout, greedy, greedy_no_pass};
pub use level::{Level, NotALevel};
