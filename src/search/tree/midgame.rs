//! Depth-limited principal-variation search over the static evaluation.
//!
//! It gives estimates to analysis, and move ordering and ProbCut probes to the endgame search.
//! Windows are open and results fail soft. A pass costs no depth. Nothing but the end of a game gives the greatest
//! value or the least, so a search that returns one has proven it.

use std::mem;

use super::{Searcher, history::Hunches};
use crate::{
    eval::Value,
    rules::{
        Square,
        kernel::{Backend, enter},
    },
    search::{
        Stopped,
        tables::Entry,
        threads::Question,
        vocabulary::{Best, Child, Children, Confidence, Horizon, Node, Pruning, Unit, Window, take_best},
    },
};

impl Searcher {
    #[inline(always)]
    pub fn look_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        depth: i32,
        window: Window<Value>,
    ) -> Result<Value, Stopped> {
        let value = self.evaluate(k, node);
        if depth == 0 { Ok(value) } else { self.look_further(k, node, value, depth, window) }
    }

    /// The static value, seen through a forced pass.
    #[inline(always)]
    pub fn evaluate<K: Backend>(&mut self, k: K, node: Node) -> Value {
        self.nodes += 1;
        if node.moves != 0 {
            return self.static_value(node);
        }
        enter!(k, {
            match node.after_pass(k) {
                Some(next) => -self.static_value(next),
                None => Value::from_discs(node.sides.final_score()),
            }
        })
    }

    /// For a node that has moves.
    #[inline(always)]
    pub fn static_value(&mut self, Node { sides, moves }: Node) -> Value {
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
        value: Value,
        depth: i32,
        window: Window<Value>,
    ) -> Result<Value, Stopped> {
        match self.static_cut(node, value, depth, window) {
            Some(score) => Ok(score),
            None => self.expand(k, node, value, depth, window),
        }
    }

    fn expand<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: Value,
        depth: i32,
        window: Window<Value>,
    ) -> Result<Value, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.expand(k, next, -value, depth, -window)?),
                    None => Ok(value),
                };
            }
            if depth == 1 {
                return Ok(self.look_one_ahead(k, node, value, window.beta));
            }
            let entry = self.shared.midgames.get(node.sides);
            if let Some(entry) = entry.filter(|entry| self.pruning.trusts(entry.depth, depth))
                && let Some(score) = entry.cutoff(window).or(entry.score())
            {
                return Ok(score);
            }
            if let Some(score) = self.midgame_probcut(k, node, value, depth, window)? {
                return Ok(score);
            }
            let hint = entry.map(|entry| entry.hint);
            Ok(self.best_ahead(k, node, value, depth, window, hint)?.score)
        })
    }

    /// The last ply. A node's own `value` and that of its best move err in different ways, so a blend of the two
    /// is truer than either.
    #[inline(always)]
    fn look_one_ahead<K: Backend>(&mut self, k: K, node: Node, value: Value, beta: Value) -> Value {
        let weight = if self.pruning == Pruning::None { 64 } else { self.tuning().last_ply_weight };
        let mut best = -Value::INFINITY;
        let mut hunches = Hunches::new();
        self.history.rank(k.load(node.sides), node.moves, &mut hunches);
        while best < beta
            && let Some(square) = hunches.take()
        {
            let score = self.valued_child(k, node, value, square).priority;
            let blend = if score.is_wipeout() { score } else { value + (score - value).times_64ths(weight) };
            best = best.max(blend);
        }
        best
    }

    /// Searches the moves of `node`, which has some, `hint` first.
    pub fn best_ahead<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        value: Value,
        depth: i32,
        window: Window<Value>,
        hint: Option<Square>,
    ) -> Result<Best<Value>, Stopped> {
        enter!(k, {
            let Window { alpha, beta } = window;
            let mut best = Best::none();
            let mut tried = 0;
            // A move goes from `unranked` to `hunches` to `children`, as late as it can: the first usually cuts off.
            let mut unranked = node.moves;
            let mut hunches = Hunches::new();
            let mut children = Children::new();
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
                    let enough = if is_shared { Value::INFINITY } else { beta + self.tuning().likely_cutoff };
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
                    score = self.score_of(k, child, depth, Window { alpha: floor, beta })?;
                }
                best.offer(score, child.square);
                tried += 1;
            }
            if depth > 1 {
                let entry = Entry::new(best, window, depth, Confidence::Low);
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
        child: Child<Value>,
        depth: i32,
        floor: Value,
        tried: i32,
    ) -> Result<Value, Stopped> {
        let tuning = self.tuning();
        if self.pruning != Pruning::None && depth >= tuning.reduction_min {
            let lateness = tuning.reduction_if_late * (tried + 1).ilog2() as i32;
            let shortfall =
                (floor - child.priority - tuning.usual_shortfall).to_points(tuning.reduction_if_short);
            let reduction = (depth.ilog2() as i32 * (lateness + shortfall) / 64).min(depth / 2);
            if reduction > 0 {
                let score = self.score_of(k, child, depth - reduction, Window::above(floor))?;
                if score <= floor {
                    return Ok(score);
                }
            }
        }
        self.score_of(k, child, depth, Window::above(floor))
    }

    /// The score of the move to a valued `child`, all seen from before that move.
    #[inline(always)]
    fn score_of<K: Backend>(
        &mut self,
        k: K,
        child: Child<Value>,
        depth: i32,
        window: Window<Value>,
    ) -> Result<Value, Stopped> {
        if depth == 1 {
            return Ok(child.priority);
        }
        Ok(-self.look_further(k, child.node, -child.priority, depth - 1, -window)?)
    }

    /// A child whose priority is its static value, for the player of `parent`.
    #[inline(always)]
    fn valued_child<K: Backend>(
        &mut self,
        k: K,
        parent: Node,
        parent_value: Value,
        square: Square,
    ) -> Child<Value> {
        let child = Child::new(k, parent.sides, square);
        let value = -self.evaluate(k, child.node);
        let flips = parent.sides.opponent ^ child.node.sides.player;
        self.history.record(parent.sides, square, flips, value - parent_value);
        child.with_priority(value)
    }
}
