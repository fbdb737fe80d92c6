//! Ridge least squares by conjugate gradients, one phase at a time.
//!
//! Most configurations are rare in any one phase, so each weight is also pulled towards its value in the
//! neighbouring phases. A configuration and its mirror image share one unknown.

use rayon::prelude::*;

use super::samples::Sample;
use crate::{
    rules::kernel::{Backend, Portable},
    search::eval::{
        DISC, Features, MOBILITY_OFFSET, PHASE_LEN, PHASES, mobility_code,
        patterns::{OFFSETS, PLACEMENTS, SHAPES},
        phase,
    },
};

/// The pulls towards zero and towards each neighbouring phase, as so many samples.
const PULL_TO_ZERO: f32 = 3.0;
const PULL_TO_NEIGHBOUR: f32 = 30.0;
/// How often every phase is refitted against its neighbours' latest weights.
const SWEEPS: usize = 2;
const STEPS_PER_SWEEP: usize = 16;

/// A sample as the unknowns that it sums, and what they should sum to.
struct Equation {
    unknowns: [u32; PLACEMENTS + 1],
    label: f32,
}

/// Returns a weights file that fits `samples`, starting from the file `previous`. A phase with no
/// samples keeps its weights.
pub fn fit(samples: Vec<Sample>, previous: &[u8]) -> Vec<u8> {
    let shared = shared_unknowns();
    let mut by_phase = vec![Vec::new(); PHASES];
    samples.into_iter().for_each(|sample| by_phase[phase(sample.sides.empty_count())].push(sample));
    let mut weights: Vec<Vec<f32>> = previous
        .chunks(PHASE_LEN)
        .map(|block| block.iter().map(|&byte| f32::from(byte as i8)).collect())
        .collect();

    // Even phases, then odd ones: each is fitted while its neighbours hold still.
    for half_sweep in 0..2 * SWEEPS {
        let refit = |phase: usize| {
            if phase % 2 != half_sweep % 2 || by_phase[phase].is_empty() {
                return weights[phase].clone();
            }
            let equations: Vec<_> = by_phase[phase].iter().map(|sample| equation(sample, &shared)).collect();
            let neighbours: Vec<_> =
                [phase.wrapping_sub(1), phase + 1].iter().filter_map(|&p| weights.get(p)).collect();
            let (fitted, error) = solve(&equations, &neighbours, weights[phase].clone());
            if half_sweep / 2 == SWEEPS - 1 {
                eprintln!(
                    "  phase {phase:2}: {:8} positions, training error {error:.2} discs",
                    equations.len()
                );
            }
            fitted
        };
        weights = (0..PHASES).into_par_iter().with_max_len(1).map(refit).collect();
    }
    weights
        .iter()
        .flat_map(|block| shared.iter().map(|&unknown| block[unknown as usize].round() as i8 as u8))
        .collect()
}

fn equation(sample: &Sample, shared: &[u32]) -> Equation {
    let Features(codes) = Features::of(sample.sides);
    let mobility = MOBILITY_OFFSET + mobility_code(sample.sides.empty_count(), Portable.moves(sample.sides));
    let index = |lane: usize| codes.get(lane).map_or(mobility, |&code| OFFSETS[lane / 4] + usize::from(code));
    Equation { unknowns: std::array::from_fn(|lane| shared[index(lane)]), label: sample.label.into() }
}

/// Improves `weights`, and returns them with their root-mean-square error in discs.
fn solve(equations: &[Equation], neighbours: &[&Vec<f32>], mut weights: Vec<f32>) -> (Vec<f32>, f64) {
    let pull = PULL_TO_ZERO + PULL_TO_NEIGHBOUR * neighbours.len() as f32;
    let mut residual = back_project(equations, |equation| equation.label - equation.sum(&weights));
    for (index, residual) in residual.iter_mut().enumerate() {
        let nearby: f32 = neighbours.iter().map(|block| block[index]).sum();
        *residual += PULL_TO_NEIGHBOUR * nearby - pull * weights[index];
    }
    // Dividing by how often an unknown occurs lets rare and common ones converge together.
    let counts = back_project(equations, |_| 1.0);
    let scaled = |residual: &[f32]| -> Vec<f32> {
        residual.iter().zip(&counts).map(|(r, n)| r / (n + pull)).collect()
    };

    let mut direction = scaled(&residual);
    let mut progress = dot(&residual, &direction);
    for _ in 0..STEPS_PER_SWEEP {
        let mut image = back_project(equations, |equation| equation.sum(&direction));
        add_scaled(&mut image, pull, &direction);
        let step = (progress / dot(&direction, &image)) as f32;
        add_scaled(&mut weights, step, &direction);
        add_scaled(&mut residual, -step, &image);

        let mut next = scaled(&residual);
        let next_progress = dot(&residual, &next);
        add_scaled(&mut next, (next_progress / progress) as f32, &direction);
        (direction, progress) = (next, next_progress);
    }
    let squares: f64 = equations.iter().map(|e| f64::from(e.label - e.sum(&weights)).powi(2)).sum();
    (weights, (squares / equations.len() as f64).sqrt() / f64::from(DISC))
}

impl Equation {
    fn sum(&self, weights: &[f32]) -> f32 {
        // Seven running sums, so that the additions do not wait for each other.
        let mut sums = [0.0; 7];
        for group in self.unknowns.as_chunks::<7>().0 {
            sums.iter_mut().zip(group).for_each(|(sum, &unknown)| *sum += weights[unknown as usize]);
        }
        sums.iter().sum()
    }
}

const _: () = assert!((PLACEMENTS + 1).is_multiple_of(7));

/// For each unknown, the total `value` of the equations that it occurs in.
fn back_project(equations: &[Equation], value: impl Fn(&Equation) -> f32) -> Vec<f32> {
    let mut totals = vec![0.0; PHASE_LEN];
    for equation in equations {
        let value = value(equation);
        equation.unknowns.iter().for_each(|&unknown| totals[unknown as usize] += value);
    }
    totals
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

fn add_scaled(target: &mut [f32], factor: f32, other: &[f32]) {
    target.iter_mut().zip(other).for_each(|(target, other)| *target += factor * other);
}

/// For each index of a phase's block, the smaller of itself and its mirror image.
fn shared_unknowns() -> Vec<u32> {
    let mut shared: Vec<u32> = (0..PHASE_LEN as u32).collect();
    for (shape, bounds) in SHAPES.iter().zip(OFFSETS.windows(2)) {
        let mirrors: [fn(u8) -> u8; 2] = [|at| at / 10 * 10 + 9 - at % 10, |at| at % 10 * 10 + at / 10];
        let mirrored_digits: Vec<usize> = mirrors
            .iter()
            .find_map(|mirror| {
                shape.iter().map(|&at| shape.iter().position(|&to| to == mirror(at))).collect()
            })
            .expect("every shape is its own mirror image");
        for code in 0..bounds[1] - bounds[0] {
            let power = |digit: usize| 3_usize.pow(digit as u32);
            let mirrored: usize = mirrored_digits
                .iter()
                .enumerate()
                .map(|(from, &to)| code / power(from) % 3 * power(to))
                .sum();
            shared[bounds[0] + code] = (bounds[0] + code.min(mirrored)) as u32;
        }
    }
    shared
}
