//! Tries every kind of reason, and puts those that fit in order.
//!
//! A kind earns its place, and gets its thresholds, by the swap test of `cargo bench --bench reasons`.

use std::iter;

use super::{
    contrast::Contrast,
    endings, holdings, mobility,
    reason::{Finding, Reason, ReasonCode},
};
use crate::{
    rules::{Move, Position},
    search::ReviewedTurn,
};

/// A smaller loss is within the error of an estimate.
const LEAST_LOSS: i32 = 2;

/// Why the move of a turn is worse than the best one, the weightiest first. One that loses under 2 discs has no
/// reason, and nor has one for which no kind fits.
///
/// ```
/// use othello::{Game, search::{Engine, EngineOptions, Limits}, study::reasons_for};
///
/// let game: Game = "d3c5f6f5e6e3b5f4g3f3".parse()?;
/// let review = Engine::new(EngineOptions::default())?.review_to_depth(&game, 8, &Limits::default());
/// assert!(reasons_for(&review.turns[9])[0].text.starts_with("After f3, Black can take every disc"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reasons_for(turn: &ReviewedTurn) -> Vec<Reason> {
    if turn.loss() < LEAST_LOSS {
        return Vec::new();
    }
    let played = Vec::from_iter(iter::once(turn.turn.action).chain(turn.refutation.iter().copied()));
    let mut reasons = reasons_between(turn.before, &played, &turn.line);
    // An estimated line may stray into a wipeout that is not forced.
    let is_forced = turn.score == -64 || turn.best_score == 64;
    reasons.retain(|reason| reason.code != ReasonCode::Wipeout || is_forced);
    reasons
}

/// The ways in which the line `worse` is worse than `better` for the player to move, the weightiest first. It takes
/// both for best play after their first moves, and only counts what happens in them.
pub fn reasons_between(position: Position, worse: &[Move], better: &[Move]) -> Vec<Reason> {
    let Some(contrast) = Contrast::new(position, worse, better) else { return Vec::new() };
    let fitting = ReasonCode::ALL.iter().filter_map(|&code| Some((code, find(code, &contrast)?)));
    let mut findings = Vec::from_iter(fitting);
    findings.sort_by(|(_, one), (_, other)| other.weight.total_cmp(&one.weight));
    let as_reason = |(code, Finding { text, squares, moment, .. })| Reason {
        code,
        text,
        squares,
        turns: contrast.worse.turns_to(moment),
    };
    findings.into_iter().map(as_reason).collect()
}

fn find(code: ReasonCode, contrast: &Contrast) -> Option<Finding> {
    match code {
        ReasonCode::Wipeout => endings::wipeout(contrast),
        ReasonCode::Mobility => mobility::mobility(contrast),
        ReasonCode::Frontier => mobility::frontier(contrast),
        ReasonCode::Corner => holdings::corner(contrast),
        ReasonCode::StableDiscs => holdings::stable_discs(contrast),
        ReasonCode::Edge => endings::edge(contrast),
        ReasonCode::SafeMoves => mobility::safe_moves(contrast),
        ReasonCode::ForcedPass => mobility::forced_pass(contrast),
        ReasonCode::Parity => endings::parity(contrast),
    }
}
