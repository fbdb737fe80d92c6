//! Perfect play: a guess, selective passes that sharpen it and order the moves, then the proof.

use super::{
    Limits, Notebook, Playout, Stopped,
    notebook::{Answer, Goal, Stage},
    tree::Searcher,
    tuning,
    vocabulary::{Best, Confidence, Horizon, Pruning, Range},
};
use crate::{
    eval::Value,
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

/// Shallow searches for a guess, and then the selective passes that sharpen it.
fn horizons_before_proof(empties: i32) -> impl Iterator<Item = Horizon> {
    let guess_depth = ((empties - tuning::GUESS_SHORT_OF_END) / 2).min(empties - tuning::FASTEST_FIRST_MAX);
    let guesses = (1..=guess_depth).filter(move |depth| depth % 2 == guess_depth % 2);
    let passes = Confidence::passes(empties).filter(|&pass| pass < Confidence::Proven);
    guesses.map(Horizon::Depth).chain(passes.map(Horizon::End))
}

impl Searcher {
    pub fn solve(
        &mut self,
        position: Position,
        limits: &Limits,
        notebook: Option<&Notebook>,
    ) -> Result<Solution, Stopped> {
        self.begin(limits);
        let goal = Goal::score(position.sides());
        if let Some(Answer { score, squares }) = self.consult(notebook, position, goal) {
            let line = Playout::along(position, &squares).expect("a best line is legal");
            return Ok(Solution { score, line, nodes: 0 });
        }
        let (score, first) = self.prove_position(position, goal.range)?;
        let line = self.best_line(position, score, first, Horizon::PROOF)?;
        if let Some(notebook) = notebook {
            notebook.finish(goal, Answer { score, squares: line.squares() });
        }
        Ok(Solution { score, line, nodes: self.total_nodes() })
    }

    pub fn outcome(
        &mut self,
        position: Position,
        komi: i32,
        limits: &Limits,
        notebook: Option<&Notebook>,
    ) -> Result<Outcome, Stopped> {
        self.begin(limits);
        let goal = Goal::outcome(position.sides(), komi);
        let (score, first) = match self.consult(notebook, position, goal) {
            Some(answer) => (answer.score, answer.squares.first().copied()),
            None => self.prove_position(position, goal.range)?,
        };
        if let Some(notebook) = notebook {
            notebook.finish(goal, Answer { score, squares: Vec::from_iter(first) });
        }
        let must_pass = position.status() == Status::MustPass;
        let best_move = first.map(|square| if must_pass { Move::Pass } else { square.into() });
        Ok(Outcome { winner: position.to_move.winner_at(score - komi), best_move, nodes: self.total_nodes() })
    }

    pub fn solve_if_small(&mut self, position: Position) -> Option<i32> {
        if position.sides().empty_count() > SMALL_ENDGAME {
            return None;
        }
        self.stay_standing();
        let (score, _) = self.prove_position(position, Range::all()).ok()?;
        Some(score)
    }

    /// The answer, if the `notebook` has it. Otherwise the search that follows keeps its notes there.
    fn consult(&mut self, notebook: Option<&Notebook>, position: Position, goal: Goal) -> Option<Answer> {
        let notebook = notebook?;
        let answer = notebook.answer(goal);
        if answer.is_none() {
            self.page = Some(notebook.begin(position, goal));
        }
        answer
    }

    /// The score clamped to `range`, and the first square played on the way to it.
    fn prove_position(
        &mut self,
        position: Position,
        range: Range<i32>,
    ) -> Result<(i32, Option<Square>), Stopped> {
        match position.status() {
            Status::Playing => {
                let best = self.prove_best_move(position.sides(), range)?;
                Ok((best.score, Some(best.square)))
            }
            Status::MustPass => {
                let reply = self.prove_best_move(position.sides().passed(), -range)?;
                Ok((-reply.score, Some(reply.square)))
            }
            Status::GameOver => Ok((position.score_for(position.to_move), None)),
        }
    }

    /// For a position that has moves.
    fn prove_best_move(&mut self, sides: Sides, range: Range<i32>) -> Result<Best<i32>, Stopped> {
        self.pruning = Pruning::BeforeProof;
        let range = range.map(Value::from_discs);
        let resumed = self.page.as_ref().and_then(|page| page.stage());
        let mut guess = resumed.map_or_else(|| self.static_score(sides), |stage| stage.best.score);
        let is_still_to_do = |&horizon: &Horizon| resumed.is_none_or(|stage| horizon > stage.horizon);
        for horizon in horizons_before_proof(sides.empty_count()).filter(is_still_to_do) {
            let best = self.best_move(sides, horizon, guess, range)?;
            guess = best.score;
            if let Some(page) = &self.page {
                page.reach(Stage { horizon, best });
            }
        }
        Ok(self.best_move(sides, Horizon::PROOF, guess, range)?.map(Value::floor_to_discs))
    }
}
