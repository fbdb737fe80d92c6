//! Why one move is worse than another: what best play after each leads to, in the words of players.

mod contrast;
mod endings;
mod holdings;
mod mobility;
mod reason;
mod scene;
mod sentence;
mod why;

pub use reason::{Reason, ReasonCode};
pub use why::{reasons_between, reasons_for};
