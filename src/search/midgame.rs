//! Depth-limited principal-variation search over the static evaluation, in whole discs.
//!
//! It gives estimates to analysis, and move ordering and ProbCut probes to the endgame search.
//! Windows are open and results fail soft. A pass costs no depth.

use super::{
    INFINITY, Searcher, Stopped,
    eval::{DISC, Features, to_discs},
    ordering::{Best, Child, Children, Node, take_best},
    probcut::Confidence,
    table::Entry,
    tuning,
};
use crate::rules::{
    Square, Squares,
    kernel::{Backend, enter},
};

/// What a depth-limited search may skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    /// ProbCut, and any result from a search at least as deep.
    Selective,
    /// ProbCut, but no result from a deeper search, which would see past a user's depth limit.
    SelectiveWithinDepth,
    /// Nothing: the score is plain minimax, whatever the table holds.
    None,
}

impl Pruning {
    fn confidence(self) -> Confidence {
        if self == Self::None { Confidence::Proven } else { Confidence::Low }
    }

    fn trusts(self, entry: Entry, depth: i32) -> bool {
        let deep_enough = entry.depth == depth || entry.depth > depth && self == Self::Selective;
        deep_enough && entry.confidence >= self.confidence()
    }
}

impl Searcher {
    #[inline(always)]
    pub(super) fn look_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        match depth {
            0 => Ok(to_discs(self.evaluate(k, node, features))),
            1 => Ok(self.look_one_ahead(k, node, features, beta)),
            _ => self.look_far_ahead(k, node, features, depth, alpha, beta),
        }
    }

    /// The static value in units of [`DISC`], seen through a forced pass.
    #[inline(always)]
    pub(super) fn evaluate<K: Backend>(&mut self, k: K, node: Node, features: &Features) -> i32 {
        self.nodes += 1;
        let (weights, empties) = (self.shared.weights, node.sides.empty_count());
        if node.moves != 0 {
            return weights.evaluate(features, empties, node.moves);
        }
        enter!(k, {
            match node.after_pass(k) {
                Some(next) => -weights.evaluate(&features.passed(), empties, next.moves),
                None => node.sides.final_score() * DISC,
            }
        })
    }

    fn look_one_ahead<K: Backend>(&mut self, k: K, node: Node, features: &Features, beta: i32) -> i32 {
        enter!(k, {
            self.nodes += 1;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => -self.look_one_ahead(k, next, &features.passed(), INFINITY),
                    None => node.sides.final_score(),
                };
            }
            let mut best = -INFINITY;
            for square in Squares(node.moves) {
                let child = Child::new(k, node.sides, square);
                let features = features.after(square, child.flips(node.sides));
                best = best.max(-to_discs(self.evaluate(k, child.node, &features)));
                if best >= beta {
                    break;
                }
            }
            best
        })
    }

    fn look_far_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => {
                        Ok(-self.look_far_ahead(k, next, &features.passed(), depth, -beta, -alpha)?)
                    }
                    None => Ok(node.sides.final_score()),
                };
            }
            let entry =
                if depth >= tuning::MIDGAME_TABLE_MIN { self.shared.midgames.get(node.sides) } else { None };
            if let Some(entry) = entry.filter(|&entry| self.pruning.trusts(entry, depth)) {
                if let Some(score) = entry.cutoff(alpha, beta) {
                    return Ok(score);
                } else if entry.lower == entry.upper {
                    return Ok(entry.lower);
                }
            }
            if beta == alpha + 1
                && depth >= tuning::MIDGAME_PROBCUT_MIN
                && self.pruning != Pruning::None
                && let Some(score) = self.midgame_probcut(k, node, features, depth, alpha)?
            {
                return Ok(score);
            }
            let hint = entry.map(|entry| entry.hint);
            Ok(self.best_ahead(k, node, features, depth, (alpha, beta), hint)?.score)
        })
    }

    /// Searches the moves of `node`, which has some, `hint` first.
    pub(super) fn best_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        depth: i32,
        (alpha, beta): (i32, i32),
        hint: Option<Square>,
    ) -> Result<Best, Stopped> {
        enter!(k, {
            let mut best = Best::NONE;
            let mut children = Children::new();
            // The hint usually cuts off, so the others are not even generated until it has failed.
            let mut unlisted = node.moves;
            if let Some(hint) = hint.filter(|hint| unlisted & hint.bit() != 0) {
                unlisted ^= hint.bit();
                children.push(Child::new(k, node.sides, hint));
            }
            while best.score < beta {
                if children.is_empty() {
                    for square in Squares(std::mem::take(&mut unlisted)) {
                        children.push(self.midgame_child(k, node, features, square, depth, alpha)?);
                    }
                }
                let Some(child) = take_best(&mut children) else { break };
                let features = features.after(child.square, child.flips(node.sides));
                let floor = alpha.max(best.score);
                let mut ceiling = if best.score == -INFINITY || depth <= 1 { beta } else { floor + 1 };
                // A later move only has to be refuted. If it is not, it is searched again in full.
                let score = loop {
                    let score = -self.look_ahead(k, child.node, &features, depth - 1, -ceiling, -floor)?;
                    if score < ceiling || score >= beta {
                        break score;
                    }
                    ceiling = beta;
                };
                best.offer(score, child.square);
            }
            if depth >= tuning::MIDGAME_TABLE_MIN {
                let entry =
                    Entry::new(best.score, (alpha, beta), best.square, depth, self.pruning.confidence());
                self.shared.midgames.put(node.sides, entry);
            }
            Ok(best)
        })
    }

    #[inline(always)]
    fn midgame_child<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        features: &Features,
        square: Square,
        depth: i32,
        alpha: i32,
    ) -> Result<Child, Stopped> {
        let mut child = Child::new(k, node.sides, square);
        if depth > tuning::MIDGAME_TABLE_MIN {
            self.shared.midgames.prefetch(child.node.sides);
        }
        let features = features.after(square, child.flips(node.sides));
        let value = if depth >= tuning::MIDGAME_ORDER_SEARCH_MIN {
            let ceiling = tuning::ORDER_WINDOW_BELOW - alpha;
            DISC * self.look_far_ahead(k, child.node, &features, depth / 4, -INFINITY, ceiling)?
        } else {
            self.evaluate(k, child.node, &features)
        };
        child.priority = -value - if depth > 2 { child.node.mobility().0 * DISC / 2 } else { 0 };
        Ok(child)
    }
}
