//! Perfect play: a guess, selective passes that sharpen it and order the moves, then the proof.

use super::{
    Limits, Playout, Stopped,
    tree::{Confidence, Horizon, MAX_SCORE, MAX_VALUE, Pruning, Range, Searcher, tuning},
};
use crate::{
    eval::DISC,
    rules::{
        Color, Move, Position, Sides, Square, Squares, Status,
        kernel::{Backend, Portable},
    },
};

/// A position's proven score and a line that reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The final disc difference for the player to move, the empties going to the winner.
    pub score: i32,
    /// Best play by both sides to the end of the game. Which of several best lines is unspecified.
    pub line: Playout,
    /// How many positions the search visited.
    pub nodes: u64,
}

/// Who wins a position with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    /// A move that keeps this outcome, though perhaps not the best score. A finished game has none.
    pub best_move: Option<Move>,
    /// How many positions the search visited.
    pub nodes: u64,
}

/// With this many empties, a proof takes a fraction of a millisecond.
pub const SMALL_ENDGAME: i32 = 12;

/// The empties from which a proof costs about as much as a game's estimates at `depth`.
pub fn proof_for(depth: i32) -> i32 {
    10 + depth.min(20) * 3 / 5
}

impl Searcher {
    pub fn solve(&mut self, position: Position, limits: &Limits) -> Result<Solution, Stopped> {
        self.begin(limits);
        let (score, first) = self.prove_position(position, Range::ALL)?;
        let line = self.best_line(position, score, first)?;
        Ok(Solution { score: score / DISC, line, nodes: self.total_nodes() })
    }

    pub fn outcome(&mut self, position: Position, komi: i32, limits: &Limits) -> Result<Outcome, Stopped> {
        self.begin(limits);
        // Scores are even, so these are the nearest on each side.
        let [least, most] =
            [(komi - 1) & !1, (komi + 2) & !1].map(|score| DISC * score.clamp(-MAX_SCORE, MAX_SCORE));
        let (score, first) = self.prove_position(position, Range { least, most })?;
        let best_move = first
            .map(|square| if position.status() == Status::MustPass { Move::Pass } else { square.into() });
        Ok(Outcome {
            winner: position.to_move.winner_at(score - DISC * komi),
            best_move,
            nodes: self.total_nodes(),
        })
    }

    pub fn solve_if_small(&mut self, position: Position) -> Option<i32> {
        let small = Some(position).filter(|position| position.sides().empty_count() <= SMALL_ENDGAME)?;
        self.stay_standing();
        Some(self.prove_position(small, Range::ALL).ok()?.0 / DISC)
    }

    /// What the table holds of the score of `sides` in discs, from its own entry and from those up to `plies` on.
    pub fn proven_bounds(&self, sides: Sides, plies: u32) -> (i32, i32) {
        let moves = Portable.moves(sides);
        if Portable.is_over(sides) {
            return (sides.final_score(), sides.final_score());
        }
        let entry = self.shared.endgames.get(sides).filter(|entry| entry.confidence == Confidence::Proven);
        let (lower, upper) = entry.map_or((-MAX_SCORE, MAX_SCORE), |entry| (entry.lower, entry.upper));
        let Some(plies) = plies.checked_sub(u32::from(moves != 0)) else { return (lower, upper) };
        let children = Squares(moves)
            .map(|square| Portable.play(sides, square))
            .chain((moves == 0).then(|| sides.passed()));
        let (least, most) = children
            .map(|child| self.proven_bounds(child, plies))
            .fold((-MAX_SCORE, -MAX_SCORE), |(least, most), (lower, upper)| {
                (least.max(-upper), most.max(-lower))
            });
        (lower.max(least), upper.min(most))
    }

    /// The score clamped to `range`, and the first square played on the way to it.
    fn prove_position(&mut self, position: Position, range: Range) -> Result<(i32, Option<Square>), Stopped> {
        let (sides, range, sign) = match position.status() {
            Status::Playing => (position.sides(), range, 1),
            Status::MustPass => (position.sides().passed(), -range, -1),
            Status::GameOver => return Ok((DISC * position.score_for(position.to_move), None)),
        };
        self.pruning = Pruning::BeforeProof;
        let (empties, mut guess) = (sides.empty_count(), self.static_score(sides));
        let guess_depth =
            ((empties - tuning::GUESS_SHORT_OF_END) / 2).min(empties - tuning::FASTEST_FIRST_MAX);
        let guesses = (1..=guess_depth).filter(|depth| depth % 2 == guess_depth % 2).map(Horizon::Depth);
        for horizon in
            guesses.chain(Confidence::passes(empties).map(Horizon::End)).filter(|&next| next < Horizon::PROOF)
        {
            guess = self.best_move(sides, horizon, guess, range)?.score;
        }
        let best = self.best_move(sides, Horizon::PROOF, guess, range)?;
        Ok((sign * best.score, Some(best.square)))
    }

    /// Plays out a position whose `score` is proven; `first` is the first square of the line, if known.
    ///
    /// The tables cannot be trusted to hold the line, so each move is proven to keep the score. They
    /// usually hold that proof, which makes this cheap.
    pub fn best_line(
        &mut self,
        start: Position,
        mut score: i32,
        mut first: Option<Square>,
    ) -> Result<Playout, Stopped> {
        let mut line = Playout { turns: Vec::with_capacity(start.board.empties().len() + 2), end: start };
        loop {
            let (sides, legal) = (line.end.sides(), line.end.legal_moves());
            let action = match legal.iter().next() {
                None => Move::Pass,
                Some(any) => Move::Place(match first.take() {
                    Some(known) => known,
                    None if legal.len() == 1 || score == -MAX_VALUE => any,
                    None => {
                        let hint = self.hint_for(sides, Horizon::PROOF);
                        self.search_window(sides, Horizon::PROOF, (score - DISC, score), hint)?.square
                    }
                }),
            };
            // The only refusal is of a pass when the game is over.
            let Ok(turn) = line.end.play(action) else { return Ok(line) };
            line.turns.push(turn);
            score = -score;
        }
    }
}
