//! ProbCut: where a shallow search lands far outside the window, trust that the deep one would too.

use super::Searcher;
use crate::{
    eval::Value,
    rules::kernel::Backend,
    search::{
        Stopped, tuning,
        vocabulary::{Node, Pruning, Window},
    },
};

/// How far a probe must land from a bound to be trusted, on each side.
#[derive(Clone, Copy)]
struct Margins {
    below: Value,
    above: Value,
}

/// The standard deviation of a `probe`-deep search from the exact score.
pub fn endgame_deviation(empties: i32, probe: i32) -> Value {
    Value::DISC * (770 - 5 * empties - 36 * probe).max(300) / 100
}

/// The same, between a search that is `depth` deep and its probe.
#[inline(always)]
pub fn midgame_deviation(empties: i32, depth: i32) -> Value {
    /// In 64ths of the deviation of one ply. The variance grows with the gap between the roots of the two depths.
    const GROWTH: [u8; 64] = {
        let mut growth = [0; 64];
        let mut depth = 0_i32;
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
pub fn one_ply_deviation(empties: i32) -> Value {
    Value::DISC * (4608 - 70 * empties).max(1126) / 1024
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
        let Some(percent) = self.confidence.at(empties).margin() else {
            return Ok(None);
        };
        let probe = endgame_probe_depth(empties, self.pruning);
        let margin = endgame_deviation(empties, probe) * percent / 100;
        let value = self.static_value(node);
        let alpha = Value::from_discs(bound);
        let verdict = self.probcut(k, node, value, alpha, probe, Margins { below: margin, above: margin })?;
        Ok(verdict.map(|value| if value > alpha { bound + 1 } else { bound - 1 }))
    }

    /// ProbCut with no probe. It ends a few plies from the horizon, so whatever it cuts, a deeper search will see.
    #[inline(always)]
    pub fn static_cut(&self, node: Node, value: Value, depth: i32, window: Window<Value>) -> Option<Value> {
        let tuning = self.tuning();
        if depth > tuning.static_cut_max || !self.may_guess(node, window) {
            return None;
        }
        let percent = tuning.static_margin + tuning.static_margin_per_ply * depth;
        let margin = one_ply_deviation(node.sides.empty_count()) * percent / 100;
        let least = value + tuning.tempo - margin;
        let most = value + tuning.tempo + margin;
        if least > window.alpha { Some(least) } else { (most <= window.alpha).then_some(most) }
    }

    #[inline(always)]
    pub fn midgame_probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: Value,
        depth: i32,
        window: Window<Value>,
    ) -> Result<Option<Value>, Stopped> {
        let probe = midgame_probe_depth(depth);
        if probe == 0 || !self.may_guess(node, window) {
            return Ok(None);
        }
        let tuning = self.tuning();
        let deviation = midgame_deviation(node.sides.empty_count(), depth);
        let margins = Margins {
            below: deviation * tuning.margin_below / 100,
            above: deviation * tuning.margin_above / 100,
        };
        self.probcut(k, node, value, window.alpha, probe, margins)
    }

    /// Only a null window may be answered with a guess, and not while a side has so few discs that it may lose them all.
    #[inline(always)]
    fn may_guess(&self, Node { sides, moves }: Node, window: Window<Value>) -> bool {
        let fewest_discs = sides.player.count_ones().min(sides.opponent.count_ones());
        window.is_null() & (self.pruning != Pruning::None) & (moves != 0) & (fewest_discs > tuning::FEW_DISCS)
    }

    /// A bound that puts the value above `alpha` or not, if a `probe`-deep search does so by the margin on that side.
    #[inline(always)]
    fn probcut<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: Value,
        alpha: Value,
        probe: i32,
        margins: Margins,
    ) -> Result<Option<Value>, Stopped> {
        let reach = self.tuning().probe_reach + self.tuning().probe_reach_per_ply * probe;
        let margin = if value > alpha { margins.above } else { -margins.below };
        let target = alpha + margin;
        if (target - value) * margin.signum() > reach || target.abs() >= Value::MAX {
            return Ok(None);
        }
        let score =
            if probe == 0 { value } else { self.look_further(k, node, value, probe, Window::above(target))? };
        let bound = if score.is_wipeout() { score } else { score - margin };
        let is_confirmed = (score > target) == (value > alpha);
        Ok(is_confirmed.then_some(bound))
    }
}
