//! Static evaluation: the final score that a position promises, judged without looking ahead.
//!
//! The search knows only [`Evaluator::value`] and, near the end of the game, the cheaper [`rough_value`].
//! `docs/evaluation.md` tells how the weights are made.

pub(crate) mod network;
mod shapes;
pub(crate) mod sketch;
mod unit;

use std::{
    io,
    sync::{Arc, OnceLock},
};

use self::network::Network;
pub use self::{
    sketch::rough_value,
    unit::{DISC, to_discs},
};
use crate::rules::{Kernel, Sides};

/// Only a finished game scores 64.
const MOST_HOPE: i32 = 63 * DISC;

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

    /// The score that the player to move, who has these `moves` and at least one, can expect. It is the
    /// same for every kernel, and for all eight images of a position.
    #[inline(always)]
    pub fn value(&self, kernel: Kernel, sides: Sides, moves: u64) -> i32 {
        self.network.value(kernel, sides, moves).clamp(-MOST_HOPE, MOST_HOPE)
    }
}
