//! What searches remember: tables that all threads share, and caches that each has to itself.

mod caches;
mod entry;
mod hash;
mod transposition;

pub use caches::{ProofCache, ValueCache};
pub use entry::Entry;
pub use transposition::Table;
