//! Playing a position out: greedily, perfectly, or as well as the time allows.
//!
//! Start at [`Engine`]. `docs/architecture.md` names the file of each technique.

mod analyze;
mod aspiration;
mod cache;
mod endgame;
mod engine;
pub(crate) mod eval;
mod greedy;
mod limits;
mod memory;
mod midgame;
mod ordering;
pub(crate) mod probcut;
mod review;
mod scheduler;
mod searcher;
mod solve;
mod table;
mod tuning;

pub use analyze::{Analysis, ScoredMove};
pub(crate) use aspiration::{Horizon, Range};
pub use engine::{Engine, EngineError, EngineOptions};
pub use greedy::{Playout, greedy, greedy_no_pass};
pub use limits::{Limits, StopSignal, Stopped};
pub(crate) use review::ReviewedTurn;
pub(crate) use searcher::Searcher;
pub use solve::Solution;

/// The score of taking every disc.
const MAX_SCORE: i32 = 64;
/// Beyond every score.
const INFINITY: i32 = MAX_SCORE + 1;
