//! From what is known at each fork to the turns of a review.

use super::{ReviewedTurn, fork::Fork};
use crate::rules::{Game, Move, SquareSet};

/// Carries the scores and the lines back from the end.
pub fn story(forks: &[Fork], game: &Game) -> Vec<ReviewedTurn> {
    let mut turns = Vec::new();
    let mut next = None;
    let mut refutation = Vec::new();
    let mut exact = true;
    for fork in forks.iter().rev() {
        let best_score = fork.score(next);
        let score = next.map(|next: i32| -next);
        let line = match fork.others.first().filter(|_| Some(best_score) > score) {
            Some(better) => better.line.clone(),
            None => fork.played.iter().map(|turn| turn.action).chain(refutation.iter().copied()).collect(),
        };
        exact &= fork.is_proven();
        if let Some((turn, score)) = fork.played.zip(score) {
            let depth = if exact { fork.empties() } else { fork.horizon.depth(fork.empties()) } as u32;
            turns.push(ReviewedTurn {
                before: fork.position,
                turn,
                score,
                best_move: line[0],
                best_score,
                best_squares: best_squares(fork, turn.action, line[0], best_score),
                line: line.clone(),
                refutation,
                depth,
                exact,
                source: fork.source,
            });
        }
        refutation = line;
        next = Some(best_score);
    }
    turns.reverse();
    turns.truncate(game.turns().len());
    turns
}

/// The move that was played is among them only if it is the best, whatever a book says.
fn best_squares(fork: &Fork, played: Move, best_move: Move, best_score: i32) -> SquareSet {
    let with_images = |squares: SquareSet| {
        fork.position.symmetries().fold(squares, |all, symmetry| all | symmetry.apply(squares))
    };
    let images_of = |action: Move| with_images(action.square().into_iter().collect());
    (with_images(fork.others_that_reach(best_score)) - images_of(played)) | images_of(best_move)
}
