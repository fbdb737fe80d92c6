//! The layer in plain arithmetic, which defines what the vector versions must give.

use super::{
    inputs::SHAPES,
    layer::{Arithmetic, CHANNELS, Layer, MOST_ACTIVE, SQUARE_SHIFT, UNITS},
};
use crate::rules::kernel::Portable;

impl Arithmetic for Portable {
    #[inline(always)]
    fn output(self, layer: &Layer) -> i32 {
        let mut quarters = [[0_i16; UNITS / 4]; 4];
        for shape in 0..SHAPES {
            for (turns, row) in layer.rows(shape).into_iter().enumerate() {
                for (quarter, weights) in row.as_chunks::<{ UNITS / 4 }>().0.iter().enumerate() {
                    let sums = &mut quarters[(quarter + turns) % 4];
                    sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += i16::from(weight));
                }
            }
        }
        let contribution = |(unit, sum): (usize, &i16)| {
            let channel = unit / 2 % CHANNELS;
            let active = i32::from((sum + layer.bias[channel]).clamp(0, MOST_ACTIVE));
            ((active * active + (1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT) * i32::from(layer.output[channel])
        };
        quarters.as_flattened().iter().enumerate().map(contribution).sum()
    }
}
