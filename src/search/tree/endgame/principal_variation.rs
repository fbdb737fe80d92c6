//! The open-window search along the expected line. Everything off that line is only probed.

use crate::{
    rules::{
        Square,
        kernel::{Backend, enter},
    },
    search::{
        Stopped,
        tree::{
            Best, Child, MAX_SCORE, Node, Searcher,
            node::{Children, take_best},
            tuning,
        },
    },
};

impl Searcher {
    /// The best move of `node`, which has some, for the odd window `alpha..beta`; they may be equal.
    pub fn best_to_end<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        (alpha, beta): (i32, i32),
        hint: Option<Square>,
    ) -> Result<Best, Stopped> {
        enter!(k, {
            self.nodes += 1;
            self.poll()?;
            let mut children = Children::new();
            self.list_children(k, node, &mut children);
            let mut best = Best::NONE;
            if let Some(index) = children.iter().position(|child| Some(child.square) == hint) {
                self.try_child(k, children.swap_remove(index), (alpha, beta), &mut best)?;
            }
            if best.score < beta && children.len() > 1 {
                self.prioritize(k, node, &mut children, beta.min(alpha.max(best.score) + 2))?;
            }
            while best.score < beta
                && let Some(child) = take_best(&mut children)
            {
                self.try_child(k, child, (alpha, beta), &mut best)?;
            }
            if node.sides.empty_count() > tuning::FASTEST_FIRST_MAX {
                self.remember(node, best, (alpha, beta));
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
        (alpha, beta): (i32, i32),
        best: &mut Best,
    ) -> Result<(), Stopped> {
        if best.score == Best::NONE.score {
            best.offer(-self.score_to_end(k, child.node, -beta, -alpha)?, child.square);
        } else if best.score < MAX_SCORE {
            let floor = alpha.max(best.score + 1);
            let mut score = -self.probe(k, child.node, -floor)?;
            if floor < score && score < beta {
                score = score.max(-self.score_to_end(k, child.node, -beta, -score - 1)?);
            }
            best.offer(score, child.square);
        }
        Ok(())
    }

    /// The final score of any position, for the odd window `alpha..beta`.
    fn score_to_end<K: Backend>(&mut self, k: K, node: Node, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        enter!(k, {
            if node.moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => Ok(-self.score_to_end(k, next, -beta, -alpha)?),
                    None => Ok(node.sides.final_score()),
                };
            }
            if alpha == beta || node.sides.empty_count() <= tuning::FASTEST_FIRST_MAX {
                return self.step_through_window(k, node, alpha, beta);
            }
            let entry = self.shared.endgames.get(node.sides);
            if let Some(entry) = self.trusted(entry)
                && let Some(score) = entry.cutoff(alpha, beta).or(entry.score())
            {
                return Ok(score);
            }
            let hint = entry.or_else(|| self.shared.midgames.get(node.sides)).map(|entry| entry.hint);
            Ok(self.best_to_end(k, node, (alpha, beta), hint)?.score)
        })
    }

    /// Halves the window with probes until the score is pinned or outside it.
    #[inline(always)]
    fn step_through_window<K: Backend>(
        &mut self,
        k: K,
        node: Node,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let (mut lower, mut upper) = (-MAX_SCORE, MAX_SCORE);
        while lower < upper && lower < beta && upper > alpha {
            let bound = i32::midpoint(alpha.max(lower + 1), beta.min(upper - 1)) | 1;
            let score = self.probe(k, node, bound)?;
            *if score > bound { &mut lower } else { &mut upper } = score;
        }
        Ok(if upper < alpha { upper } else { lower })
    }
}
