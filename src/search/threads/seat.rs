use crate::search::tables::{ProofCache, ValueCache};

/// The right to search is the right to use one of these. The default has no room and remembers nothing.
#[derive(Default)]
pub struct Seat {
    pub proofs: ProofCache,
    pub values: ValueCache,
}

impl Seat {
    pub fn new(bytes: usize) -> Self {
        Self { proofs: ProofCache::new(bytes / 3 * 2), values: ValueCache::new(bytes / 3) }
    }
}
