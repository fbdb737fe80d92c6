//! One file an operation: its options, its reply, and its work.

pub mod analyze;
pub mod choose;
pub mod draw;
pub mod explore;
pub mod legal_moves;
pub mod opening;
pub mod outcome;
pub mod play;
pub mod positions;
pub mod replay;
pub mod review;
pub mod script;
pub mod solve;
pub mod winners;
