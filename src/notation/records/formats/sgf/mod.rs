//! SGF: `(;GM[2]AB[d5][e4]AW[d4][e5];B[f5];W[df](;...)(;...))`, of which the main line is the game.

mod glyphs;
mod read;
mod write;

pub use read::{Setup, declared_encoding, recognises};
pub use write::write;
