//! Playing a position out: greedily, perfectly, or as well as the time allows.
//!
//! Start at [`Engine`]. `docs/architecture.md` names the file of each technique.

mod analysis;
mod engine;
mod limits;
mod look_up;
mod notebook;
mod opening;
mod options;
mod play;
mod playout;
mod review;
mod shared;
mod solve;
mod tables;
mod threads;
pub(crate) mod tree;
pub(crate) mod tuning;
pub(crate) mod vocabulary;

pub use analysis::{Analysis, Scope, ScoredMove, Source};
pub use engine::{Engine, EngineError, Series};
pub use limits::{Limits, StopSignal, Stopped};
#[cfg(feature = "api")]
pub(crate) use look_up::FEWEST_EMPTIES as FEWEST_BOOK_EMPTIES;
#[cfg(feature = "server")]
pub use notebook::NotebookFile;
pub use notebook::{Notebook, NotebookError, Progress};
pub use options::EngineOptions;
pub use play::{Level, NotALevel, greedy, greedy_no_pass};
pub use playout::Playout;
pub use review::{Judgement, Review, ReviewedTurn, winning_chances};
pub use solve::{Outcome, Solution};
