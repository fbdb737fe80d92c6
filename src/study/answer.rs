//! What makes a position a puzzle, and the answer to it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shares::Shares;
use crate::{
    rules::{Move, Position, Square, Status},
    search::{Engine, Limits, Stopped},
};

/// With fewer, a guess is right too often.
const FEWEST_MOVES: usize = 3;

/// By the share of tournament players who would find the solution: `easy` from 0.7, `medium` from 0.3, and `hard`
/// below that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the text above has them")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    /// That of a solution which has this `share`.
    pub fn of_share(share: f64) -> Self {
        match share {
            0.7.. => Self::Easy,
            0.3.. => Self::Medium,
            _ => Self::Hard,
        }
    }
}

/// The proven answer to a puzzle. It is the same on every machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The one move that wins.
    pub solution: Square,
    /// By how much.
    pub score: i32,
    /// Best play to the end, from the solution on. Of equal moves, it has the one that most people would choose.
    pub line: Vec<Move>,
    /// How often tournament players would choose the solution.
    pub share: f64,
}

impl Answer {
    /// `None` unless `position` is a puzzle: it has three legal moves or more, and exactly one of them wins.
    ///
    /// # Errors
    /// If `limits` are reached first.
    pub fn to(position: Position, engine: &Engine, limits: &Limits) -> Result<Option<Self>, Stopped> {
        let Some(solution) = only_win(position, engine, limits)? else { return Ok(None) };
        let score = engine.solve(position, limits)?.score;
        Self::around(position, solution, score, engine, limits).map(Some)
    }

    /// The rest of it, where the `solution` and its `score` are proven already.
    pub(super) fn around(
        position: Position,
        solution: Square,
        score: i32,
        engine: &Engine,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let line = likeliest_best_line(position, score, engine, limits)?;
        let share = Shares::new(position, engine).of(solution.into());
        Ok(Self { solution, score, line, share })
    }
}

/// The solution, if `position` is a puzzle.
pub(super) fn only_win(
    position: Position,
    engine: &Engine,
    limits: &Limits,
) -> Result<Option<Square>, Stopped> {
    if position.legal_moves().len() < FEWEST_MOVES {
        return Ok(None);
    }
    let mut solution = None;
    for square in position.legal_moves() {
        let wins = engine.winner(position.after_legal(square.into()), limits)? == Some(position.to_move);
        if wins && solution.replace(square).is_some() {
            return Ok(None);
        }
    }
    Ok(solution)
}

/// The solver's own line would depend on what its tables held.
fn likeliest_best_line(
    mut position: Position,
    mut score: i32,
    engine: &Engine,
    limits: &Limits,
) -> Result<Vec<Move>, Stopped> {
    let mut line = Vec::new();
    while position.status() != Status::GameOver {
        let action = likeliest_best_move(position, score, engine, limits)?;
        line.push(action);
        position = position.after_legal(action);
        score = -score;
    }
    Ok(line)
}

fn likeliest_best_move(
    position: Position,
    score: i32,
    engine: &Engine,
    limits: &Limits,
) -> Result<Move, Stopped> {
    let mut moves = engine.shares(position);
    moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    for (action, _) in moves {
        let next = position.after_legal(action);
        if engine.outcome_with_komi(next, -score, limits)?.winner != Some(next.to_move) {
            return Ok(action);
        }
    }
    unreachable!("some move keeps a proven score")
}
