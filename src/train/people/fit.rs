//! Stochastic gradient descent on the log loss of the move played, on one thread so that a seed decides the result.

use std::{array, f32::consts::LOG2_E};

use fastrand::Rng;

use super::lessons::Lesson;
use crate::eval::people::{
    Form,
    familiar::{Entry, Familiar},
    features::{ROWS, move_rows, shared_rows},
    model::{OUTPUT_SCALE, PHASES, ROW_SCALE, UNITS, phase},
};

/// More only learn the games by heart.
const EPOCHS: usize = 2;
/// It falls with the fourth root of a row's squared errors so far, so that common rows settle.
const ROW_RATE: f32 = 0.05;
const OUTPUT_RATE: f32 = 0.0005;
/// The rates fall to nothing over this last part of the training.
const COOLING: f32 = 0.7;
/// Most moves are plainly not the one played. An error below this is learned only now and then, at this size.
const LEAST_ERROR: f32 = 0.03;
const MOST_WEIGHT: f32 = i8::MAX as f32 / ROW_SCALE as f32;
/// With this, no sum can overflow.
const MOST_OUTPUT: f32 = 8.0;

type Units = [f32; UNITS];

pub struct Year {
    /// How long before the last.
    pub ago: u32,
    pub familiar: Vec<Entry>,
    pub lessons: Vec<Lesson>,
}

/// The rows and the output weights, as a file has them.
pub fn fit(years: &[Year], seed: u32) -> Vec<u8> {
    let mut dice = Rng::with_seed(seed.into());
    let mut model = Model::new(&mut dice);
    let mut order: Vec<_> =
        years.iter().flat_map(|year| year.lessons.iter().map(move |it| (year, it))).collect();
    for epoch in 0..EPOCHS {
        dice.shuffle(&mut order);
        let mut surprise = 0.0;
        for (step, &(year, lesson)) in order.iter().enumerate() {
            let done = (epoch * order.len() + step) as f32 / (EPOCHS * order.len()) as f32;
            let pace = ((1.0 - done) / COOLING).min(1.0);
            surprise += f64::from(model.learn(year, lesson, pace, &mut dice));
        }
        eprintln!("epoch {}: log loss {:.4}", epoch + 1, surprise / order.len() as f64);
    }
    model.to_bytes()
}

/// The model in floating point, with its outputs in natural logarithms.
struct Model {
    rows: Vec<Row>,
    outputs: [Units; PHASES],
}

struct Row {
    weights: Units,
    squared_errors: f32,
}

impl Model {
    fn new(dice: &mut Rng) -> Self {
        let row = |_| Row { weights: array::from_fn(|_| (dice.f32() - 0.5) * 0.04), squared_errors: 1.0 };
        let output = array::from_fn(|unit| if unit % 2 == 0 { 0.25 } else { -0.25 });
        Self { rows: (0..ROWS).map(row).collect(), outputs: [output; PHASES] }
    }

    /// Takes one step, and gives the log loss before it.
    fn learn(&mut self, year: &Year, lesson: &Lesson, pace: f32, dice: &mut Rng) -> f32 {
        // One model serves both the shares, which know nothing of the player, and the levels.
        let form = if dice.bool() { lesson.form } else { Form::UNKNOWN };
        let shared_rows = shared_rows(lesson.sides, &lesson.prospects, form, year.ago);
        let move_rows = move_rows(lesson.sides, &lesson.prospects, Familiar(&year.familiar));
        let phase = phase(lesson.sides);
        let output = self.outputs[phase];
        let shared = self.add_rows([0.0; UNITS], &shared_rows);
        let activate = |rows: &[u16]| self.add_rows(shared, rows).map(|sum| sum.max(0.0));
        let active: Vec<Units> = move_rows.iter().map(|rows| activate(rows)).collect();
        let shares = softmax(active.iter().map(|units| dot(units, &output)).collect());

        let mut shared_slope = [0.0; UNITS];
        for (place, (units, rows)) in active.iter().zip(&move_rows).enumerate() {
            let error = shares[place] - f32::from(place == lesson.played);
            if error.abs() < LEAST_ERROR * dice.f32() {
                continue;
            }
            let error = error.abs().max(LEAST_ERROR).copysign(error);
            let slope = array::from_fn(|unit| if units[unit] > 0.0 { error * output[unit] } else { 0.0 });
            self.descend(rows, &slope, error * error, pace);
            add_scaled(&mut self.outputs[phase], -OUTPUT_RATE * pace * error, units);
            add_scaled(&mut shared_slope, 1.0, &slope);
        }
        self.descend(&shared_rows, &shared_slope, dot(&shared_slope, &shared_slope), pace);
        -shares[lesson.played].ln()
    }

    fn add_rows(&self, mut sums: Units, rows: &[u16]) -> Units {
        rows.iter().for_each(|&row| add_scaled(&mut sums, 1.0, &self.rows[usize::from(row)].weights));
        sums
    }

    fn descend(&mut self, rows: &[u16], slope: &Units, squared_error: f32, pace: f32) {
        for &row in rows {
            let row = &mut self.rows[usize::from(row)];
            row.squared_errors += squared_error;
            add_scaled(&mut row.weights, -ROW_RATE * pace / row.squared_errors.sqrt().sqrt(), slope);
            row.weights = row.weights.map(|weight| weight.clamp(-MOST_WEIGHT, MOST_WEIGHT));
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let row_weight = |weight: f32| (weight * ROW_SCALE as f32).round() as i8 as u8;
        let output_weight = |weight: &f32| {
            let bits = weight.clamp(-MOST_OUTPUT, MOST_OUTPUT) * LOG2_E;
            ((bits * OUTPUT_SCALE as f32).round() as i16).to_le_bytes()
        };
        let rows = self.rows.iter().flat_map(|row| row.weights).map(row_weight);
        rows.chain(self.outputs.as_flattened().iter().flat_map(output_weight)).collect()
    }
}

fn add_scaled(sums: &mut Units, scale: f32, terms: &Units) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

fn dot(first: &Units, second: &Units) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - most).exp());
    let total: f32 = logits.iter().sum();
    logits.into_iter().map(|weight| weight / total).collect()
}
