//! What searches remember: tables that all threads share, and caches that each has to itself.

mod caches;
mod hash;
mod transposition;

pub use caches::{ProofCache, ValueCache};
pub use transposition::{Entry, Scores, Table, Values};
