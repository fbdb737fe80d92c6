//! Playing a position out: greedily, perfectly, or as well as the time allows.
//!
//! Start at [`Engine`]. `docs/architecture.md` names the file of each technique.

mod analysis;
mod aspiration;
mod cache;
mod deepening;
mod endgame;
mod engine;
mod greedy;
mod history;
mod limits;
mod midgame;
mod ordering;
mod parallel;
pub(crate) mod probcut;
mod question;
mod queue;
mod review;
mod root;
mod scheduler;
mod searcher;
mod solve;
mod table;
mod tuning;

pub use analysis::{Analysis, Scope, ScoredMove};
pub(crate) use aspiration::{Horizon, Range};
pub use engine::{Engine, EngineError, EngineOptions};
pub use greedy::{Playout, greedy, greedy_no_pass};
pub use limits::{Limits, StopSignal, Stopped};
pub(crate) use review::ReviewedTurn;
pub(crate) use searcher::Searcher;
pub use solve::Solution;

/// The score of taking every disc.
const MAX_SCORE: i32 = 64;
/// The same as a value, which is a score in fractions of a disc.
const MAX_VALUE: i32 = MAX_SCORE * crate::eval::DISC;
/// Beyond every score and value.
const INFINITY: i32 = MAX_VALUE + 1;
