//! The top layer of the null-window search: shared table, ProbCut and enhanced transposition cutoffs.

use crate::{
    eval::Value,
    rules::{
        Square, Squares,
        kernel::{Backend, enter},
    },
    search::{
        Stopped,
        tables::Entry,
        threads::Question,
        tree::Searcher,
        tuning,
        vocabulary::{Best, Child, Children, Confidence, Horizon, Node, Window, take_best},
    },
};

impl Searcher {
    /// Finds on which side of the odd `bound` the final score lies.
    #[inline(always)]
    pub fn probe<K: Backend>(&mut self, k: K, node: Node, bound: i32) -> Result<i32, Stopped> {
        if node.sides.empty_count() > tuning::FASTEST_FIRST_MAX {
            self.probe_deep(k, node, bound)
        } else {
            Ok(self.probe_small(k, node, bound))
        }
    }

    fn probe_deep<K: Backend>(&mut self, k: K, node: Node, bound: i32) -> Result<i32, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.probe_deep(k, next, -bound)?),
                    None => Ok(node.sides.final_score()),
                };
            }
            if let Some(ceiling) = self.stability_cutoff(k, node.sides, bound) {
                return Ok(ceiling);
            }
            let entry = self.recall(node.sides);
            if let Some(score) = self.trusted(entry).and_then(|entry| entry.cutoff(Window::at(bound))) {
                return Ok(score);
            }
            if self.confidence != Confidence::Proven
                && let Some(score) = self.endgame_probcut(k, node, bound)?
            {
                return Ok(score);
            }
            let best = self.probe_children(k, node, bound, entry.map(|entry| entry.hint))?;
            self.remember(node, best, Window::at(bound));
            Ok(best.score)
        })
    }

    #[inline(always)]
    fn probe_children<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        bound: i32,
        hint: Option<Square>,
    ) -> Result<Best<i32>, Stopped> {
        let mut children = Children::new();
        self.list_children(k, node, &mut children);
        let mut best = Best::none();
        if node.sides.empty_count() >= tuning::TRANSPOSITION_CUTOFF_MIN {
            self.settle_from_table(&mut children, bound, &mut best);
        }

        // The hint usually cuts off, so the others are not evaluated until it has failed.
        let mut tried = 0;
        if best.score < bound
            && let Some(index) = children.iter().position(|child| Some(child.square) == hint)
        {
            let child = children.swap_remove(index);
            best.offer(-self.probe(k, child.node, -bound)?, child.square);
            tried += 1;
        }
        if best.score < bound && children.len() > 1 {
            self.prioritize(k, node, &mut children, bound)?;
        }
        let question = Question {
            horizon: Horizon::End(self.confidence),
            bound: Value::from_discs(bound),
            empties: node.sides.empty_count(),
        };
        while best.score < bound {
            if tried > 0 && children.len() > 1 && self.has_helpers_for(question) {
                let best = self.probe_together(question, &children, tried, best.map(Value::from_discs))?;
                return Ok(best.map(Value::floor_to_discs));
            }
            let Some(child) = take_best(&mut children) else { break };
            best.offer(-self.probe(k, child.node, -bound)?, child.square);
            tried += 1;
        }
        Ok(best)
    }

    #[inline(always)]
    pub fn list_children<K: Backend>(&self, k: K, node: Node, children: &mut Children) {
        let children_are_stored = node.sides.empty_count() > tuning::FASTEST_FIRST_MAX + 1;
        for square in Squares(node.moves) {
            let child = Child::new(k, node.sides, square);
            if children_are_stored {
                self.shared.endgames.prefetch(child.node.sides);
            }
            children.push(child);
        }
    }

    /// Enhanced transposition cutoff: takes off the list every child that the table has an answer for.
    #[inline(always)]
    fn settle_from_table(&self, children: &mut Children, bound: i32, best: &mut Best<i32>) {
        for index in (0..children.len()).rev() {
            let entry = self.trusted(self.recall(children[index].node.sides));
            if let Some(score) = entry.and_then(|entry| entry.cutoff(Window::at(-bound))) {
                let child = children.swap_remove(index);
                best.offer(-score, child.square);
            }
        }
    }

    #[inline(always)]
    pub fn trusted(&self, entry: Option<Entry<i32>>) -> Option<Entry<i32>> {
        entry.filter(|entry| entry.confidence >= self.confidence)
    }

    #[inline(always)]
    pub fn remember(&self, node: Node, best: Best<i32>, window: Window<i32>) {
        let empties = node.sides.empty_count();
        // A node that gets here made no cut itself, so it is as sure as its children.
        let confidence = self.confidence.at(empties - 1);
        let entry = Entry::new(best, window, empties, confidence);
        self.shared.endgames.put(node.sides, entry);
        if let Some(page) = self.page_for(node.sides) {
            page.put(node.sides, entry);
        }
    }
}
