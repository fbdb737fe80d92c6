//! Scores every move of any position: iterative deepening that turns into a proof when time allows.

use std::cmp::Reverse;

use super::{Horizon, Limits, Range, Searcher, Stopped, midgame::Pruning, probcut::Confidence, tuning};
use crate::rules::{
    Move, Position, Sides, Status,
    kernel::{Backend, Portable},
};

/// Up to this depth limit nothing is pruned on a guess, so the scores are the same every time.
const REPRODUCIBLE_DEPTH: i32 = 8;

/// A move and the final disc difference that it leads to, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    pub action: Move,
    /// From -64 to 64.
    pub score: i32,
    /// Whether the score is proven.
    pub exact: bool,
}

/// The deepest result that an analysis finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The score for the player to move.
    pub score: i32,
    /// Whether `score` is proven, and the first move of `ranking` is proven to be a best one.
    pub exact: bool,
    /// Every legal move, best first. A forced pass is the only move; a finished game has none.
    pub ranking: Vec<ScoredMove>,
    /// The expected play, starting with the best move.
    pub line: Vec<Move>,
    /// How many moves ahead the best move was searched.
    pub depth: u32,
    /// How many positions the search visited.
    pub nodes: u64,
}

impl Searcher {
    pub(crate) fn analyze(
        &mut self,
        position: Position,
        max_depth: Option<u32>,
        limits: &Limits,
    ) -> Analysis {
        self.begin(limits);
        let max_depth = max_depth.map_or(64, |depth| depth.clamp(1, 64) as i32);
        let mut analysis = match position.status() {
            Status::Playing => self.analyze_moves(position, max_depth),
            Status::MustPass => {
                let reply = self.analyze_moves(position.passed(), max_depth);
                let pass = ScoredMove { action: Move::Pass, score: -reply.score, exact: reply.exact };
                let line = std::iter::once(Move::Pass).chain(reply.line).collect();
                Analysis { score: pass.score, ranking: vec![pass], line, ..reply }
            }
            Status::GameOver => {
                let score = position.score_for(position.to_move);
                Analysis { score, exact: true, ranking: Vec::new(), line: Vec::new(), depth: 0, nodes: 0 }
            }
        };
        analysis.nodes = self.total_nodes();
        analysis
    }

    fn analyze_moves(&mut self, position: Position, max_depth: i32) -> Analysis {
        let mut analysis = self.first_impression(position);
        // Being stopped is the usual way for this to end, and `analysis` is whole after every step.
        self.deepen(position, max_depth, &mut analysis).ok();
        analysis
    }

    /// One move ahead. It takes microseconds and needs no seat, so there is always an answer.
    pub(super) fn first_impression(&mut self, position: Position) -> Analysis {
        let sides = position.sides();
        let judge = |square| {
            let score = -self.static_score(Portable.play(sides, square));
            ScoredMove { action: Move::Place(square), score, exact: false }
        };
        let mut ranking: Vec<_> = position.legal_moves().iter().map(judge).collect();
        ranking.sort_by_key(|scored| Reverse(scored.score));
        let best = ranking[0];
        Analysis { score: best.score, exact: false, line: vec![best.action], ranking, depth: 1, nodes: 0 }
    }

    fn deepen(&mut self, position: Position, max_depth: i32, analysis: &mut Analysis) -> Result<(), Stopped> {
        let (sides, empties) = (position.sides(), position.sides().empty_count());
        let may_finish = max_depth >= empties;
        let last_depth = if may_finish {
            (empties - tuning::ANALYSIS_HANDOVER).max((empties - tuning::GUESS_SHORT_OF_END) / 2)
        } else {
            self.pruning =
                if max_depth <= REPRODUCIBLE_DEPTH { Pruning::None } else { Pruning::SelectiveWithinDepth };
            max_depth
        };
        for depth in 2..=last_depth {
            self.update_best(position, Horizon::Depth(depth), analysis)?;
            self.update_others(sides, Horizon::Depth(depth), analysis)?;
            if self.pruning == Pruning::None {
                // Which of several equal moves was found first depends on the table; this order does not.
                analysis.ranking.sort_by_key(|scored| (Reverse(scored.score), scored.action.square()));
                analysis.line = self.expected_line(position, analysis.ranking[0].action, depth);
            }
        }
        if !may_finish {
            return Ok(());
        }
        // The best move matters most, so it is proven before any time goes to the others.
        for confidence in Confidence::passes(empties) {
            self.update_best(position, Horizon::End(confidence), analysis)?;
        }
        let line = self.best_line(position, analysis.score, analysis.ranking[0].action.square())?;
        analysis.line = line.turns.iter().map(|turn| turn.action).collect();
        for confidence in Confidence::passes(empties - 1) {
            self.update_others(sides, Horizon::End(confidence), analysis)?;
        }
        Ok(())
    }

    fn update_best(
        &mut self,
        position: Position,
        horizon: Horizon,
        analysis: &mut Analysis,
    ) -> Result<(), Stopped> {
        let best = self.best_move(position.sides(), horizon, analysis.score, Range::ALL)?;
        let best =
            ScoredMove { action: best.square.into(), score: best.score, exact: horizon == Horizon::PROOF };
        analysis.ranking.retain(|other| other.action != best.action);
        // The search has shown that no other move is better, whatever it was thought to be worth.
        analysis.ranking.iter_mut().for_each(|other| other.score = other.score.min(best.score));
        analysis.ranking.insert(0, best);
        let depth = match horizon {
            Horizon::Depth(depth) => depth,
            Horizon::End(_) => position.sides().empty_count(),
        };
        (analysis.score, analysis.exact, analysis.depth) = (best.score, best.exact, depth as u32);
        analysis.line = self.expected_line(position, best.action, depth);
        Ok(())
    }

    fn update_others(
        &mut self,
        sides: Sides,
        horizon: Horizon,
        analysis: &mut Analysis,
    ) -> Result<(), Stopped> {
        let outcome = analysis.ranking[1..].iter_mut().try_for_each(|other| {
            let child = other.action.square().map_or(sides.passed(), |square| Portable.play(sides, square));
            other.score = analysis.score.min(-self.score(child, horizon.after_move(), -other.score)?);
            other.exact = horizon == Horizon::PROOF;
            Ok(())
        });
        analysis.ranking.sort_by_key(|scored| Reverse(scored.score));
        outcome
    }

    /// Follows the tables' hints from `first` for up to `depth` moves.
    fn expected_line(&self, mut position: Position, first: Move, depth: i32) -> Vec<Move> {
        let mut line = Vec::new();
        let mut next = Some(first);
        for _ in 0..depth {
            let Some(Ok(played)) = next.map(|action| position.play_or_pass(action)) else { break };
            line.extend(played.into_iter().map(|turn| turn.action));
            let mover = if position.status() == Status::MustPass { position.passed() } else { position };
            next = self.hint(mover.sides()).map(Move::Place);
        }
        line
    }
}
