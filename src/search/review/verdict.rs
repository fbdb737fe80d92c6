//! What a review gives.

use super::{Judgement, winning_chances};
use crate::{
    rules::{Color, Move, Position, SquareSet, Turn},
    search::Source,
};

/// A game is as good as decided when the chances are this close to 0 or 1.
const DECIDED: f64 = 0.05;
/// A fall in the chances of this much leaves a move 1/e of its marks.
const TELLING_FALL: f64 = 0.125;

/// Every turn of a game, judged.
///
/// It tells one story: each turn's score is minus the next turn's best score. So the losses add up to the
/// result, and no estimate contradicts a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move and pass, in playing order.
    pub turns: Vec<ReviewedTurn>,
    /// Whether more time would have changed nothing.
    pub is_finished: bool,
}

impl Review {
    /// The turns of one player.
    pub fn turns_of(&self, player: Color) -> impl Iterator<Item = &ReviewedTurn> {
        self.turns.iter().filter(move |reviewed| reviewed.turn.player == player)
    }

    /// The discs that `player` lost over the game.
    pub fn loss(&self, player: Color) -> i32 {
        self.turns_of(player).map(ReviewedTurn::loss).sum()
    }

    /// From 0 to 100: the mean of the [marks](ReviewedTurn::marks) of `player`. With none, it is 100.
    pub fn accuracy(&self, player: Color) -> f64 {
        let marks: Vec<_> = self.turns_of(player).filter_map(ReviewedTurn::marks).collect();
        if marks.is_empty() { 100.0 } else { marks.iter().sum::<f64>() / marks.len() as f64 }
    }

    /// Whether every turn is proven.
    pub fn is_exact(&self) -> bool {
        self.turns.iter().all(|reviewed| reviewed.exact)
    }
}

/// One turn beside the best that its player could have done. Scores are for that player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// Where it was played.
    pub before: Position,
    /// What was played.
    pub turn: Turn,
    /// The final disc difference that it leads to.
    pub score: i32,
    /// The move that was played, if none is better.
    pub best_move: Move,
    /// Never less than `score`.
    pub best_score: i32,
    /// Those of all the moves that lose nothing.
    pub best_squares: SquareSet,
    /// The expected play, starting with `best_move`.
    pub line: Vec<Move>,
    /// The expected play after the move that was played, starting with the reply.
    pub refutation: Vec<Move>,
    /// How many moves ahead the other moves were searched.
    pub depth: u32,
    /// Whether both scores are proven.
    pub exact: bool,
    /// Where the values of the other moves come from.
    pub source: Source,
}

impl ReviewedTurn {
    /// How many discs worse than the best move it was.
    pub fn loss(&self) -> i32 {
        self.best_score - self.score
    }

    /// Ten discs lost in a game that stays won are no blunder, and two may be.
    pub fn judgement(&self) -> Judgement {
        let [best, played] = self.chances();
        if self.loss() == 0 { Judgement::Best } else { Judgement::of_fall(best - played) }
    }

    /// From 0 to 100, if the player had a choice that could matter.
    pub fn marks(&self) -> Option<f64> {
        let [best, played] = self.chances();
        let matters = self.before.legal_moves().len() > 1 && best > DECIDED && played < 1.0 - DECIDED;
        matters.then(|| 100.0 * ((played - best) / TELLING_FALL).exp())
    }

    fn chances(&self) -> [f64; 2] {
        [self.best_score, self.score].map(|score| winning_chances(score, self.before.board.empties().len()))
    }
}
