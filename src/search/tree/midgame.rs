//! Depth-limited principal-variation search over the static evaluation, in fractions of a disc.
//!
//! It gives estimates to analysis, and move ordering and ProbCut probes to the endgame search.
//! Windows are open and results fail soft. A pass costs no depth. Nothing but the end of a game gives the greatest
//! value or the least, so a search that returns one has proven it.

use std::mem;

use super::{
    Best, Child, Confidence, Horizon, INFINITY, MAX_VALUE, Node, Pruning, Searcher,
    history::Hunches,
    node::{Children, take_best},
};
use crate::{
    eval::DISC,
    rules::{
        Square,
        kernel::{Backend, enter},
    },
    search::{Stopped, tables::Entry, threads::Question},
};

/// Only values between these two need be exact.
pub type Window = (i32, i32);

impl Searcher {
    #[inline(always)]
    pub fn look_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let value = self.evaluate(k, node);
        if depth == 0 { Ok(value) } else { self.look_further(k, node, value, depth, window) }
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

    /// For a node whose static `value` is known. Most end here, without a call.
    #[inline(always)]
    pub fn look_further<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: i32,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        match self.static_cut(node, value, depth, window) {
            Some(score) => Ok(score),
            None => self.expand(k, node, value, depth, window),
        }
    }

    fn expand<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: i32,
        depth: i32,
        (alpha, beta): Window,
    ) -> Result<i32, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.expand(k, next, -value, depth, (-beta, -alpha))?),
                    None => Ok(value),
                };
            }
            if depth == 1 {
                return Ok(self.look_one_ahead(k, node, value, beta));
            }
            let entry = self.shared.midgames.get(node.sides);
            if let Some(entry) = entry.filter(|entry| self.pruning.trusts(entry.depth, depth))
                && let Some(score) = entry.cutoff(alpha, beta).or(entry.score())
            {
                return Ok(score);
            }
            if let Some(score) = self.midgame_probcut(k, node, value, depth, (alpha, beta))? {
                return Ok(score);
            }
            Ok(self.best_ahead(k, node, value, depth, (alpha, beta), entry.map(|entry| entry.hint))?.score)
        })
    }

    /// The last ply. A node's own `value` and that of its best move err in different ways, so a blend of the two
    /// is truer than either.
    #[inline(always)]
    fn look_one_ahead<K: Backend>(&mut self, k: K, node: Node, value: i32, beta: i32) -> i32 {
        let weight = if self.pruning == Pruning::None { 64 } else { self.tuning().last_ply_weight };
        let (mut best, mut hunches) = (-INFINITY, Hunches::new());
        self.history.rank(k.load(node.sides), node.moves, &mut hunches);
        while best < beta
            && let Some(square) = hunches.take()
        {
            let score = self.valued_child(k, node, value, square).priority;
            best = best.max(if score.abs() == MAX_VALUE {
                score
            } else {
                value + (((score - value) * weight) >> 6)
            });
        }
        best
    }

    /// Searches the moves of `node`, which has some, `hint` first.
    pub fn best_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: i32,
        depth: i32,
        (alpha, beta): Window,
        hint: Option<Square>,
    ) -> Result<Best, Stopped> {
        enter!(k, {
            let (mut best, mut tried) = (Best::NONE, 0);
            // A move goes from `unranked` to `hunches` to `children`, as late as it can: the first usually cuts off.
            let (mut unranked, mut hunches, mut children) = (node.moves, Hunches::new(), Children::new());
            if let Some(hint) = hint.filter(|hint| unranked & hint.bit() != 0) {
                unranked ^= hint.bit();
                children.push(self.valued_child(k, node, value, hint));
            }
            while best.score < beta {
                let floor = alpha.max(best.score);
                let question = Question::above(floor, Horizon::Depth(depth), node.sides.empty_count());
                let is_shared = tried > 0 && self.has_helpers_for(question);
                if tried > 0 || children.is_empty() {
                    self.history.rank(k.load(node.sides), mem::take(&mut unranked), &mut hunches);
                    // Threads can share only a whole list.
                    let enough = if is_shared { INFINITY } else { beta + self.tuning().likely_cutoff };
                    while let Some(square) = hunches.take() {
                        let child = self.valued_child(k, node, value, square);
                        if depth > 2 {
                            self.shared.midgames.prefetch(child.node.sides);
                        }
                        children.push(child);
                        if child.priority >= enough {
                            break;
                        }
                    }
                }
                let (child, mut score) = if is_shared && children.len() > 1 {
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
                    (child, if tried > 0 { self.refute(k, child, depth, floor, tried)? } else { floor })
                };
                if tried == 0 || floor < score && score < beta {
                    score = self.score_of(k, child, depth, (floor, beta))?;
                }
                best.offer(score, child.square);
                tried += 1;
            }
            if depth > 1 {
                let entry = Entry::new(best.score, (alpha, beta), best.square, depth, Confidence::Low);
                self.shared.midgames.put(node.sides, entry);
            }
            Ok(best)
        })
    }

    /// Tests the move to a valued `child`, which follows `tried` better ones, against `floor`. The later it comes and
    /// the worse it looks, the shallower the search that is enough to show that it fails.
    #[inline(always)]
    pub fn refute<K: Backend>(
        &mut self,
        k: K,
        child: Child,
        depth: i32,
        floor: i32,
        tried: i32,
    ) -> Result<i32, Stopped> {
        let tuning = self.tuning();
        if self.pruning != Pruning::None && depth >= tuning.reduction_min {
            let lateness = tuning.reduction_if_late * (tried + 1).ilog2() as i32;
            let shortfall =
                tuning.reduction_if_short * (floor - child.priority - tuning.usual_shortfall) / DISC;
            let reduction = (depth.ilog2() as i32 * (lateness + shortfall) / 64).min(depth / 2);
            if reduction > 0 {
                let score = self.score_of(k, child, depth - reduction, (floor, floor + 1))?;
                if score <= floor {
                    return Ok(score);
                }
            }
        }
        self.score_of(k, child, depth, (floor, floor + 1))
    }

    /// The score of the move to a valued `child`, all seen from before that move.
    #[inline(always)]
    fn score_of<K: Backend>(
        &mut self,
        k: K,
        child: Child,
        depth: i32,
        (alpha, beta): Window,
    ) -> Result<i32, Stopped> {
        if depth == 1 {
            return Ok(child.priority);
        }
        Ok(-self.look_further(k, child.node, -child.priority, depth - 1, (-beta, -alpha))?)
    }

    /// A child whose priority is its static value, for the player of `parent`.
    #[inline(always)]
    fn valued_child<K: Backend>(&mut self, k: K, parent: Node, parent_value: i32, square: Square) -> Child {
        let child = Child::new(k, parent.sides, square);
        let priority = -self.evaluate(k, child.node);
        let flips = parent.sides.opponent ^ child.node.sides.player;
        self.history.record(parent.sides, square, flips, priority - parent_value);
        Child { priority, ..child }
    }
}
