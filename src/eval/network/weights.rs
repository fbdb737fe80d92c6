//! The network's weights: their file, their place in memory, and the value that they give a position.

use std::io;

use super::{
    head,
    inputs::{self, Inputs, OFFSETS, SHAPES, STORED_ROWS},
    layer::{
        ANY_CODE, Arithmetic, CHANNELS, INPUT_SCALE, Layer, OUTPUT_DISCS, OUTPUT_SCALE, ROW_ZERO,
        SQUARE_SHIFT, UNITS,
    },
};
use crate::{
    eval::Value,
    memory::{Pages, huge_pages},
    rules::{
        Kernel, Sides, Symmetry,
        kernel::{Choice, enter},
    },
};

/// In a file: signed bytes by row, symmetry and channel, then the head in little-endian 16-bit numbers.
pub const FILE_LEN: usize = STORED_ROWS * UNITS + head::LEN * CHANNELS * 2;
pub static EMBEDDED: &[u8; FILE_LEN] = include_bytes!("../weights/network.bin");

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

    /// What the player, who has these `moves`, can expect.
    #[inline(always)]
    pub fn value(&self, kernel: Kernel, sides: Sides, moves: u64) -> Value {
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
    fn value_by<K: Arithmetic>(&self, k: K, sides: Sides, moves: u64) -> Value {
        /// What a disc comes to in the layer's output.
        const PER_DISC: i32 = (INPUT_SCALE.pow(2) >> SQUARE_SHIFT) * OUTPUT_SCALE / OUTPUT_DISCS;
        const PER_32ND: i32 = PER_DISC / Value::DISC.to_32nds();
        enter!(k, {
            let inputs = Inputs::new(k, sides, moves);
            let mut bias = [-ROW_ZERO * 4 * SHAPES as i16; CHANNELS];
            for place in head::biases(&inputs) {
                bias.iter_mut().zip(self.head[place]).for_each(|(sum, term)| *sum += term);
            }
            let output = self.head[head::output(&inputs)];
            let layer = Layer { rows: self.rows.as_chunks().0, inputs: &inputs, bias, output };
            let constant = i32::from(self.head[head::constant(&inputs)][0]);
            Value::from_32nds(k.output(&layer) / PER_32ND)
                + Value::from_discs(constant * OUTPUT_DISCS) / OUTPUT_SCALE
        })
    }
}
