//! Evaluated move ordering. Any move that beats the bound will do, so the best one to try first is the
//! one that is both likely to and cheap to prove.

use crate::{
    eval::{Value, rough_value},
    rules::kernel::{Backend, enter},
    search::{
        Stopped,
        tree::Searcher,
        tuning,
        vocabulary::{Children, MAX_SCORE, Node, Unit, Window},
    },
};

impl Searcher {
    /// Gives each of the `children` of `node` its priority.
    pub fn prioritize<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        children: &mut Children,
        bound: i32,
    ) -> Result<(), Stopped> {
        enter!(k, {
            let empties = node.sides.empty_count();
            let searches = empties >= tuning::ORDER_SEARCH_MIN
                && self.static_value(node) > Value::from_discs(bound - tuning::ORDER_HOPELESS);
            let depth = if searches {
                1 + (empties - tuning::ORDER_SEARCH_MIN) / tuning::ORDER_SEARCH_STEP
            } else {
                0
            };
            let window = Window {
                alpha: Value::from_discs((-bound - tuning::ORDER_WINDOW_ABOVE).max(-MAX_SCORE)),
                beta: Value::from_discs((-bound + tuning::ORDER_WINDOW_BELOW).min(MAX_SCORE)),
            };
            let mut best_margin = -Value::INFINITY;
            for child in children.iter_mut() {
                let Node { sides, moves } = child.node;
                let value = if empties < tuning::ORDER_NETWORK_MIN {
                    self.nodes += 1;
                    -rough_value(k, sides, moves)
                } else {
                    -self.look_ahead(k, child.node, depth, window)?
                };
                let margin = value - Value::from_discs(bound);
                child.priority = promise(margin, empties) - cost(child.node, empties);
                best_margin = best_margin.max(margin);
            }
            if empties >= tuning::PROOF_SIZE_MIN && best_margin > -tuning::PROOF_SIZE_SHORTFALL {
                self.prefer_small_proofs(k, children, bound);
            }
            Ok(())
        })
    }
}

/// How much a move's estimated `margin` over the bound speaks for it. The larger the tree, the more a
/// wrong choice costs.
#[inline(always)]
fn promise(margin: Value, empties: i32) -> i32 {
    let surplus = (margin - tuning::SAFE_MARGIN).max(Value::ZERO);
    let useful = margin - surplus * tuning::SURPLUS_DISCOUNT / 8;
    useful.to_points(tuning::ORDER_VALUE + tuning::ORDER_VALUE_PER_EMPTY * empties)
}

/// Grows with the size of the tree below `child`: its replies now, and those that may open up.
#[inline(always)]
fn cost(child: Node, empties: i32) -> i32 {
    tuning::ORDER_REPLY * child.move_count()
        + tuning::ORDER_CORNER_REPLY * child.corner_move_count()
        + (tuning::ORDER_FRONTIER - empties).max(0) * child.frontier()
}
