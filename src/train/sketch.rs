//! Fits the sketch to the scores of endgames, by stochastic gradient descent.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::samples::Sample;
use crate::{
    eval::sketch::{CODES, FILE_LEN, SCALE, terms},
    rules::{
        Sides,
        kernel::{Backend, Portable},
    },
};

/// The positions that the solver asks the sketch about, and their neighbours.
const EMPTIES: RangeInclusive<i32> = 9..=13;
const EPOCHS: usize = 2;
const RATE: f32 = 0.01;
/// A weight's rate has halved when it has been seen three times this often.
const PATIENCE: f32 = 100.0;

/// Returns a weights file, from shuffled `samples`.
pub fn fit(samples: &[Sample], dice: &mut Rng) -> Vec<u8> {
    let samples: Vec<_> =
        samples.iter().filter(|sample| EMPTIES.contains(&sample.sides().empty_count())).copied().collect();
    // Each part's weight, and how often it has been seen.
    let mut learned = vec![(0.0_f32, 0.0_f32); 3 * FILE_LEN + CODES];
    let steps = EPOCHS * samples.len();
    for (step, sample) in samples.iter().cycle().take(steps).enumerate() {
        // The shapes stand in four turns, so one mirror teaches them the other symmetries.
        let mut sides = sample.sides();
        if dice.bool() {
            sides = Sides { player: sides.player.swap_bytes(), opponent: sides.opponent.swap_bytes() };
        }
        let parts = terms(Portable, sides, Portable.moves(sides)).map(parts);
        let error = sample.discs() - parts.as_flattened().iter().map(|&part| learned[part].0).sum::<f32>();
        let nudge = error * RATE * (1.0 - step as f32 / steps as f32);
        for &part in parts.as_flattened() {
            let (weight, seen) = &mut learned[part];
            *weight += nudge / (1.0 + *seen / PATIENCE).sqrt();
            *seen += 1.0;
        }
    }
    let discs = |term| parts(term).iter().map(|&part| learned[part].0).sum::<f32>();
    (0..FILE_LEN).map(|term| (discs(term) * SCALE as f32).round() as i8 as u8).collect()
}

/// Most codes are rare, so a weight is learned as a sum of parts that it shares with others: its own, its
/// discs' without the legal moves, and one for each half of its squares.
fn parts(term: usize) -> [usize; 4] {
    let table = term / CODES * CODES;
    let code = term % CODES;
    let discs = code & (0xaaaa | (code & 0xaaaa) >> 1);
    let halves = 2 * FILE_LEN + table;
    [term, FILE_LEN + table + discs, halves + code % 256, halves + 256 + code / 256]
}
