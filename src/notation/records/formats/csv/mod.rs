//! Tables with a header: a row is a game, one move of a game, or a position.

mod games;
mod header;
mod rows;

pub use games::{drafts, no_header, recognises};
