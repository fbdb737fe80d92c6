//! Transcripts: squares in playing order, with whatever people put between and around them.
//!
//! [`words`] splits a line, [`line`](mod@line) finds the moves among its words, and [`layout`] decides
//! which lines belong to one game.

mod layout;
mod line;
mod words;

pub use layout::records;
