//! What an analysis is asked for, and what it gives.

mod candidate;
mod deepening;
mod root;

use std::num::NonZeroUsize;

pub(super) use self::{candidate::Candidate, root::Root};
use crate::{
    eval::{DISC, to_discs},
    rules::Move,
};

/// How much of a position to analyse. The default is every move, as deep as the limits allow.
///
/// ```
/// let three_best_moves = othello::search::Scope::default().top(3).depth(12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    top: Option<NonZeroUsize>,
    pub(super) depth: Option<u32>,
    /// Only the best move has to reach the depth.
    lets_others_lag: bool,
}

impl Scope {
    pub(super) fn most_moves(self) -> usize {
        self.top.map_or(usize::MAX, usize::from)
    }

    /// Score only this many best moves, and at least one. The fewer, the deeper the search gets.
    #[must_use]
    pub fn top(self, moves: usize) -> Self {
        Self { top: NonZeroUsize::new(moves.max(1)), ..self }
    }

    /// Look at most this many moves ahead, and at least one. Up to 14, an analysis that finishes is the same
    /// every time, on any machine. Up to 8, nothing is pruned on a guess. With any depth, the book is not used.
    #[must_use]
    pub fn depth(self, moves: u32) -> Self {
        Self { depth: Some(moves.clamp(1, 64)), ..self }
    }
}

/// Where a score comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "api", derive(serde::Serialize, utoipa::ToSchema), serde(rename_all = "snake_case"))]
pub enum Source {
    /// An opening book.
    Book,
    /// A search, made for this answer.
    Search,
}

/// A move and the final disc difference that it leads to, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub action: Move,
    /// From -64 to 64.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
    /// How many moves ahead it was searched, itself included.
    pub depth: u32,
    /// Where the score comes from.
    pub source: Source,
    pub(crate) value: i32,
}

impl ScoredMove {
    pub(crate) fn new(action: Move, value: i32, exact: bool, depth: u32) -> Self {
        Self { action, score: to_discs(value), exact, depth, source: Source::Search, value }
    }

    /// The forced pass that lets the opponent make this move.
    pub(crate) fn pass_before(self) -> Self {
        Self { source: self.source, ..Self::new(Move::Pass, -self.value, self.exact, self.depth) }
    }

    /// The score before it was rounded to whole discs.
    pub fn estimate(self) -> f64 {
        f64::from(self.value) / f64::from(DISC)
    }
}

/// The best that a search knew when it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The score for the player to move.
    pub score: i32,
    /// Whether `score` is proven, and the first move of `ranking` is proven to be a best one.
    pub exact: bool,
    /// Every legal move, or the [top](Scope::top) ones, best first. A forced pass is the only move; a
    /// finished game has none.
    pub ranking: Vec<ScoredMove>,
    /// The expected play, starting with the best move.
    pub line: Vec<Move>,
    /// The expected play for each move of `ranking`, starting with that move.
    pub lines: Vec<Vec<Move>>,
    /// How many moves ahead the best move was searched.
    pub depth: u32,
    /// How many positions the search visited.
    pub nodes: u64,
    /// Whether all that was asked for is done, so that more time would change nothing. That includes showing
    /// that no other move belongs in `ranking`.
    pub is_finished: bool,
    /// Where the best move comes from.
    pub source: Source,
}

impl Analysis {
    fn of_finished_game(score: i32) -> Self {
        Self {
            score,
            exact: true,
            ranking: Vec::new(),
            line: Vec::new(),
            lines: Vec::new(),
            depth: 0,
            nodes: 0,
            is_finished: true,
            source: Source::Search,
        }
    }

    /// From some moves with their lines, best first.
    pub(super) fn of_moves(ranking: Vec<ScoredMove>, lines: Vec<Vec<Move>>, nodes: u64) -> Self {
        let ScoredMove { score, exact, depth, source, .. } = ranking[0];
        Self {
            score,
            exact,
            ranking,
            line: lines[0].clone(),
            lines,
            depth,
            nodes,
            is_finished: false,
            source,
        }
    }

    /// The analysis of the position before a forced pass, from that of the position after it.
    fn before_pass(&self) -> Self {
        let pass = self.ranking[0].pass_before();
        let line = [&[Move::Pass], &self.line[..]].concat();
        Self { is_finished: self.is_finished, ..Self::of_moves(vec![pass], vec![line], self.nodes) }
    }
}
