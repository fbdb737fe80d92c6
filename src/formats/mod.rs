//! Readers of what users write: boards, judge scripts, endgame lists and game records.

pub mod board;
pub mod endgame_list;
pub mod judge_input;
pub mod obf;
pub mod records;
pub mod script;
pub mod text;
pub mod watch;
