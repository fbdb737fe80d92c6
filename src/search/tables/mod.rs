//! What searches remember: tables that all threads share, and caches that each has to itself.

mod bounds;
mod caches;
mod entry;
mod hash;
mod transposition;

pub use bounds::proven_bounds;
pub use caches::{ProofCache, ValueCache};
pub use entry::Entry;
pub use transposition::Table;
