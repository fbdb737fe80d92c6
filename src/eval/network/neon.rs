//! The layer in NEON. A register holds one quarter; its bytes are summed as in the AVX2 version.
#![allow(unsafe_code)]

use std::{arch::aarch64::*, mem::transmute};

use super::{
    inputs::SHAPES,
    layer::{Arithmetic, Layer, MOST_ACTIVE, SQUARE_SHIFT},
};
use crate::rules::kernel::Neon;

impl Arithmetic for Neon {
    #[inline(always)]
    fn output(self, layer: &Layer) -> i32 {
        // SAFETY: a `Neon` exists only where NEON was detected, and each `transmute` is between integers.
        unsafe {
            let mut pairs = [vdupq_n_u16(0); 4];
            let mut highs = [vdupq_n_u16(0); 4];
            for shape in 0..SHAPES {
                for (turns, row) in layer.rows(shape).into_iter().enumerate() {
                    let quarters: [uint16x8_t; 4] = transmute(*row);
                    for (quarter, weights) in quarters.into_iter().enumerate() {
                        let quarter = (quarter + turns) % 4;
                        pairs[quarter] = vaddq_u16(pairs[quarter], weights);
                        highs[quarter] = vsraq_n_u16::<8>(highs[quarter], weights);
                    }
                }
            }

            let [bias, output] = transmute::<[[i16; 8]; 2], [int16x8_t; 2]>([layer.bias, layer.output]);
            let mut total = vdupq_n_s32(0);
            for (pairs, highs) in pairs.into_iter().zip(highs) {
                for sums in [vsubq_u16(pairs, vshlq_n_u16::<8>(highs)), highs] {
                    let active = vmaxq_s16(vaddq_s16(vreinterpretq_s16_u16(sums), bias), vdupq_n_s16(0));
                    let active = vminq_s16(active, vdupq_n_s16(MOST_ACTIVE));
                    let scaled = vshlq_n_s16::<{ (15 - SQUARE_SHIFT) / 2 }>(active);
                    let squares = vqrdmulhq_s16(scaled, scaled);
                    total = vmlal_s16(total, vget_low_s16(squares), vget_low_s16(output));
                    total = vmlal_high_s16(total, squares, output);
                }
            }
            vaddvq_s32(total)
        }
    }
}
