//! The JSON formats. [`file`](mod@file) finds the games in a file, and one of three readers makes a draft of each.

pub mod egaroucid;
mod file;
pub mod game;
pub mod othello_quest;
mod review;
mod shapes;
mod values;

pub use file::{drafts, recognises};
