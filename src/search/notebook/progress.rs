//! What an unfinished proof can say.

use std::ops::RangeInclusive;

use super::Page;
use crate::{
    rules::{
        Move, Position, Square, Status,
        kernel::{Backend, Portable},
    },
    search::{
        tables::proven_bounds,
        vocabulary::{Range, nearest_score},
    },
};

/// What is known of a position whose proof has not ended. Scores are for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The position in question.
    pub position: Position,
    /// The move that seems best. It is not proven.
    pub best_move: Move,
    /// The score that the proof expects, within `bounds`. It is not proven. At an end of `sought`, it also stands
    /// for any score beyond.
    pub likely_score: i32,
    /// The scores that the proof tells apart: all for a solve, and for an outcome those next to its komi.
    pub sought: RangeInclusive<i32>,
    /// The score is proven to be within these.
    pub bounds: RangeInclusive<i32>,
    /// How many first moves are proven to be no better than `likely_score`. It falls if that does.
    pub moves_done: usize,
    /// How many there are. After a forced pass, both count the opponent's.
    pub moves: usize,
}

impl Progress {
    pub(super) fn of(position: Position, sought: Range<i32>, page: &Page) -> Option<Self> {
        if position.status() == Status::MustPass {
            let reply = Self::of(position.passed(), -sought, page)?;
            let bounds = -reply.bounds.end()..=-reply.bounds.start();
            return Some(Self {
                position,
                best_move: Move::Pass,
                likely_score: -reply.likely_score,
                sought: sought.least..=sought.most,
                bounds,
                ..reply
            });
        }
        let favourite = page.stage()?.best;
        let sides = position.sides();
        let note_of = |sides| page.get(sides);
        let with_bounds = |square| (square, -proven_bounds(Portable.play(sides, square), 1, &note_of));
        let moves = Vec::from_iter(position.legal_moves().iter().map(with_bounds));

        // The favourite of the last pass keeps its estimate as far as the proof allows. A rival needs a proof.
        let expected = |&(square, bounds): &(Square, Range<i32>)| {
            if square == favourite.square {
                bounds.nearest_to(nearest_score(favourite.score))
            } else {
                bounds.least
            }
        };
        let best = moves.iter().max_by_key(|first| (expected(first), first.0 == favourite.square))?;
        let bounds = proven_bounds(sides, 2, &note_of);
        let likely_score = bounds.nearest_to(expected(best));
        Some(Self {
            position,
            best_move: best.0.into(),
            likely_score,
            sought: sought.least..=sought.most,
            bounds: bounds.least..=bounds.most,
            moves_done: moves.iter().filter(|(_, bounds)| bounds.most <= likely_score).count(),
            moves: moves.len(),
        })
    }
}
