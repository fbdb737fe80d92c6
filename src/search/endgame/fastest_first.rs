//! The middle layer: the move that leaves the fewest replies goes first, since its tree is the smallest.

use super::last_empties::Parity;
use crate::{
    rules::{
        Squares,
        kernel::{Backend, enter},
    },
    search::{
        INFINITY, Searcher,
        ordering::{CORNERS, Child, Children, Node, X_SQUARES, take_best},
        tuning,
    },
};

impl Searcher {
    /// Any position that is too small for the shared table. It is always proven and never interrupted.
    #[inline(always)]
    pub(super) fn probe_small<K: Backend>(&mut self, k: K, node: Node, parity: Parity, bound: i32) -> i32 {
        if node.sides.empty_count() > tuning::PARITY_LAYER_MAX {
            self.probe_fastest_first(k, node, parity, bound)
        } else {
            self.probe_by_parity(k, node, parity, bound)
        }
    }

    fn probe_fastest_first<K: Backend>(&mut self, k: K, node: Node, parity: Parity, bound: i32) -> i32 {
        enter!(k, {
            self.nodes += 1;
            let Node { sides, moves } = node;
            if moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => -self.probe_fastest_first(k, next, parity, -bound),
                    None => sides.final_score(),
                };
            }
            let (lower, upper) = self.cache.get(sides);
            if lower > bound || upper < bound {
                return if lower > bound { lower } else { upper };
            }
            if let Some(ceiling) = self.stability.cutoff(k, sides, bound) {
                return ceiling;
            }

            let mut children = Children::new();
            for square in Squares(moves) {
                let mut child = Child::new(k, sides, square);
                child.priority = priority(&child, parity);
                children.push(child);
            }
            let mut best = -INFINITY;
            while best < bound
                && let Some(child) = take_best(&mut children)
            {
                best = best.max(-self.probe_small(k, child.node, parity.after(child.square), -bound));
            }
            let (lower, upper) = if best > bound { (best, upper) } else { (lower, best) };
            self.cache.put(sides, lower, upper);
            best
        })
    }
}

#[inline(always)]
fn priority(child: &Child, parity: Parity) -> i32 {
    let is_in = |squares: u64| (squares >> child.square.index() & 1) as i32;
    let (replies, corner_replies) = child.node.mobility();
    tuning::FAST_ODD_QUADRANT * is_in(parity.0) + tuning::FAST_CORNER * is_in(CORNERS)
        - tuning::FAST_X_SQUARE * is_in(X_SQUARES)
        - tuning::FAST_REPLY * replies
        - tuning::FAST_CORNER_REPLY * corner_replies
}
