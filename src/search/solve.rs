//! Perfect play: a guess, selective passes that sharpen it and order the moves, then the proof.

use super::{
    Horizon, Limits, MAX_SCORE, MAX_VALUE, Playout, Range, Searcher, Stopped, horizon::Confidence, tuning,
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

/// A proof that has not finished after this percentage of the time is given up.
const PROOF_SHARE: u32 = 92;
/// The rest proves what it can: that the score is within so many discs of the guess, which is ever harder.
const MARGINS: [i32; 6] = [48, 36, 26, 18, 10, 4];

impl Searcher {
    pub(super) fn solve(&mut self, position: Position, limits: &Limits) -> Result<Solution, Stopped> {
        self.begin(limits);
        let (score, first) = self.prove_position(position, Range::ALL, limits)?;
        let line = self.best_line(position, score, first)?;
        Ok(Solution { score: score / DISC, line, nodes: self.total_nodes() })
    }

    pub(super) fn outcome(&mut self, position: Position, limits: &Limits) -> Result<Outcome, Stopped> {
        self.begin(limits);
        let (score, first) =
            self.prove_position(position, Range { least: -2 * DISC, most: 2 * DISC }, limits)?;
        let best_move = first
            .map(|square| if position.status() == Status::MustPass { Move::Pass } else { square.into() });
        Ok(Outcome { winner: position.to_move.winner_at(score), best_move, nodes: self.total_nodes() })
    }

    /// What the table holds of the score of `sides` in discs, from its own entry and from those up to `plies` on.
    pub(super) fn proven_bounds(&self, sides: Sides, plies: u32) -> (i32, i32) {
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

    /// The score within a symmetric `range`, and the first square played on the way to it.
    fn prove_position(
        &mut self,
        position: Position,
        range: Range,
        limits: &Limits,
    ) -> Result<(i32, Option<Square>), Stopped> {
        let (sides, sign) = match position.status() {
            Status::Playing => (position.sides(), 1),
            Status::MustPass => (position.sides().passed(), -1),
            Status::GameOver => return Ok((DISC * position.score_for(position.to_move), None)),
        };
        let mut guess = self.static_score(sides);
        self.limit_to(limits.share(PROOF_SHARE));
        let proof = self
            .sharpen(sides, &mut guess, range)
            .and_then(|()| self.best_move(sides, Horizon::PROOF, guess, range));
        self.limit_to(limits.clone());
        let best = proof.or_else(|_| {
            self.close_in(sides, guess)?;
            self.best_move(sides, Horizon::PROOF, guess, range)
        })?;
        Ok((sign * best.score, Some(best.square)))
    }

    /// Every search that comes before the proof.
    fn sharpen(&mut self, sides: Sides, guess: &mut i32, range: Range) -> Result<(), Stopped> {
        let empties = sides.empty_count();
        let guess_depth = (empties - tuning::GUESS_SHORT_OF_END) / 2;
        let guesses = (1..=guess_depth).filter(|depth| depth % 2 == guess_depth % 2).map(Horizon::Depth);
        for horizon in
            guesses.chain(Confidence::passes(empties).map(Horizon::End)).filter(|&next| next < Horizon::PROOF)
        {
            *guess = self.best_move(sides, horizon, *guess, range)?.score;
        }
        Ok(())
    }

    /// Leaves bounds around `guess` in the table.
    fn close_in(&mut self, sides: Sides, guess: i32) -> Result<(), Stopped> {
        // It is easier to show that the player who is ahead keeps some of the lead.
        let ahead = if guess < 0 { -DISC } else { DISC };
        let bounds = MARGINS.into_iter().flat_map(|margin| [guess - margin * ahead, guess + margin * ahead]);
        for bound in bounds.filter(|bound| bound.abs() < MAX_VALUE) {
            self.search_window(sides, Horizon::PROOF, (bound, bound + 1), self.hint(sides))?;
        }
        Ok(())
    }

    /// Plays out a position whose `score` is proven; `first` is the first square of the line, if known.
    ///
    /// The tables cannot be trusted to hold the line, so each move is proven to keep the score. They
    /// usually hold that proof, which makes this cheap.
    pub(super) fn best_line(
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
                        self.search_window(sides, Horizon::PROOF, (score - DISC, score), self.hint(sides))?
                            .square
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
