//! Perfect play: a guess, selective passes that sharpen it and order the moves, then the proof.

use super::{
    Horizon, Limits, MAX_VALUE, Playout, Range, Searcher, Stopped, horizon::Confidence, ordering::Best,
    tuning,
};
use crate::{
    eval::DISC,
    rules::{Color, Move, Position, Sides, Square, Status},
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

impl Searcher {
    pub(super) fn solve(&mut self, position: Position, limits: &Limits) -> Result<Solution, Stopped> {
        self.begin(limits);
        let (score, first) = self.prove_position(position, Range::ALL)?;
        let line = self.best_line(position, score, first)?;
        Ok(Solution { score: score / DISC, line, nodes: self.total_nodes() })
    }

    pub(super) fn winner(&mut self, position: Position, limits: &Limits) -> Result<Option<Color>, Stopped> {
        self.begin(limits);
        let (score, _) = self.prove_position(position, Range { least: -2 * DISC, most: 2 * DISC })?;
        Ok(position.to_move.winner_at(score))
    }

    /// The score within a symmetric `range`, and the first square played on the way to it.
    pub(super) fn prove_position(
        &mut self,
        position: Position,
        range: Range,
    ) -> Result<(i32, Option<Square>), Stopped> {
        let (sides, sign) = match position.status() {
            Status::Playing => (position.sides(), 1),
            Status::MustPass => (position.sides().passed(), -1),
            Status::GameOver => return Ok((DISC * position.score_for(position.to_move), None)),
        };
        let best = self.prove(sides, range)?;
        Ok((sign * best.score, Some(best.square)))
    }

    /// The best move of a position that has some, and its proven score clamped to `range`.
    pub(super) fn prove(&mut self, sides: Sides, range: Range) -> Result<Best, Stopped> {
        let empties = sides.empty_count();
        let mut best = Best { score: self.static_score(sides), ..Best::NONE };
        let guess_depth = (empties - tuning::GUESS_SHORT_OF_END) / 2;
        let guesses = (1..=guess_depth).filter(|depth| depth % 2 == guess_depth % 2).map(Horizon::Depth);
        for horizon in guesses.chain(Confidence::passes(empties).map(Horizon::End)) {
            best = self.best_move(sides, horizon, best.score, range)?;
        }
        Ok(best)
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
