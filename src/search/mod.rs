//! Playing a position out: greedily, perfectly, or as well as the time allows.
//!
//! Start at [`Engine`]. `docs/architecture.md` names the file of each technique.

mod analysis;
mod engine;
mod limits;
mod look_up;
mod options;
mod play;
mod review;
mod shared;
mod solve;
mod tables;
mod threads;
pub(crate) mod tree;

pub use analysis::{Analysis, Scope, ScoredMove, Source};
pub use engine::{Engine, EngineError, Series};
pub use limits::{Limits, StopSignal, Stopped};
#[cfg(feature = "api")]
pub(crate) use look_up::FEWEST_EMPTIES as FEWEST_BOOK_EMPTIES;
pub use options::EngineOptions;
pub use play::{Level, NotALevel, Playout, greedy, greedy_no_pass};
pub use review::{Judgement, Review, ReviewedTurn, winning_chances};
pub use solve::{Outcome, Solution};
