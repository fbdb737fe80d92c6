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
mod handicap;
mod hindsight;
mod history;
mod horizon;
mod judgement;
mod level;
mod limits;
mod midgame;
mod ordering;
mod parallel;
pub(crate) mod probcut;
mod question;
mod queue;
mod range;
mod review;
mod root;
mod scheduler;
mod searcher;
mod shared;
mod solve;
mod table;
mod team;
mod tuning;

pub use analysis::{Analysis, Scope, ScoredMove};
pub use engine::{Engine, EngineError, Series};
pub use greedy::{Playout, greedy, greedy_no_pass};
pub(crate) use horizon::Horizon;
pub use judgement::{Judgement, winning_chances};
pub use level::{Level, NotALevel};
pub use limits::{Limits, StopSignal, Stopped};
pub(crate) use range::Range;
use range::{INFINITY, MAX_SCORE, MAX_VALUE};
pub use review::{Review, ReviewedTurn};
pub(crate) use searcher::Searcher;
pub use shared::EngineOptions;
pub use solve::{Outcome, Solution};
