//! Tunes the search's constants together, by simultaneous perturbation (Spall's SPSA).
//!
//! Each pair of games is between two engines whose constants all differ, each up or down at random. Every constant
//! then moves a little towards the side that won more discs. One pair says almost nothing, but it says it of them all.

use std::{num::NonZeroUsize, sync::Mutex, time::Duration};

use fastrand::Rng;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::{
    eval::Evaluator,
    rules::{Color, Position},
    search::{Engine, EngineOptions, Limits, tuning::Tuning},
};

/// The steps that a constant moves for each disc, at the start of a run of [`USUAL_PAIRS`]. It falls to nothing.
const RATE: f64 = 0.006;
pub const USUAL_PAIRS: u32 = 4000;
/// A greater win says no more about the constants.
const MOST_DISCS: i32 = 16;
const OPENING_MOVES: usize = 8;

/// Returns the constants as they end up.
pub fn tune(seed: u32, pairs: u32, time_a_move: Duration) -> anyhow::Result<Tuning> {
    // How many steps each constant has gone.
    let offsets = Mutex::new(vec![0.0; { Tuning::TUNED }.knobs().len()]);
    let so_far = || offsets.lock().expect("no thread panics with it");
    let progress = ProgressBar::new(pairs.into());
    (0..pairs).par_bridge().try_for_each(|pair| {
        let mut dice = Rng::with_seed(u64::from(seed) << 32 | u64::from(pair)).fork();
        let centre = so_far().clone();
        let signs: Vec<_> = centre.iter().map(|_| if dice.bool() { 1.0 } else { -1.0 }).collect();
        let side =
            |towards: f64| shifted(centre.iter().zip(&signs).map(|(offset, sign)| offset + towards * sign));
        let discs = play_pair([side(1.0), side(-1.0)], dice.u64(..), time_a_move)?;

        let rate = RATE * (f64::from(USUAL_PAIRS) / f64::from(pairs)).sqrt() * f64::from(pairs - pair)
            / f64::from(pairs);
        so_far().iter_mut().zip(signs).for_each(|(offset, sign)| *offset += rate * discs * sign);
        progress.inc(1);
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    Ok(shifted(so_far().iter().copied()))
}

fn shifted(offsets: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::TUNED;
    for (knob, offset) in tuning.knobs().into_iter().zip(offsets) {
        let change = (offset * f64::from(knob.step)).round() as i32;
        knob.setting.set((knob.setting.get() + change).max(0));
    }
    tuning
}

/// The discs a game that the first wins.
fn play_pair(tunings: [Tuning; 2], seed: u64, time_a_move: Duration) -> anyhow::Result<f64> {
    let options =
        EngineOptions { threads: NonZeroUsize::MIN, table_bytes: 4 << 20, ..EngineOptions::default() };
    let engine = |tuning| anyhow::Ok(Engine::with_parts(options, Evaluator::embedded()?, tuning)?);
    let (opening, _) = engine(Tuning::TUNED)?.level_opening(seed, OPENING_MOVES);
    let mut discs = 0;
    for first in [Color::Black, Color::White] {
        let engines = [engine(tunings[0])?, engine(tunings[1])?];
        engines.iter().for_each(Engine::warm_up);
        discs += play(&engines, first, opening.position(), time_a_move)?.clamp(-MOST_DISCS, MOST_DISCS);
    }
    Ok(f64::from(discs) / 2.0)
}

/// The score for the first engine, which has the colour `first`. The game ends as soon as that is proven.
fn play(
    engines: &[Engine; 2],
    first: Color,
    mut position: Position,
    time_a_move: Duration,
) -> anyhow::Result<i32> {
    loop {
        let is_second = position.to_move != first;
        match engines[usize::from(is_second)].best_move(position, &Limits::within(time_a_move)) {
            None => return Ok(position.score_for(first)),
            Some(best) if best.exact => return Ok(if is_second { -best.score } else { best.score }),
            Some(best) => position.play(best.action)?,
        };
    }
}
