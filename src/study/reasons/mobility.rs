//! Reasons about having moves: how many, how safe, and the frontier that they come from.

use std::cmp::Reverse;

use super::{
    contrast::{Contrast, Line, MOST_TURNS, Moment, NAMED_TURNS},
    reason::Finding,
    scene,
    sentence::{MOVES, counted, name},
};
use crate::rules::{Color, Status};

/// A sentence quotes no smaller gap.
const LEAST_GAP: i32 = 2;
/// One of this size is plain enough, so the first is quoted and not the widest.
const PLAIN_GAP: i32 = 3;
/// The frontier must be worse by this many discs at each turn, on average.
const LEAST_FRONTIER_SHIFT: f64 = 2.4;
/// Running out of safe moves is looked for this far.
const SAFE_TURNS: usize = 6;
/// It often comes of a good sacrifice, unless so many moves are lost as well.
const LEAST_SHIFT_WHEN_UNSAFE: i32 = 5;

pub fn mobility(contrast: &Contrast) -> Option<Finding> {
    let shift = contrast.lasting_shift(scene::moves);
    let half_the_turns = contrast.turns() as i32 / 2;
    // Late in a game, a few moves more often count for nothing.
    let least_shift = if contrast.is_endgame() { 3 + half_the_turns } else { 1 + half_the_turns.max(4) };
    if shift < least_shift {
        return None;
    }
    let moment = most_telling(contrast, |moment| contrast.shift(scene::moves, moment))?;
    let owner = contrast.worse.at(moment).to_move;
    Some(contrast.compare(scene::moves, MOVES, owner, moment, 0.35 * f64::from(shift)))
}

/// In an endgame it fits the good move too often.
pub fn frontier(contrast: &Contrast) -> Option<Finding> {
    let growth = f64::from(-contrast.lasting_shift(scene::frontier));
    if contrast.is_endgame() || growth < LEAST_FRONTIER_SHIFT * contrast.turns().max(NAMED_TURNS) as f64 {
        return None;
    }
    let moment = most_telling(contrast, |moment| contrast.surplus(scene::frontier, contrast.player, moment))?;
    let noun = ["disc beside empty squares", "discs beside empty squares"];
    Some(contrast.compare(scene::frontier, noun, contrast.player, moment, 0.15 * growth))
}

pub fn safe_moves(contrast: &Contrast) -> Option<Finding> {
    let mut own_turns = contrast.moments(2..=SAFE_TURNS).step_by(2);
    let has_safe_move = |line: &Line, moment| !scene::safe_moves(line.at(moment)).is_empty();
    let is_squeezed =
        contrast.loses_moves() && contrast.lasting_shift(scene::moves) >= LEAST_SHIFT_WHEN_UNSAFE;
    if !is_squeezed || !own_turns.clone().all(|moment| has_safe_move(&contrast.better, moment)) {
        return None;
    }
    let moment = own_turns.find(|&moment| {
        contrast.worse.at(moment).status() == Status::Playing && !has_safe_move(&contrast.worse, moment)
    })?;
    let unsafe_moves = contrast.worse.at(moment).legal_moves();
    let player = name(contrast.player);
    let opponent = name(!contrast.player);
    let in_worse = match unsafe_moves.len() {
        1 => format!("{player}'s only move lets {opponent} take a corner"),
        count => format!("each of {player}'s {count} moves lets {opponent} take a corner"),
    };
    let safe = scene::safe_moves(contrast.better.at(moment)).len();
    let in_better = format!("{player} has {}", counted(safe, ["safe move", "safe moves"]));
    Some(Finding {
        text: contrast.sentence(moment, &in_worse, &in_better),
        squares: unsafe_moves,
        moment,
        weight: 3.0,
    })
}

pub fn forced_pass(contrast: &Contrast) -> Option<Finding> {
    let moments = contrast.moments(1..=MOST_TURNS);
    let must_pass = |line: &Line, moment, player: Color| {
        let position = line.at(moment);
        position.to_move == player && position.status() == Status::MustPass
    };
    let passes =
        |line, player| moments.clone().filter(|&moment| must_pass(line, moment, player)).count() as i32;
    let extra_passes = |player| passes(&contrast.worse, player) - passes(&contrast.better, player);
    if extra_passes(contrast.player) <= extra_passes(!contrast.player) || !contrast.loses_moves() {
        return None;
    }

    moments.clone().find_map(|moment| {
        let mover = contrast.worse.at(moment).to_move;
        let (stuck, free) = if mover == contrast.player {
            (&contrast.worse, &contrast.better)
        } else {
            (&contrast.better, &contrast.worse)
        };
        let squares = free.at(moment).legal_moves();
        if !must_pass(stuck, moment, mover) || passes(free, mover) > 0 || squares.is_empty() {
            return None;
        }
        let passing = format!("{} must pass", name(mover));
        let moves = counted(squares.len(), MOVES);
        let text = if mover == contrast.player {
            contrast.sentence(moment, &passing, &format!("{} has {moves}", name(mover)))
        } else {
            contrast.sentence(moment, &format!("{} still has {moves}", name(mover)), &passing)
        };
        Some(Finding { text, squares, moment, weight: 3.0 })
    })
}

/// Of the moments whose moves a sentence names.
fn most_telling(contrast: &Contrast, gap: impl Fn(Moment) -> i32) -> Option<Moment> {
    let goes_on = |&moment: &Moment| {
        [&contrast.worse, &contrast.better].iter().all(|line| line.at(moment).status() != Status::GameOver)
    };
    let moments = contrast.moments(1..=NAMED_TURNS).filter(goes_on);
    moments
        .filter(|&moment| gap(moment) >= LEAST_GAP)
        .min_by_key(|&moment| Reverse(gap(moment).min(PLAIN_GAP)))
}
