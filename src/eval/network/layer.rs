//! The layer of units: its size, the scales of its numbers, and what each instruction set must compute.

use super::inputs::{Inputs, OFFSETS};
use crate::rules::kernel::Backend;

pub const CHANNELS: usize = 8;
pub const UNITS: usize = 8 * CHANNELS;

/// What a row's weight or a bias of 1 is stored as.
pub const INPUT_SCALE: i32 = 256;
/// A unit's sum is clamped to between 0 and this, then squared.
pub const MOST_ACTIVE: i16 = 1023;
/// What an output weight of 1 is stored as. None may be larger, or the output could overflow.
pub const OUTPUT_SCALE: i32 = 1024;
/// What an output of 1 is worth.
pub const OUTPUT_DISCS: i32 = 16;
/// A square loses this many low bits, to fit in 16.
pub(super) const SQUARE_SHIFT: i32 = 5;

/// A cache line of weights, each plus [`ROW_ZERO`]: by quarter turn, then channel, then mirror.
pub(super) type Row = [u8; UNITS];
pub(super) const ROW_ZERO: i16 = 128;
/// Shapes are padded to this many rows, so that no code needs a bounds check.
pub(super) const ANY_CODE: usize = 1 << 16;

/// The arithmetic that each instruction set does in its own way, with the same result.
pub(super) trait Arithmetic: Backend {
    /// Sums the rows and the bias for each unit, clamps and squares the sums, and weighs them.
    fn output(self, layer: &Layer) -> i32;
}

pub(super) struct Layer<'a> {
    pub rows: &'a [Row],
    pub inputs: &'a Inputs,
    pub bias: [i16; CHANNELS],
    pub output: [i16; CHANNELS],
}

impl<'a> Layer<'a> {
    /// The rows of a shape, by quarter turn.
    #[inline(always)]
    pub fn rows(&self, shape: usize) -> [&'a Row; 4] {
        let rows = &self.rows[OFFSETS[shape]..][..ANY_CODE];
        let [a, b, c, d] = self.inputs.codes()[shape];
        [&rows[usize::from(a)], &rows[usize::from(b)], &rows[usize::from(c)], &rows[usize::from(d)]]
    }
}
