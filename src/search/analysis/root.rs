//! The moves of the position under analysis, in the order that is known so far.

use std::cmp::Reverse;

use super::{Analysis, Candidate, ScoredMove};
use crate::{
    eval::Value,
    rules::{
        Position,
        kernel::{Backend, Portable},
    },
    search::tree::Searcher,
};

pub struct Root {
    pub position: Position,
    /// Best first, as far as is known. There is at least one, and each also stands for its mirror images.
    pub candidates: Vec<Candidate>,
    /// Whether the first is proven to be a best move.
    pub is_proven: bool,
}

impl Root {
    /// For a position that has moves.
    pub fn new(position: Position, searcher: &mut Searcher) -> Self {
        let judge = |square| searcher.candidate(position.sides(), square);
        let mut candidates: Vec<_> = position.distinct_moves().map(judge).collect();
        candidates.sort_by_key(Candidate::rank);
        Self { position, candidates, is_proven: false }
    }

    fn first_is_best(&self) -> bool {
        self.is_proven
            || self.candidates[0].value == Value::MAX
            || self.candidates.iter().all(Candidate::is_wipeout)
    }

    /// The `top` best moves as things stand.
    pub fn analysis(&self, top: usize, nodes: u64) -> Analysis {
        let empties = self.position.sides().empty_count();
        let mut ranking = Vec::<ScoredMove>::new();
        let mut lines = Vec::new();
        let mut order: Vec<_> = self.candidates.iter().collect();
        order[1..top.min(self.candidates.len())].sort_by_key(|candidate| Reverse(candidate.value));
        for (place, candidate) in order.into_iter().take(top).enumerate() {
            // No move counts for more than the best, which was searched deeper.
            let value = candidate.value.min(self.candidates[0].value);
            let is_result = Portable.is_over(candidate.after)
                && value == -Value::from_discs(candidate.after.final_score());
            let exact = match place {
                0 => candidate.is_exact() && self.first_is_best(),
                _ => is_result || candidate.is_exact() && value == candidate.value,
            };
            let depth = candidate.horizon.depth(empties) as u32;
            let mut images: Vec<_> = self
                .position
                .symmetries()
                .map(|symmetry| (symmetry.apply(candidate.square), symmetry))
                .collect();
            images.sort_by_key(|image| image.0);
            images.dedup_by_key(|image| image.0);
            for (square, symmetry) in images.into_iter().take(top - ranking.len()) {
                ranking.push(ScoredMove::new(square.into(), value, exact, depth));
                lines.push(candidate.line.iter().map(|&action| symmetry.apply(action)).collect());
            }
        }
        Analysis::of_moves(ranking, lines, nodes)
    }
}
