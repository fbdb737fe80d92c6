//! The network with its weights, as the search uses it.

use std::{
    io,
    sync::{Arc, OnceLock},
};

use super::{
    Value,
    network::{self, Network},
};
use crate::rules::{Kernel, Sides};

/// Only a finished game scores 64.
const MOST_HOPE: Value = Value::from_discs(63);

pub struct Evaluator {
    network: Network,
}

impl Evaluator {
    pub fn new(weights: &[u8; network::FILE_LEN]) -> io::Result<Self> {
        Ok(Self { network: Network::new(weights)? })
    }

    /// The one that every engine of this process shares.
    pub fn embedded() -> io::Result<Arc<Self>> {
        static SHARED: OnceLock<Arc<Evaluator>> = OnceLock::new();
        if let Some(shared) = SHARED.get() {
            return Ok(shared.clone());
        }
        let evaluator = Self::new(network::EMBEDDED)?;
        Ok(SHARED.get_or_init(|| evaluator.into()).clone())
    }

    /// What the player to move, who has these `moves` and at least one, can expect. It is the
    /// same for every kernel, and for all eight images of a position.
    #[inline(always)]
    pub fn value(&self, kernel: Kernel, sides: Sides, moves: u64) -> Value {
        self.network.value(kernel, sides, moves).clamp(-MOST_HOPE, MOST_HOPE)
    }
}
