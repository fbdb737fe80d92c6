//! Judges every turn of a game: proven as far back from the end as time allows, estimated before that.

use super::{Horizon, Limits, MAX_VALUE, Range, Searcher, Stopped, ordering::Best, root::Root};
use crate::{
    eval::{DISC, to_discs},
    rules::{Color, Game, Move, Position, Sides, Status, Turn},
};

/// The depth of the estimates that every turn gets before any proof is tried.
const FIRST_DEPTH: i32 = 4;
/// The percentage of the time that proofs may use. The rest deepens the estimates.
const PROOF_SHARE: u32 = 75;
/// With more empties than this, a proof succeeds at once or never, so it gets only a glance.
const HOPELESS_EMPTIES: usize = 32;

/// Every turn of a game, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move and pass, in playing order.
    pub turns: Vec<ReviewedTurn>,
}

impl Review {
    /// The discs that `player` lost over the game.
    pub fn loss(&self, player: Color) -> i32 {
        self.turns.iter().filter(|reviewed| reviewed.turn.player == player).map(ReviewedTurn::loss).sum()
    }
}

/// One turn beside the best that its player could have done. Scores are for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// What was played.
    pub turn: Turn,
    /// The final disc difference that it leads to.
    pub score: i32,
    /// The move that was played, if none is better.
    pub best_move: Move,
    /// Never less than `score`.
    pub best_score: i32,
    /// Whether both scores are proven.
    pub exact: bool,
    before: Position,
    after: Position,
}

impl ReviewedTurn {
    /// How many discs worse than the best move it was.
    pub fn loss(&self) -> i32 {
        self.best_score - self.score
    }

    /// Records the value of the move played, and a rival, which counts only if it is better in whole discs.
    fn judge(&mut self, value: i32, rival: Move, rival_value: i32) {
        let (score, rival_score) = (to_discs(value), to_discs(rival_value));
        let is_better = rival_score > score && rival != self.turn.action;
        (self.best_move, self.best_score) =
            if is_better { (rival, rival_score) } else { (self.turn.action, score) };
        self.score = score;
    }
}

impl Searcher {
    pub(super) fn review(&mut self, game: &Game, limits: &Limits) -> Review {
        self.begin(limits);
        let steps = game.positions().zip(game.turns()).zip(game.positions().skip(1));
        let mut review: Vec<_> =
            steps.map(|((before, &turn), after)| self.glance_at(before, turn, after)).collect();

        // Each stage ends by finishing or by being stopped, and leaves every turn whole either way.
        self.estimate_turns(&mut review, FIRST_DEPTH).ok();
        self.prove_turns(&mut review, &limits.share(PROOF_SHARE)).ok();
        self.limit_to(limits.clone());
        let unproven = review.iter().take_while(|reviewed| !reviewed.exact).count();
        (FIRST_DEPTH + 1..=60).try_for_each(|depth| self.estimate_turns(&mut review[..unproven], depth)).ok();
        Review { turns: review }
    }

    /// Judges a turn one move ahead, which needs no seat.
    fn glance_at(&mut self, before: Position, turn: Turn, after: Position) -> ReviewedTurn {
        let value = -self.static_score(after.sides());
        let score = to_discs(value);
        let mut reviewed = ReviewedTurn {
            turn,
            score,
            best_move: turn.action,
            best_score: score,
            exact: false,
            before,
            after,
        };
        if before.status() == Status::Playing {
            let best = &Root::new(before, |sides| self.static_score(sides)).candidates[0];
            reviewed.judge(value, best.square.into(), best.value);
        }
        reviewed
    }

    /// The move played and the best move are scored to the same horizon, so their difference is fair.
    fn estimate_turns(&mut self, review: &mut [ReviewedTurn], depth: i32) -> Result<(), Stopped> {
        review.iter_mut().rev().try_for_each(|reviewed| {
            let horizon = Horizon::Depth(depth.min(reviewed.before.sides().empty_count()));
            let score = -self.score(
                reviewed.after.sides(),
                horizon.after_move(),
                -DISC * reviewed.score,
                Range::ALL,
            )?;
            self.find_better(reviewed, score, |searcher, sides, range| {
                searcher.best_move(sides, horizon, score, range)
            })
        })
    }

    /// Works backwards: each turn's best score is the score of the move before, and fills the tables for it.
    fn prove_turns(&mut self, review: &mut [ReviewedTurn], limits: &Limits) -> Result<(), Stopped> {
        let mut score_after = None;
        for reviewed in review.iter_mut().rev() {
            let is_hopeless = reviewed.before.board.empties().len() > HOPELESS_EMPTIES;
            let limits = if is_hopeless { limits.share(2) } else { limits.clone() };
            self.limit_to(limits.clone());
            let score = -match score_after {
                Some(known) => known,
                None => self.prove_position(reviewed.after, Range::ALL, &limits)?.0,
            };
            self.find_better(reviewed, score, Self::prove)?;
            reviewed.exact = true;
            score_after = Some(DISC * reviewed.best_score);
        }
        Ok(())
    }

    /// Judges a turn whose `score` is known, calling `search` only if a better move could exist.
    fn find_better(
        &mut self,
        reviewed: &mut ReviewedTurn,
        score: i32,
        search: impl FnOnce(&mut Self, Sides, Range) -> Result<Best, Stopped>,
    ) -> Result<(), Stopped> {
        if score == MAX_VALUE || reviewed.before.legal_moves().len() < 2 {
            reviewed.judge(score, reviewed.turn.action, score);
        } else {
            let best = search(self, reviewed.before.sides(), Range { least: score, most: MAX_VALUE })?;
            reviewed.judge(score, best.square.into(), best.score);
        }
        Ok(())
    }
}
