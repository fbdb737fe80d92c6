//! Reasons about what can never be lost again: corners and stable discs.

use super::{
    contrast::{Contrast, MOST_TURNS, Moment, NAMED_TURNS},
    reason::Finding,
    scene::{self, Holding},
};
use crate::rules::{Color, Status};

const LEAST_STABLE_SHIFT: i32 = 4;
/// On a fuller board the stable discs are all but the score, and many that do not look stable are.
const FEWEST_EMPTIES: usize = 6;

pub fn corner(contrast: &Contrast) -> Option<Finding> {
    let last = if contrast.is_played_out() { Moment::End } else { rounds(contrast).last()? };
    let shift = contrast.shift(scene::corners, last);
    if shift < 1 || !contrast.loses_moves() {
        return None;
    }
    let owner = most_affected(contrast, scene::corners, last);
    let corners_at = |moment| contrast.both(scene::corners, owner, moment);
    let settled = rounds(contrast).find(|&moment| corners_at(moment) == corners_at(last)).unwrap_or(last);
    // One that goes at once is the plainer cause.
    let weight = if matches!(settled, Moment::After(..=NAMED_TURNS)) { 4.0 } else { 2.0 };
    Some(contrast.compare(scene::corners, ["corner", "corners"], owner, settled, weight * f64::from(shift)))
}

pub fn stable_discs(contrast: &Contrast) -> Option<Finding> {
    let is_open = |&moment: &Moment| {
        let positions = [contrast.worse.at(moment), contrast.better.at(moment)];
        positions.iter().all(|position| {
            position.board.empties().len() >= FEWEST_EMPTIES && position.status() != Status::GameOver
        })
    };
    let last = rounds(contrast).filter(is_open).last()?;
    let shift = contrast.shift(scene::stable_discs, last);
    if shift < LEAST_STABLE_SHIFT || !contrast.loses_moves() {
        return None;
    }
    let owner = most_affected(contrast, scene::stable_discs, last);
    let noun = ["plainly stable disc", "plainly stable discs"];
    Some(contrast.compare(scene::stable_discs, noun, owner, last, 0.35 * f64::from(shift)))
}

/// The moments at which both players have had as many turns.
fn rounds(contrast: &Contrast) -> impl Iterator<Item = Moment> + use<> {
    contrast.moments(2..=MOST_TURNS).step_by(2)
}

/// The opponent, unless the player loses more than the opponent gains.
fn most_affected(contrast: &Contrast, holding: Holding, moment: Moment) -> Color {
    let gained = contrast.surplus(holding, !contrast.player, moment);
    let lost = -contrast.surplus(holding, contrast.player, moment);
    if lost > gained { contrast.player } else { !contrast.player }
}
