//! What an analysis is asked for.

use std::num::NonZeroUsize;

/// How much of a position to analyse. The default is every move, as deep as the limits allow.
///
/// ```
/// let three_best_moves = othello::search::Scope::default().top(3).depth(12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    pub(super) top: Option<NonZeroUsize>,
    pub(in crate::search) depth: Option<u32>,
    /// Only the best move has to reach the depth.
    pub(super) lets_others_lag: bool,
}

impl Scope {
    pub(in crate::search) fn most_moves(self) -> usize {
        self.top.map_or(usize::MAX, usize::from)
    }

    /// Score only this many best moves, and at least one. The fewer, the deeper the search gets.
    #[must_use]
    pub fn top(self, moves: usize) -> Self {
        Self { top: NonZeroUsize::new(moves.max(1)), ..self }
    }

    /// Look at most this many moves ahead, and at least one. Up to 14, an analysis that finishes is the same
    /// every time, on any machine. Up to 3, nothing is pruned on a guess. With any depth, the book is not used.
    #[must_use]
    pub fn depth(self, moves: u32) -> Self {
        Self { depth: Some(moves.clamp(1, 64)), ..self }
    }
}
