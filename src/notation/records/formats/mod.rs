//! Each format turns its syntax into drafts. It hands on whatever it does not read as moves, and judges nothing.

pub mod csv;
pub mod ggf;
pub mod gtp;
pub mod json;
pub mod pgn;
pub mod properties;
pub mod sgf;
pub mod transcript;
pub mod wthor;
