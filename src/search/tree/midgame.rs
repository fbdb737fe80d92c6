//! Depth-limited principal-variation search over the static evaluation, in fractions of a disc.
//!
//! It gives estimates to analysis, and move ordering and ProbCut probes to the endgame search.
//! Windows are open and results fail soft. A pass costs no depth.

use super::{
    Best, Child, Confidence, Horizon, INFINITY, Node, Pruning, Searcher,
    node::{Children, take_best},
    tuning,
};
use crate::{
    eval::DISC,
    rules::{
        Square, Squares,
        kernel::{Backend, enter},
    },
    search::{Stopped, tables::Entry, threads::Question},
};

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
    pub fn look_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        if depth == 0 { Ok(self.evaluate(k, node)) } else { self.look_further(k, node, depth, alpha, beta) }
    }

    /// The static value, seen through a forced pass.
    #[inline(always)]
    pub fn evaluate<K: Backend>(&mut self, k: K, node: Node) -> i32 {
        self.nodes += 1;
        if node.moves != 0 {
            return self.static_value(node);
        }
        enter!(k, {
            match node.after_pass(k) {
                Some(next) => -self.static_value(next),
                None => node.sides.final_score() * DISC,
            }
        })
    }

    /// For a node that has moves.
    #[inline(always)]
    pub fn static_value(&mut self, Node { sides, moves }: Node) -> i32 {
        let shared = &*self.shared;
        self.seat
            .values
            .get_or_insert_with(sides, || shared.evaluator.value(shared.options.kernel, sides, moves))
    }

    fn look_further<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.look_further(k, next, depth, -beta, -alpha)?),
                    None => Ok(node.sides.final_score() * DISC),
                };
            }
            let may_guess = beta == alpha + 1 && self.pruning != Pruning::None;
            if may_guess && let Some(score) = self.static_cut(node, depth, alpha) {
                return Ok(score);
            }
            if depth == 1 {
                return Ok(self.look_one_ahead(k, node, beta));
            }
            let entry = self.shared.midgames.get(node.sides);
            if let Some(entry) = entry.filter(|&entry| self.pruning.trusts(entry, depth))
                && let Some(score) = entry.cutoff(alpha, beta).or(entry.score())
            {
                return Ok(score);
            }
            if may_guess && let Some(score) = self.midgame_probcut(k, node, depth, alpha)? {
                return Ok(score);
            }
            let hint = entry.map(|entry| entry.hint);
            Ok(self.best_ahead(k, node, depth, (alpha, beta), hint)?.score)
        })
    }

    /// Most evaluations happen here, so moves are tried in the order of their history.
    #[inline(always)]
    fn look_one_ahead<K: Backend>(&mut self, k: K, node: Node, beta: i32) -> i32 {
        let value = self.static_value(node);
        let (mut best, mut untried) = (-INFINITY, node.moves);
        while untried != 0 && best < beta {
            let square = self.history.best_of(node.sides, untried);
            untried ^= square.bit();
            let score = -self.evaluate(k, Child::new(k, node.sides, square).node);
            self.history.record(node.sides, square, score - value);
            best = best.max(score);
        }
        best
    }

    /// Searches the moves of `node`, which has some, `hint` first.
    pub fn best_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        (alpha, beta): (i32, i32),
        hint: Option<Square>,
    ) -> Result<Best, Stopped> {
        enter!(k, {
            let (mut best, mut tried, empties) = (Best::NONE, 0, node.sides.empty_count());
            let mut children = Children::new();
            // The hint usually cuts off, so the others are not even generated until it has failed.
            let mut unlisted = node.moves;
            if let Some(hint) = hint.filter(|hint| unlisted & hint.bit() != 0) {
                unlisted ^= hint.bit();
                children.push(Child::new(k, node.sides, hint));
            }
            while best.score < beta {
                if children.is_empty() && unlisted != 0 {
                    self.list_promising(k, node, &mut unlisted, depth, (alpha, beta), &mut children)?;
                }
                let floor = alpha.max(best.score);
                let question = Question::above(floor, Horizon::Depth(depth), empties);
                let (child, mut score) = if tried > 0 && self.has_helpers_for(question, children.len()) {
                    let found = self.probe_together(question, &children, tried, best)?;
                    match children.iter().position(|child| child.square == found.square) {
                        Some(index) if found.score > floor => (children.swap_remove(index), found.score),
                        _ => {
                            best = found;
                            break;
                        }
                    }
                } else {
                    let Some(child) = take_best(&mut children) else { break };
                    (child, if tried > 0 { self.refute(k, child.node, depth, floor, tried)? } else { floor })
                };
                if tried == 0 || floor < score && score < beta {
                    score = -self.look_ahead(k, child.node, depth - 1, -beta, -floor)?;
                }
                best.offer(score, child.square);
                tried += 1;
            }
            if depth > 1 {
                let entry =
                    Entry::new(best.score, (alpha, beta), best.square, depth, self.pruning.confidence());
                self.shared.midgames.put(node.sides, entry);
            }
            Ok(best)
        })
    }

    /// Tests the move to `child`, which follows `tried` better ones, against `floor`. It will probably
    /// fail, and a shallower search is enough to show that.
    #[inline(always)]
    pub fn refute<K: Backend>(
        &mut self,
        k: K,
        child: Node,
        depth: i32,
        floor: i32,
        tried: i32,
    ) -> Result<i32, Stopped> {
        if self.pruning != Pruning::None && depth >= tuning::REDUCTION_MIN {
            let reduction = tuning::REDUCTION * (depth.ilog2() * (tried + 1).ilog2()) as i32 / 16;
            if reduction > 0 {
                let score = -self.look_ahead(k, child, (depth - 1 - reduction).max(1), -floor - 1, -floor)?;
                if score <= floor {
                    return Ok(score);
                }
            }
        }
        Ok(-self.look_ahead(k, child, depth - 1, -floor - 1, -floor)?)
    }

    /// Moves squares from `unlisted` to `children`: all of them, unless one turns up that should cut off.
    #[inline(always)]
    fn list_promising<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        unlisted: &mut u64,
        depth: i32,
        (alpha, beta): (i32, i32),
        children: &mut Children,
    ) -> Result<(), Stopped> {
        let own_value = self.static_value(node);
        let is_lazy = depth <= tuning::LAZY_LIST_MAX;
        while let Some(first) = Squares(*unlisted).next() {
            let square = if is_lazy { self.history.best_of(node.sides, *unlisted) } else { first };
            *unlisted ^= square.bit();
            let mut child = Child::new(k, node.sides, square);
            if depth > 2 {
                self.shared.midgames.prefetch(child.node.sides);
            }
            let mut value = -self.evaluate(k, child.node);
            self.history.record(node.sides, square, value - own_value);
            if depth >= tuning::MIDGAME_ORDER_SEARCH_MIN && value > alpha - tuning::MIDGAME_ORDER_WINDOW {
                let ceiling = tuning::MIDGAME_ORDER_WINDOW - alpha;
                value = -self.look_further(k, child.node, depth / 4, -INFINITY, ceiling)?;
            }
            child.priority = value - child.node.mobility().0 * tuning::MIDGAME_ORDER_REPLY;
            children.push(child);
            if is_lazy && value >= beta + tuning::LAZY_LIST_MARGIN {
                break;
            }
        }
        Ok(())
    }
}
