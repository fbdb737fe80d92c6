//! The weights that are not in rows are a list of numbers each, one for every channel. These are their places.

use super::inputs::{Inputs, MOST_MOVES};

const EMPTIES_PER_PHASE: usize = 5;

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
