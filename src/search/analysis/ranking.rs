//! What an analysis gives.

use crate::{eval::Value, rules::Move};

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
    pub(crate) value: Value,
}

impl ScoredMove {
    pub(crate) fn new(action: Move, value: Value, exact: bool, depth: u32) -> Self {
        Self { action, score: value.round_to_discs(), exact, depth, source: Source::Search, value }
    }

    /// The forced pass that lets the opponent make this move.
    pub(crate) fn pass_before(self) -> Self {
        Self { source: self.source, ..Self::new(Move::Pass, -self.value, self.exact, self.depth) }
    }

    /// The score before it was rounded to whole discs.
    pub fn estimate(self) -> f64 {
        self.value.to_discs()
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
    /// Every legal move, or the [top](super::Scope::top) ones, best first. A forced pass is the only move; a
    /// finished game has none.
    pub ranking: Vec<ScoredMove>,
    /// The expected play, starting with the best move.
    pub line: Vec<Move>,
    /// The expected play for each move of `ranking`, starting with that move. That of an exact move is best play to
    /// the end of the game.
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
    pub(super) fn of_finished_game(score: i32) -> Self {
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
    pub(in crate::search) fn of_moves(ranking: Vec<ScoredMove>, lines: Vec<Vec<Move>>, nodes: u64) -> Self {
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
    pub(super) fn before_pass(&self) -> Self {
        let pass = self.ranking[0].pass_before();
        let line = [&[Move::Pass], &self.line[..]].concat();
        Self { is_finished: self.is_finished, ..Self::of_moves(vec![pass], vec![line], self.nodes) }
    }
}
