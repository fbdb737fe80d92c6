//! The network: one layer of 64 units over patterns, with all eight symmetries built in.
//!
//! There are eight channels, each with a unit for every symmetry of the board. A configuration adds its
//! row to the units, turned as the shape lies on the board, so turning the board only permutes the units
//! of a channel. They share their bias and their output weight, and the value does not change.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod inputs;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::io;

use self::inputs::{Inputs, MOST_MOVES, OFFSETS, SHAPES, STORED_ROWS};
use crate::{
    eval::unit::DISC,
    memory::{Pages, huge_pages},
    rules::{
        Kernel, Sides, Symmetry,
        kernel::{Backend, Choice, enter},
    },
};

pub const CHANNELS: usize = 8;
pub const UNITS: usize = 8 * CHANNELS;
const EMPTIES_PER_PHASE: usize = 5;

/// What a row's weight or a bias of 1 is stored as.
pub const INPUT_SCALE: i32 = 256;
/// A unit's sum is clamped to between 0 and this, then squared.
pub const MOST_ACTIVE: i16 = 1023;
/// What an output weight of 1 is stored as. None may be larger, or the output could overflow.
pub const OUTPUT_SCALE: i32 = 1024;
/// What an output of 1 is worth.
pub const OUTPUT_DISCS: i32 = 16;
/// A square loses this many low bits, to fit in 16.
const SQUARE_SHIFT: i32 = 5;

/// The weights that are not in rows are a list of [`CHANNELS`] numbers each. These are their places.
pub mod head {
    use super::{EMPTIES_PER_PHASE, Inputs, MOST_MOVES};

    const MOVES: usize = 65;
    const THREATS: usize = MOVES + MOST_MOVES + 1;
    pub const OUTPUTS: usize = THREATS + MOST_MOVES + 1;
    /// Only the first number of each is used.
    pub const CONSTANTS: usize = OUTPUTS + 64 / EMPTIES_PER_PHASE + 1;
    pub const LEN: usize = CONSTANTS + 65;

    #[inline(always)]
    pub fn biases(inputs: &Inputs) -> [usize; 3] {
        [inputs.empties, MOVES + inputs.mobility[0], THREATS + inputs.mobility[1]]
    }

    #[inline(always)]
    pub fn output(inputs: &Inputs) -> usize {
        OUTPUTS + inputs.empties / EMPTIES_PER_PHASE
    }

    #[inline(always)]
    pub fn constant(inputs: &Inputs) -> usize {
        CONSTANTS + inputs.empties
    }
}

/// In a file: signed bytes by row, symmetry and channel, then the head in little-endian 16-bit numbers.
pub const FILE_LEN: usize = STORED_ROWS * UNITS + head::LEN * CHANNELS * 2;
pub static EMBEDDED: &[u8; FILE_LEN] = include_bytes!("../weights/network.bin");

/// A cache line of weights, each plus [`ROW_ZERO`]: by quarter turn, then channel, then mirror.
type Row = [u8; UNITS];
const ROW_ZERO: i16 = 128;
/// Shapes are padded to this many rows, so that no code needs a bounds check.
const ANY_CODE: usize = 1 << 16;

/// The arithmetic that each instruction set does in its own way, with the same result.
trait Arithmetic: Backend {
    /// Sums the rows and the bias for each unit, clamps and squares the sums, and weighs them.
    fn output(self, layer: &Layer) -> i32;
}

struct Layer<'a> {
    rows: &'a [Row],
    inputs: &'a Inputs,
    bias: [i16; CHANNELS],
    output: [i16; CHANNELS],
}

impl<'a> Layer<'a> {
    /// The rows of a shape, by quarter turn.
    #[inline(always)]
    fn rows(&self, shape: usize) -> [&'a Row; 4] {
        let (rows, [a, b, c, d]) = (&self.rows[OFFSETS[shape]..][..ANY_CODE], self.inputs.codes()[shape]);
        [&rows[usize::from(a)], &rows[usize::from(b)], &rows[usize::from(c)], &rows[usize::from(d)]]
    }
}

pub struct Network {
    rows: Pages,
    head: [[i16; CHANNELS]; head::LEN],
}

impl Network {
    /// Gives every configuration a row of its own, so that evaluation need not look for mirror images.
    pub fn new(file: &[u8; FILE_LEN]) -> io::Result<Self> {
        let (stored, numbers) = file.split_at(STORED_ROWS * UNITS);
        let mut rows = huge_pages((OFFSETS[SHAPES - 1] + ANY_CODE) * UNITS)?;
        for (row, source) in rows.as_chunks_mut::<UNITS>().0.iter_mut().zip(inputs::sources()) {
            let stored = stored[source.row as usize * UNITS..].as_chunks::<CHANNELS>().0;
            for unit in Symmetry::ALL {
                let turned = stored[source.symmetry.after(unit).index()];
                let unturned = if source.is_double { stored[unit.index()] } else { [0; CHANNELS] };
                for channel in 0..CHANNELS {
                    let weight = (turned[channel] as i8).saturating_add(unturned[channel] as i8);
                    row[unit.index() / 2 * 2 * CHANNELS + 2 * channel + unit.index() % 2] =
                        (i16::from(weight) + ROW_ZERO) as u8;
                }
            }
        }
        let mut head = [[0; CHANNELS]; head::LEN];
        for (weight, &bytes) in head.as_flattened_mut().iter_mut().zip(numbers.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        Ok(Self { rows, head })
    }

    /// The score that the player, who has these `moves`, can expect, in units of [`DISC`].
    #[inline(always)]
    pub fn value(&self, kernel: Kernel, sides: Sides, moves: u64) -> i32 {
        match kernel.0 {
            Choice::Portable(k) => self.value_by(k, sides, moves),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(k) => self.value_by(k, sides, moves),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(k) => self.value_by(crate::rules::kernel::Avx2::from(k), sides, moves),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(k) => self.value_by(k, sides, moves),
            #[cfg(target_feature = "simd128")]
            Choice::Simd128(k) => self.value_by(k, sides, moves),
        }
    }

    #[inline(always)]
    fn value_by<K: Arithmetic>(&self, k: K, sides: Sides, moves: u64) -> i32 {
        const PER_UNIT: i32 = (INPUT_SCALE.pow(2) >> SQUARE_SHIFT) * OUTPUT_SCALE / OUTPUT_DISCS / DISC;
        enter!(k, {
            let inputs = Inputs::new(k, sides, moves);
            let mut bias = [-ROW_ZERO * 4 * SHAPES as i16; CHANNELS];
            for place in head::biases(&inputs) {
                bias.iter_mut().zip(self.head[place]).for_each(|(sum, term)| *sum += term);
            }
            let output = self.head[head::output(&inputs)];
            let layer = Layer { rows: self.rows.as_chunks().0, inputs: &inputs, bias, output };
            let constant = i32::from(self.head[head::constant(&inputs)][0]);
            k.output(&layer) / PER_UNIT + constant * OUTPUT_DISCS * DISC / OUTPUT_SCALE
        })
    }
}
