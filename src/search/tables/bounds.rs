//! What stored entries prove of a score, with no further search.

use super::Entry;
use crate::{
    rules::{
        Sides, Squares,
        kernel::{Backend, Portable},
    },
    search::vocabulary::{Confidence, MAX_SCORE, Range},
};

/// From the entry of `sides` itself, and from those up to `plies` on.
pub fn proven_bounds(
    sides: Sides,
    plies: u32,
    entry_of: &impl Fn(Sides) -> Option<Entry<i32>>,
) -> Range<i32> {
    if Portable.is_over(sides) {
        return Range::only(sides.final_score());
    }
    let moves = Portable.moves(sides);
    if moves == 0 {
        return -proven_bounds(sides.passed(), plies, entry_of);
    }
    let proof = entry_of(sides).filter(|entry| entry.confidence == Confidence::Proven);
    let own = proof.map_or(Range::all(), |entry| entry.bounds);
    if plies == 0 {
        return own;
    }
    let of_moves =
        Squares(moves).map(|square| -proven_bounds(Portable.play(sides, square), plies - 1, entry_of));
    own.intersection(of_moves.fold(Range::only(-MAX_SCORE), Range::better_of))
}
