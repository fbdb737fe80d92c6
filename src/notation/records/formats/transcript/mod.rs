//! Transcripts: squares in playing order, with whatever people put between and around them.
//!
//! [`line`](mod@line) says what a line is, and [`games`] which game it belongs to.

mod games;
mod line;
mod write;

pub use games::{drafts, one_game};
#[cfg(feature = "api")]
pub use line::starts_with_moves;
pub use write::write;
