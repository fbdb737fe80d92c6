//! Answers from the engine's books.

use std::{cmp::Reverse, iter};

use super::{
    Analysis, Engine, Limits, Scope, ScoredMove, Source, Stopped,
    vocabulary::{Horizon, Range},
};
use crate::{
    book::{Book, Leaf, Origin},
    eval::Value,
    rules::{Move, Position, Square, mix},
};

/// With fewer, a proof is within reach, and is worth more than any estimate.
pub const FEWEST_EMPTIES: usize = 25;
/// Level 10 varies its games among the moves that are this close to the best.
const VARIETY: Value = Value::from_32nds(16);
/// For the moves that another program's book leaves out. It takes microseconds.
const GLANCE: i32 = 4;
/// A search that comes closer to the end than this turns into a proof, which may take minutes.
const SHORT_OF_THE_END: u32 = 10;

impl Engine {
    /// The moves of `position` that the first book to know it offers, best first.
    pub fn book_moves(&self, position: Position) -> Vec<ScoredMove> {
        self.book_for(position)
            .map(|(book, moves)| Vec::from_iter(moves.iter().map(|leaf| scored(book, leaf))))
            .unwrap_or_default()
    }

    /// The analysis of a position that is in a book. It needs no thread, and comes at once.
    pub fn look_up(&self, position: Position, scope: Scope) -> Option<Analysis> {
        let (book, moves) = self.book_for(position)?;
        let mut ranking = Vec::from_iter(moves.iter().map(|leaf| scored(book, leaf)));
        let best = moves[0].value.get();
        let ceiling = book.ceiling(position).unwrap_or(best).min(best);
        let others =
            position.legal_moves().iter().filter(|&square| moves.iter().all(|leaf| leaf.square != square));
        ranking.extend(others.map(|square| self.glance(position, square, ceiling)));
        ranking.sort_by_key(|scored| Reverse(scored.value));
        ranking.truncate(scope.most_moves());
        let mut lines = Vec::new();
        for scored in &mut ranking {
            let proven = scored.exact.then(|| self.wipeout_line(position, *scored)).flatten();
            scored.exact = proven.is_some();
            lines.push(proven.unwrap_or_else(|| line(book, position, scored.action)));
        }
        Some(Analysis { is_finished: true, ..Analysis::of_moves(ranking, lines, 0) })
    }

    /// A book of `position` alone, to [merge](Book::merged) into another. Its best move is searched to `depth` and the
    /// others less far, on one thread and with the same result on every machine. A position with no move, or with
    /// under 25 empty squares, gives an empty book.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn survey(&self, position: Position, depth: u32, limits: &Limits) -> Result<Book, Stopped> {
        let empties = position.board.empties().len();
        if empties < FEWEST_EMPTIES || position.legal_moves().is_empty() {
            return Ok(Book::default());
        }
        let analysis = self.searcher().survey(position, depth.min(empties as u32 - SHORT_OF_THE_END), limits);
        let leaf = |scored: &ScoredMove| {
            Some(Leaf {
                square: scored.action.square()?,
                depth: scored.depth as u8,
                value: scored.value.into(),
            })
        };
        analysis
            .is_finished
            .then(|| Book::of_search(position, analysis.ranking.iter().filter_map(leaf)))
            .ok_or(Stopped)
    }

    pub(super) fn vary(&self, position: Position, seed: u64) -> Option<ScoredMove> {
        let moves = self.book_moves(position);
        let good = moves.iter().take_while(|scored| scored.value >= moves[0].value - VARIETY);
        let discs = mix(mix(seed) ^ position.sides().player) ^ position.sides().opponent;
        good.min_by_key(|scored| mix(discs ^ mix(scored.action.square().map_or(0, Square::index) as u64)))
            .copied()
    }

    fn book_for(&self, position: Position) -> Option<(&Book, Vec<Leaf>)> {
        let books = self.books().iter().filter(|_| position.board.empties().len() >= FEWEST_EMPTIES);
        books.map(|book| (&**book, book.moves(position))).find(|(_, moves)| !moves.is_empty())
    }

    /// The whole line of a wipeout that a book knows of, if it is short enough to be found at once.
    fn wipeout_line(&self, position: Position, scored: ScoredMove) -> Option<Vec<Move>> {
        let mut searcher = self.searcher();
        searcher.stay_standing();
        let mut candidate = searcher.candidate(position.sides(), scored.action.square()?);
        let is_found = if scored.value == Value::MAX {
            searcher.wins_outright(&mut candidate, Horizon::PROOF)
        } else {
            searcher.loses_outright(&mut candidate, Horizon::PROOF)
        };
        is_found.expect("it cannot be stopped").then_some(candidate.line)
    }

    fn glance(&self, mut position: Position, square: Square, ceiling: Value) -> ScoredMove {
        let mut searcher = self.searcher();
        searcher.stay_standing();
        position.play(square.into()).expect("the move is legal");
        let value = searcher
            .score_move(position.sides(), Horizon::Depth(GLANCE), Value::ZERO, Range::all())
            .expect("it cannot be stopped");
        ScoredMove::new(square.into(), value.min(ceiling), false, GLANCE as u32)
    }
}

/// Our own searches give the greatest value only for a wipeout that they have proven.
fn scored(book: &Book, leaf: &Leaf) -> ScoredMove {
    let value = leaf.value.get();
    let is_proven = book.origin() == Origin::Own && value.is_wipeout();
    ScoredMove {
        source: Source::Book,
        ..ScoredMove::new(leaf.square.into(), value, is_proven, leaf.depth.into())
    }
}

/// The best moves after `first`, as far as the book goes.
fn line(book: &Book, mut position: Position, first: Move) -> Vec<Move> {
    let next = |&action: &Move| {
        position.play(action).ok()?;
        Some(book.moves(position).first()?.square.into())
    };
    iter::successors(Some(first), next).collect()
}
