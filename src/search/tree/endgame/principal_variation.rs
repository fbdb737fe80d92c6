//! The open-window search along the expected line. Everything off that line is only probed.

use crate::{
    rules::{
        Square,
        kernel::{Backend, enter},
    },
    search::{
        Stopped,
        tree::Searcher,
        tuning,
        vocabulary::{Best, Child, Children, MAX_SCORE, Node, Range, Window, take_best},
    },
};

impl Searcher {
    /// The best move of `node`, which has some, for a `window` whose edges are odd, and may be equal.
    pub fn best_to_end<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        window: Window<i32>,
        hint: Option<Square>,
    ) -> Result<Best<i32>, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            let mut children = Children::new();
            self.list_children(k, node, &mut children);
            let mut best = Best::none();
            if let Some(index) = children.iter().position(|child| Some(child.square) == hint) {
                let child = children.swap_remove(index);
                self.try_child(k, child, window, &mut best)?;
            }
            if best.score < window.beta && children.len() > 1 {
                let bound = window.beta.min(window.alpha.max(best.score) + 2);
                self.prioritize(k, node, &mut children, bound)?;
            }
            while best.score < window.beta
                && let Some(child) = take_best(&mut children)
            {
                self.try_child(k, child, window, &mut best)?;
            }
            if node.sides.empty_count() > tuning::FASTEST_FIRST_MAX {
                self.remember(node, best, window);
            }
            Ok(best)
        })
    }

    /// The first child gets the whole window. A later one gets it only if a probe fails to refute it.
    #[inline(always)]
    fn try_child<K: Backend>(
        &mut self,
        k: K,
        child: Child,
        window: Window<i32>,
        best: &mut Best<i32>,
    ) -> Result<(), Stopped> {
        if best.is_none() {
            let score = -self.score_to_end(k, child.node, -window)?;
            best.offer(score, child.square);
        } else if best.score < MAX_SCORE {
            let floor = window.alpha.max(best.score + 1);
            let mut score = -self.probe(k, child.node, -floor)?;
            if floor < score && score < window.beta {
                let rest = Window { alpha: score + 1, ..window };
                score = score.max(-self.score_to_end(k, child.node, -rest)?);
            }
            best.offer(score, child.square);
        }
        Ok(())
    }

    /// The final score of any position, for a `window` whose edges are odd.
    fn score_to_end<K: Backend>(&mut self, k: K, node: Node, window: Window<i32>) -> Result<i32, Stopped> {
        enter!(k, {
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.score_to_end(k, next, -window)?),
                    None => Ok(node.sides.final_score()),
                };
            }
            if window.alpha == window.beta || node.sides.empty_count() <= tuning::FASTEST_FIRST_MAX {
                return self.step_through_window(k, node, window);
            }
            let entry = self.recall(node.sides);
            if let Some(entry) = self.trusted(entry)
                && let Some(score) = entry.cutoff(window).or(entry.score())
            {
                return Ok(score);
            }
            let hint = match entry {
                Some(entry) => Some(entry.hint),
                None => self.shared.midgames.get(node.sides).map(|entry| entry.hint),
            };
            Ok(self.best_to_end(k, node, window, hint)?.score)
        })
    }

    /// Halves the window with probes until the score is pinned or outside it.
    #[inline(always)]
    fn step_through_window<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        Window { alpha, beta }: Window<i32>,
    ) -> Result<i32, Stopped> {
        let Range { mut least, mut most } = Range::<i32>::all();
        while least < most && least < beta && most > alpha {
            let bound = i32::midpoint(alpha.max(least + 1), beta.min(most - 1)) | 1;
            let score = self.probe(k, node, bound)?;
            if score > bound {
                least = score;
            } else {
                most = score;
            }
        }
        Ok(if most < alpha { most } else { least })
    }
}
