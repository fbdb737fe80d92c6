//! The inputs and outputs of two programming contests.

pub mod endgame_list;
mod position;
pub mod script;

pub use position::{Case, Fault, LineError};
