//! The stability cutoff: discs that the opponent can never lose put a ceiling on the score.

use super::Searcher;
use crate::{
    rules::{
        Sides,
        kernel::{Backend, enter},
    },
    search::{tuning, vocabulary::MAX_SCORE},
};

impl Searcher {
    /// A ceiling on the player's score, if there is one below `bound`.
    #[inline(always)]
    pub fn stability_cutoff<K: Backend>(&self, k: K, sides: Sides, bound: i32) -> Option<i32> {
        let ceiling = |kept: u64| MAX_SCORE - 2 * kept.count_ones() as i32;
        let is_promising = bound >= 2 * sides.empty_count() + tuning::STABILITY_MARGIN
            && ceiling(sides.opponent) + tuning::STABILITY_SPARE < bound;
        if !is_promising {
            return None;
        }
        let stability = self.stability;
        Some(enter!(k, { ceiling(stability.stable_discs(sides.opponent, sides.player)) }))
            .filter(|&most| most < bound)
    }
}
