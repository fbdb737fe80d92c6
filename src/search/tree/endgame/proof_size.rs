//! Chooses among the moves that look good enough by how large a proof each will need.
//!
//! A proof has to answer every reply, but with one move only. So its size is the sum, over the replies, of the
//! tree below the easiest answer. Sizes are logarithms here, in the units of a priority, and negated: an "ease".

use crate::{
    eval::Value,
    rules::{
        Squares,
        kernel::{Backend, enter},
    },
    search::{
        tree::Searcher,
        tuning,
        vocabulary::{Child, Children, MAX_SCORE, Node, take_best},
    },
};

/// Further below any real priority than two of those can be apart.
const LAST: i32 = -100_000;
/// No value is further below a bound than this.
const WORST_MARGIN: Value = Value::from_discs(-2 * MAX_SCORE);

/// The best way to go on after one reply.
struct Answer {
    ease: i32,
    /// Its estimated value above the bound.
    margin: Value,
}

impl Searcher {
    /// Reorders those of the prioritized `children` that are close to the first.
    pub fn prefer_small_proofs<K: Backend>(&mut self, k: K, children: &mut Children, bound: i32) {
        children.sort_by_key(|child| -child.priority);
        let contenders =
            children.partition_point(|child| children[0].priority - child.priority <= tuning::CONTENDER_GAP);
        if contenders < 2 {
            return;
        }
        let (contenders, others) = children.split_at_mut(contenders);
        for child in others {
            child.priority += LAST;
        }
        let mut best = LAST;
        for child in contenders {
            let prior = child.priority * tuning::PRIOR_SHARE / 64;
            child.priority =
                prior + self.ease_of_proof(k, child.node, Value::from_discs(bound), best - prior);
            best = best.max(child.priority);
        }
    }

    /// The ease of showing that every move of `node` fails. Once that is far below `rival`, it is a guess.
    fn ease_of_proof<K: Backend>(&mut self, k: K, node: Node, bound: Value, rival: i32) -> i32 {
        enter!(k, {
            let mut ease = -LAST;
            let mut least_margin = tuning::SURE_MARGIN;
            let mut estimate = 0;
            let mut replies = Squares(node.moves);
            for _ in 0..node.moves.count_ones().max(1) {
                let next = match replies.next() {
                    Some(reply) => Child::new(k, node.sides, reply).node,
                    None => Node::new(k, node.sides.passed()),
                };
                let answer = self.easiest_answer(k, next, bound);
                ease = ease_of_both(ease, answer.ease);
                least_margin = least_margin.min(answer.margin);
                estimate = ease + least_margin.to_points(tuning::LEAST_MARGIN_VALUE);
                if estimate < rival - tuning::ABANDON_GAP {
                    return estimate - tuning::UNSEEN_REPLIES;
                }
            }
            estimate
        })
    }

    #[inline(always)]
    fn easiest_answer<K: Backend>(&mut self, k: K, node: Node, bound: Value) -> Answer {
        let hope = self.evaluate(k, node) - bound;
        if node.moves == 0 {
            return Answer { ease: ease_of_margin(hope) - tuning::ANSWER_BY_PASS, margin: hope };
        }
        let mut answers = Children::new();
        for square in Squares(node.moves) {
            let child = Child::new(k, node.sides, square);
            let cost = tuning::ORDER_REPLY * child.node.move_count()
                + tuning::ANSWER_FRONTIER * child.node.frontier();
            answers.push(child.with_priority(-cost));
        }
        // Cheapest first, until even the margin that the position promises could not make up for the cost.
        let mut best = Answer { ease: LAST, margin: WORST_MARGIN };
        while let Some(answer) = take_best(&mut answers)
            && ease_of_margin(hope) + answer.priority > best.ease
        {
            let margin = -self.evaluate(k, answer.node) - bound;
            best.ease = best.ease.max(ease_of_margin(margin) + answer.priority);
            best.margin = best.margin.max(margin);
        }
        Answer { margin: Value::midpoint(best.margin, hope), ..best }
    }
}

/// The further a move is above the bound, the more ways there are to stay above it.
#[inline(always)]
fn ease_of_margin(margin: Value) -> i32 {
    margin.to_points(tuning::ANSWER_VALUE)
}

/// Adds two sizes that are given as logarithms. A cubic stands in for `ln(1 + e^-x)`, to stay in integers.
#[inline(always)]
fn ease_of_both(a: i32, b: i32) -> i32 {
    const REACH: i32 = 6 * tuning::DOUBLE_SIZE;
    let nearness = (REACH - (a - b).abs()).max(0);
    a.min(b) - tuning::DOUBLE_SIZE * nearness / REACH * nearness / REACH * nearness / REACH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eases_combine_as_the_sizes_behind_them_add_up() {
        let size = |ease: i32| (-f64::from(ease) / f64::from(tuning::DOUBLE_SIZE)).exp2();
        for (a, b) in (-3000..3000).step_by(50).map(|a| (a, -700)) {
            let ratio = size(ease_of_both(a, b)) / (size(a) + size(b));
            assert!((0.95..1.05).contains(&ratio), "{a} and {b}: {ratio}");
        }
    }
}
