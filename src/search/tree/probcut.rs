//! ProbCut: where a shallow search lands far outside the window, trust that the deep one would too.

use super::{MAX_VALUE, Node, Pruning, Searcher, midgame::Window, tuning};
use crate::{eval::DISC, rules::kernel::Backend, search::Stopped};

/// The standard deviation of a `probe`-deep search from the exact score, as a value.
pub fn endgame_deviation(empties: i32, probe: i32) -> i32 {
    (770 - 5 * empties - 36 * probe).max(300) * DISC / 100
}

/// The same, between a search that is `depth` deep and its probe.
#[inline(always)]
pub fn midgame_deviation(empties: i32, depth: i32) -> i32 {
    /// In 64ths of the deviation of one ply. The variance grows with the gap between the roots of the two depths.
    const GROWTH: [u8; 64] = {
        let (mut growth, mut depth) = ([0; 64], 0_i32);
        while depth < 64 {
            let gap = (depth << 12).isqrt() - (midgame_probe_depth(depth) << 12).isqrt();
            growth[depth as usize] = (1720 + 40 * gap).isqrt() as u8;
            depth += 1;
        }
        growth
    };
    one_ply_deviation(empties) * i32::from(GROWTH[depth as usize % 64]) / 64
}

/// The same, between the static value and a search of one ply.
#[inline(always)]
pub fn one_ply_deviation(empties: i32) -> i32 {
    (4608 - 70 * empties).max(1126) * DISC / 1024
}

/// A probe keeps the parity of the depth, because odd and even depths err in opposite directions.
pub const fn midgame_probe_depth(depth: i32) -> i32 {
    (depth / 2 - depth % 2) / 2 * 2 + depth % 2
}

pub fn endgame_probe_depth(empties: i32, pruning: Pruning) -> i32 {
    let base =
        if pruning == Pruning::BeforeProof { tuning::PROBE_BASE_BEFORE_PROOF } else { tuning::PROBE_BASE };
    (empties - base).max(0) / tuning::PROBE_STEP * 2 + empties % 2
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
        let probe = endgame_probe_depth(empties, self.pruning);
        let margin = margin * endgame_deviation(empties, probe) / 100;
        let value = self.static_value(node);
        let verdict = self.probcut(k, node, value, DISC * bound, probe, [margin; 2])?;
        Ok(verdict.map(|value| if value > DISC * bound { bound + 1 } else { bound - 1 }))
    }

    /// ProbCut with no probe. It ends a few plies from the horizon, so whatever it cuts, a deeper search will see.
    #[inline(always)]
    pub fn static_cut(&self, node: Node, value: i32, depth: i32, window: Window) -> Option<i32> {
        let (tuning, (alpha, _)) = (self.tuning(), window);
        if depth > tuning.static_cut_max || !self.may_guess(node, window) {
            return None;
        }
        let margin = (tuning.static_margin + tuning.static_margin_per_ply * depth)
            * one_ply_deviation(node.sides.empty_count())
            / 100;
        let (least, most) = (value + tuning.tempo - margin, value + tuning.tempo + margin);
        if least > alpha { Some(least) } else { (most <= alpha).then_some(most) }
    }

    #[inline(always)]
    pub fn midgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: i32,
        depth: i32,
        window: Window,
    ) -> Result<Option<i32>, Stopped> {
        let probe = midgame_probe_depth(depth);
        if probe == 0 || !self.may_guess(node, window) {
            return Ok(None);
        }
        let tuning = self.tuning();
        let deviation = midgame_deviation(node.sides.empty_count(), depth);
        let margins = [tuning.margin_below * deviation / 100, tuning.margin_above * deviation / 100];
        self.probcut(k, node, value, window.0, probe, margins)
    }

    /// Only a null window may be answered with a guess, and not while a side has so few discs that it may lose them all.
    #[inline(always)]
    fn may_guess(&self, Node { sides, moves }: Node, (alpha, beta): Window) -> bool {
        let fewest_discs = sides.player.count_ones().min(sides.opponent.count_ones());
        (beta == alpha + 1)
            & (self.pruning != Pruning::None)
            & (moves != 0)
            & (fewest_discs > tuning::FEW_DISCS)
    }

    /// A bound that puts the value above `alpha` or not, if a `probe`-deep search does so by the margin on that side.
    #[inline(always)]
    fn probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: i32,
        alpha: i32,
        probe: i32,
        [below, above]: [i32; 2],
    ) -> Result<Option<i32>, Stopped> {
        let reach = self.tuning().probe_reach + self.tuning().probe_reach_per_ply * probe;
        let margin = if value > alpha { above } else { -below };
        let target = alpha + margin;
        if (target - value) * margin.signum() > reach || target.abs() >= MAX_VALUE {
            return Ok(None);
        }
        let score =
            if probe == 0 { value } else { self.look_further(k, node, value, probe, (target, target + 1))? };
        let bound = if score.abs() == MAX_VALUE { score } else { score - margin };
        Ok(((score > target) == (value > alpha)).then_some(bound))
    }
}
