//! One file an operation: its options, its reply, and its work.

pub mod analyze;
pub mod legal_moves;
pub mod play;
pub mod replay;
pub mod review;
pub mod script;
pub mod solve;
pub mod winners;
