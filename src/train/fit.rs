//! Stochastic gradient descent, one sample at a time, on one thread so that a seed decides the result.

use std::mem;

use super::{
    model::{Active, Model},
    samples::Sample,
};
use crate::{
    eval::network::inputs::{Inputs, STORED_ROWS},
    rules::{
        Kernel,
        kernel::{Backend, enter, with_backend},
    },
};

/// The rate of a row that is hardly ever seen. Common rows learn more slowly, so that they settle.
const ROW_RATE: f32 = 0.025;
/// The rate is halved for a row that is in three of this many positions.
const RARITY: f32 = 1000.0;
const HEAD_RATE: f32 = 0.0005;
/// A larger error counts as this many discs: some tactics are beyond any static judgement.
const MOST_ERROR: f32 = 12.0;
/// How many samples are enough to tell the common rows from the rare.
const CENSUS: usize = 200_000;

/// Goes once through shuffled `samples`, at a share of the usual rates that falls from `pace` to nothing.
pub fn fit(model: &mut Model, samples: &[Sample], pace: f32) {
    with_backend!(Kernel::fastest(), |k| enter!(k, {
        let mut this = &mut Active::default();
        let mut next = &mut Active::default();
        let mut counts = vec![0; STORED_ROWS];
        let census = &samples[..samples.len().min(CENSUS)];
        for sample in census {
            model.look_up(&inputs(k, sample), this);
            this.rows.iter().for_each(|&(row, _)| counts[row as usize] += 1);
        }
        let rate = |&count: &u32| ROW_RATE / (1.0 + RARITY * count as f32 / census.len() as f32).sqrt();
        let rates: Vec<f32> = counts.iter().map(rate).collect();

        // Memory is the bottleneck, so each sample's rows load while the one before it is learned.
        for (index, upcoming) in samples.iter().enumerate() {
            model.look_up(&inputs(k, upcoming), next);
            if let Some(sample) = samples.get(index.wrapping_sub(1)) {
                let prediction = model.predict(this);
                let error = (sample.discs() - prediction.discs).clamp(-MOST_ERROR, MOST_ERROR);
                let pace = pace * (1.0 - index as f32 / samples.len() as f32);
                model.learn(this, &prediction, error * pace, &rates, HEAD_RATE);
            }
            mem::swap(&mut this, &mut next);
        }
    }))
}

#[inline(always)]
fn inputs<K: Backend>(k: K, sample: &Sample) -> Inputs {
    Inputs::new(k, sample.sides(), k.moves(sample.sides()))
}
