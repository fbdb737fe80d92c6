//! ProbCut: where a shallow search lands far outside the window, trust that the deep one would too.

use super::{
    MAX_SCORE, Searcher, Stopped,
    eval::{Features, to_discs},
    ordering::Node,
    tuning,
};
use crate::rules::kernel::Backend;

/// How sure a result is. Only `Proven` is ever reported as exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Low,
    Medium,
    High,
    /// Nothing was pruned on a guess.
    Proven,
}

impl Confidence {
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Proven];

    /// The passes worth making at this many empties, ending with the proof.
    pub(super) fn passes(empties: i32) -> impl Iterator<Item = Self> {
        let least_empties = [tuning::LOW_PASS_MIN, tuning::MEDIUM_PASS_MIN, tuning::HIGH_PASS_MIN, 0];
        Self::ALL.into_iter().filter(move |&pass| empties >= least_empties[pass as usize])
    }

    /// In hundredths of a standard deviation.
    fn margin(self) -> Option<i32> {
        [tuning::LOW_MARGIN, tuning::MEDIUM_MARGIN, tuning::HIGH_MARGIN].get(self as usize).copied()
    }
}

/// The standard deviation, in hundredths of a disc, of a `probe`-deep search from the exact score.
pub fn endgame_deviation(empties: i32, probe: i32) -> i32 {
    (900 - 8 * empties - 42 * probe).max(400)
}

/// The same, from a search that is `depth` deep.
pub fn midgame_deviation(empties: i32, depth: i32, probe: i32) -> i32 {
    (440 - 6 * empties + 24 * depth - 40 * probe).max(140)
}

/// A probe keeps the parity of the depth, because odd and even depths err in opposite directions.
pub fn midgame_probe_depth(depth: i32) -> i32 {
    depth / 4 * 2 + depth % 2 - if depth == 5 { 2 } else { 0 }
}

pub fn endgame_probe_depth(empties: i32) -> i32 {
    (empties - tuning::PROBE_BASE).max(0) / tuning::PROBE_STEP * 2 + empties % 2
}

impl Searcher {
    /// For a search to the end against the odd `bound`: the even score beside it, if a probe is sure.
    #[inline(always)]
    pub(super) fn endgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        bound: i32,
    ) -> Result<Option<i32>, Stopped> {
        let empties = node.sides.empty_count();
        let Some(margin) = self.confidence.margin().filter(|_| empties >= tuning::PROBCUT_MIN) else {
            return Ok(None);
        };
        let probe = endgame_probe_depth(empties);
        self.probcut(
            k,
            node,
            features,
            (bound - 1, bound + 1),
            probe,
            margin * endgame_deviation(empties, probe),
        )
    }

    /// For a `depth`-limited search with the null window above `alpha`.
    #[inline(always)]
    pub(super) fn midgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        depth: i32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        let probe = midgame_probe_depth(depth);
        let deviation = midgame_deviation(node.sides.empty_count(), depth, probe);
        self.probcut(k, node, features, (alpha, alpha + 1), probe, tuning::MIDGAME_MARGIN * deviation)
    }

    /// `margin` is in ten-thousandths of a disc.
    #[inline(always)]
    fn probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        (alpha, beta): (i32, i32),
        probe: i32,
        margin: i32,
    ) -> Result<Option<i32>, Stopped> {
        let margin = (margin + 5000) / 10_000;
        let (low, high) = (beta - 1 - margin, alpha + 1 + margin);
        let value = to_discs(self.shared.weights.evaluate(features, node.sides.empty_count(), node.moves));
        if high < MAX_SCORE
            && value >= high - tuning::PROBE_REACH - probe / 2
            && self.look_ahead(k, node, features, probe, high - 1, high)? >= high
        {
            return Ok(Some(beta));
        }
        if low > -MAX_SCORE
            && value <= low + tuning::PROBE_REACH + probe / 2
            && self.look_ahead(k, node, features, probe, low, low + 1)? <= low
        {
            return Ok(Some(alpha));
        }
        Ok(None)
    }
}
