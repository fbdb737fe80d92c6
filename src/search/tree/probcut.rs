//! ProbCut: where a shallow search lands far outside the window, trust that the deep one would too.

use super::{MAX_VALUE, Node, Searcher, tuning};
use crate::{eval::DISC, rules::kernel::Backend, search::Stopped};

/// The standard deviation of a `probe`-deep search from the exact score, as a value.
pub fn endgame_deviation(empties: i32, probe: i32) -> i32 {
    (770 - 5 * empties - 36 * probe).max(300) * DISC / 100
}

/// The same, from a search that is `depth` deep.
pub fn midgame_deviation(empties: i32, depth: i32, probe: i32) -> i32 {
    let one_ply = (4.5 - 0.068 * empties as f32).max(1.1);
    let variance = 0.42 + 0.62 * ((depth as f32).sqrt() - (probe as f32).sqrt());
    (one_ply * variance.sqrt() * DISC as f32) as i32
}

/// A probe keeps the parity of the depth, because odd and even depths err in opposite directions.
pub fn midgame_probe_depth(depth: i32) -> i32 {
    (depth / 2 - depth % 2).max(0) / 2 * 2 + depth % 2
}

pub fn endgame_probe_depth(empties: i32) -> i32 {
    (empties - tuning::PROBE_BASE).max(0) / tuning::PROBE_STEP * 2 + empties % 2
}

impl Searcher {
    /// For a search to the end against the odd `bound`: the even score beside it, if a probe is sure.
    #[inline(always)]
    pub fn endgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        bound: i32,
    ) -> Result<Option<i32>, Stopped> {
        let empties = node.sides.empty_count();
        let Some(margin) = self.confidence.at(empties).margin() else {
            return Ok(None);
        };
        let probe = endgame_probe_depth(empties);
        let margin = margin * endgame_deviation(empties, probe) / 100;
        let verdict = self.probcut(k, node, DISC * bound, probe, margin)?;
        Ok(verdict.map(|value| if value > DISC * bound { bound + 1 } else { bound - 1 }))
    }

    /// ProbCut with no probe, for a `depth`-limited search with the null window above `alpha`.
    #[inline(always)]
    pub fn static_cut(&mut self, node: Node, depth: i32, alpha: i32) -> Option<i32> {
        let margin = tuning::STATIC_MARGIN + tuning::STATIC_MARGIN_PER_PLY * depth;
        let margin = margin * midgame_deviation(node.sides.empty_count(), depth, 0) / 100;
        let value = self.static_value(node);
        if value - margin > alpha {
            Some(value - margin)
        } else {
            Some(value + margin).filter(|&most| most <= alpha)
        }
    }

    /// For a `depth`-limited search with the null window above `alpha`.
    #[inline(always)]
    pub fn midgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        let probe = midgame_probe_depth(depth);
        if depth < tuning::MIDGAME_PROBCUT_MIN || probe == 0 {
            return Ok(None);
        }
        let margin = tuning::MIDGAME_MARGIN * midgame_deviation(node.sides.empty_count(), depth, probe) / 100;
        self.probcut(k, node, alpha, probe, margin)
    }

    /// A bound that puts the value above `alpha` or not, if a `probe`-deep search does so by `margin`.
    #[inline(always)]
    fn probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        alpha: i32,
        probe: i32,
        margin: i32,
    ) -> Result<Option<i32>, Stopped> {
        let (value, low, high) = (self.static_value(node), alpha - margin, alpha + margin);
        let reach = tuning::PROBE_REACH + tuning::PROBE_REACH_PER_PLY * probe;
        if high < MAX_VALUE && value > alpha.max(high - reach) {
            let score = self.look_ahead(k, node, probe, high, high + 1)?;
            return Ok((score > high).then_some(score - margin));
        }
        if low > -MAX_VALUE && value <= alpha.min(low + reach) {
            let score = self.look_ahead(k, node, probe, low, low + 1)?;
            return Ok((score <= low).then_some(score + margin));
        }
        Ok(None)
    }
}
