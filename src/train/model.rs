//! The network in floating point: its prediction, one step of gradient descent, and its files.

use anyhow::Context;
use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::{
    eval::network::{
        FILE_LEN, head,
        inputs::{self, Inputs, OFFSETS, SHAPES, STORED_ROWS, Source},
        layer::{CHANNELS, INPUT_SCALE, MOST_ACTIVE, OUTPUT_DISCS, OUTPUT_SCALE, UNITS},
    },
    memory::{Pages, huge_pages, prefetch},
    rules::Symmetry,
};

type Channels = [f32; CHANNELS];
/// By symmetry.
type Units = [Channels; 8];

const ROWS_LEN: usize = STORED_ROWS * UNITS;
const LEN: usize = ROWS_LEN + head::LEN * CHANNELS;
/// The largest weight that a signed byte can hold.
const MOST_WEIGHT: f32 = 127.0 / INPUT_SCALE as f32;
const MOST_BIAS: f32 = 8.0;

/// For a row that is laid by the first symmetry, the part of it that reaches the unit of the second.
static PART: [[u8; 8]; 8] = {
    let mut parts = [[0; 8]; 8];
    let mut pair = 0;
    while pair < 64 {
        let laid = Symmetry::ALL[pair / 8];
        let part = Symmetry::ALL[pair % 8];
        parts[laid.index()][laid.after(part).index()] = part.index() as u8;
        pair += 1;
    }
    parts
};

/// The weights that one position uses.
#[derive(Default)]
pub struct Active {
    pub rows: ArrayVec<(u32, Symmetry), { 8 * SHAPES }>,
    biases: [usize; 3],
    output: usize,
    constant: usize,
}

/// What a prediction leaves for learning from it.
pub struct Prediction {
    pub discs: f32,
    units: Units,
    squares: Channels,
}

pub struct Model {
    /// The rows and then the head, as in a weights file.
    numbers: Pages,
    sources: Vec<Source>,
    /// By row. One that counts twice may be only half as large.
    limits: Vec<f32>,
}

impl Model {
    fn new(numbers: impl Iterator<Item = f32>) -> anyhow::Result<Self> {
        let sources = inputs::sources();
        let mut limits = vec![MOST_WEIGHT; STORED_ROWS];
        sources
            .iter()
            .filter(|source| source.is_double)
            .for_each(|source| limits[source.row as usize] /= 2.0);
        let mut model = Self { numbers: huge_pages(LEN * size_of::<f32>())?, sources, limits };
        bytemuck::cast_slice_mut(&mut model.numbers)
            .iter_mut()
            .zip(numbers)
            .for_each(|(to, from)| *to = from);
        Ok(model)
    }

    /// Every unit starts active, and the channels count for and against the player in turn.
    pub fn random(dice: &mut Rng) -> anyhow::Result<Self> {
        let head = (0..head::LEN * CHANNELS).map(|index| match index / CHANNELS {
            ..head::OUTPUTS => 0.1,
            head::OUTPUTS..head::CONSTANTS => [0.25, -0.25][index % 2],
            _ => 0.0,
        });
        Self::new((0..ROWS_LEN).map(|_| (dice.f32() - 0.5) / 50.0).chain(head))
    }

    pub fn from_checkpoint(bytes: &[u8]) -> anyhow::Result<Self> {
        anyhow::ensure!(bytes.len() == LEN * size_of::<f32>(), "it was made for another network");
        Self::new(bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)))
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        self.numbers().iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    pub fn from_weights(file: &[u8; FILE_LEN]) -> anyhow::Result<Self> {
        let (rows, head) = file.split_at(ROWS_LEN);
        let rows = rows.iter().map(|&byte| i16::from(byte as i8));
        let head = head.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
        Self::new(rows.chain(head).enumerate().map(|(index, stored)| f32::from(stored) / scale(index)))
    }

    /// The file that the engine reads.
    pub fn weights(&self) -> anyhow::Result<Box<[u8; FILE_LEN]>> {
        let mut stored =
            self.numbers().iter().enumerate().map(|(index, number)| (number * scale(index)).round());
        let mut file: Vec<u8> = stored.by_ref().take(ROWS_LEN).map(|weight| weight as i8 as u8).collect();
        file.extend(stored.flat_map(|weight| (weight as i16).to_le_bytes()));
        file.try_into().ok().context("the model and the network differ in size")
    }

    fn numbers(&self) -> &[f32] {
        bytemuck::cast_slice(&self.numbers)
    }

    #[inline(always)]
    fn parts(&self) -> (&[Units], &[Channels]) {
        let (rows, head) = self.numbers().split_at(ROWS_LEN);
        (bytemuck::cast_slice(rows), bytemuck::cast_slice(head))
    }

    /// Finds the weights of `inputs`, and starts loading them.
    #[inline(always)]
    pub fn look_up(&self, inputs: &Inputs, active: &mut Active) {
        let (rows, _) = self.parts();
        active.rows.clear();
        for (offset, codes) in OFFSETS.iter().zip(inputs.codes()) {
            for (turns, &code) in codes.iter().enumerate() {
                let source = self.sources[offset + usize::from(code)];
                let turned = Symmetry::quarter_turns(turns);
                active.rows.push((source.row, turned.after(source.symmetry)));
                active.rows.push((source.row, turned));
                active.rows.truncate(active.rows.len() - usize::from(!source.is_double));
                for cache_line in rows[source.row as usize].as_chunks::<2>().0 {
                    prefetch(cache_line);
                }
            }
        }
        active.biases = head::biases(inputs);
        active.output = head::output(inputs);
        active.constant = head::constant(inputs);
    }

    #[inline(always)]
    pub fn predict(&self, active: &Active) -> Prediction {
        let (rows, head) = self.parts();
        let [first, second, third] = active.biases;
        let mut units = [plus(plus(head[first], head[second]), head[third]); 8];
        for &(row, laid) in &active.rows {
            let row = &rows[row as usize];
            for (unit, part) in units.iter_mut().zip(PART[laid.index()]) {
                *unit = plus(*unit, row[usize::from(part) % 8]);
            }
        }
        let mut squares = [0.0; CHANNELS];
        for unit in &mut units {
            *unit = within(*unit, 0.0, f32::from(MOST_ACTIVE) / INPUT_SCALE as f32);
            squares = plus(squares, times(*unit, *unit));
        }
        let output = times(squares, head[active.output]).iter().sum::<f32>() + head[active.constant][0];
        Prediction { discs: output * OUTPUT_DISCS as f32, units, squares }
    }

    /// Moves a `prediction` up by a share of `discs`. Each row has its own rate, and the head has one.
    #[inline(always)]
    pub fn learn(
        &mut self,
        active: &Active,
        prediction: &Prediction,
        discs: f32,
        row_rates: &[f32],
        head_rate: f32,
    ) {
        let (rows, head) = bytemuck::cast_slice_mut::<u8, f32>(&mut self.numbers).split_at_mut(ROWS_LEN);
        let rows: &mut [Units] = bytemuck::cast_slice_mut(rows);
        let head: &mut [Channels] = bytemuck::cast_slice_mut(head);
        let error = discs / OUTPUT_DISCS as f32;

        // The slope is kept at the upper clamp, so that a unit that gets there can come back.
        let per_unit = times(head[active.output], [2.0 * error; CHANNELS]);
        let mut slopes = prediction.units;
        let mut bias_slope = [0.0; CHANNELS];
        for slope in &mut slopes {
            *slope = times(*slope, per_unit);
            bias_slope = plus(bias_slope, *slope);
        }
        for &(row, laid) in &active.rows {
            let rate = row_rates[row as usize];
            let limit = self.limits[row as usize];
            let row = &mut rows[row as usize];
            for (&slope, part) in slopes.iter().zip(PART[laid.index()]) {
                step(&mut row[usize::from(part) % 8], slope, rate, limit);
            }
        }
        for place in active.biases {
            step(&mut head[place], bias_slope, head_rate, MOST_BIAS);
        }
        step(&mut head[active.output], prediction.squares, error * head_rate / 4.0, 1.0);
        head[active.constant][0] += error * head_rate;
    }
}

/// What a 1 at this place of the model is stored as.
fn scale(index: usize) -> f32 {
    if index < ROWS_LEN + head::OUTPUTS * CHANNELS { INPUT_SCALE as f32 } else { OUTPUT_SCALE as f32 }
}

#[inline(always)]
fn step(weights: &mut Channels, slope: Channels, rate: f32, limit: f32) {
    *weights = within(plus(*weights, times(slope, [rate; CHANNELS])), -limit, limit);
}

#[inline(always)]
fn plus(mut sums: Channels, terms: Channels) -> Channels {
    for channel in 0..CHANNELS {
        sums[channel] += terms[channel];
    }
    sums
}

#[inline(always)]
fn times(mut products: Channels, factors: Channels) -> Channels {
    for channel in 0..CHANNELS {
        products[channel] *= factors[channel];
    }
    products
}

/// Unlike `clamp`, this is two vector instructions.
#[inline(always)]
fn within(mut numbers: Channels, least: f32, most: f32) -> Channels {
    for number in &mut numbers {
        *number = if *number > least { *number } else { least };
        *number = if *number < most { *number } else { most };
    }
    numbers
}
