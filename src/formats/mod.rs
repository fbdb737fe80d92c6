//! Readers of what users write: boards, judge scripts, endgame lists and game records.

pub mod records;
pub mod text;
