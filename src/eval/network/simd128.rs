//! The layer in WebAssembly's vectors. A register holds one quarter; its bytes are summed as in the AVX2 version.
#![allow(unsafe_code)]

use std::{arch::wasm32::*, mem::transmute};

use super::{
    inputs::SHAPES,
    layer::{Arithmetic, Layer, MOST_ACTIVE, SQUARE_SHIFT},
};
use crate::rules::kernel::Simd128;

impl Arithmetic for Simd128 {
    #[inline(always)]
    fn output(self, layer: &Layer) -> i32 {
        let zero = i16x8_splat(0);
        let mut pairs = [zero; 4];
        let mut highs = [zero; 4];
        for shape in 0..SHAPES {
            for (turns, row) in layer.rows(shape).into_iter().enumerate() {
                // SAFETY: both types are 64 bytes in which every bit pattern is valid.
                let quarters: [v128; 4] = unsafe { transmute(*row) };
                for (quarter, weights) in quarters.into_iter().enumerate() {
                    let quarter = (quarter + turns) % 4;
                    pairs[quarter] = u16x8_add(pairs[quarter], weights);
                    highs[quarter] = u16x8_add(highs[quarter], u16x8_shr(weights, 8));
                }
            }
        }

        let [bias, output] =
            [layer.bias, layer.output].map(|[a, b, c, d, e, f, g, h]| i16x8(a, b, c, d, e, f, g, h));
        let mut total = zero;
        for (pairs, highs) in pairs.into_iter().zip(highs) {
            for sums in [u16x8_sub(pairs, u16x8_shl(highs, 8)), highs] {
                let active = i16x8_min(i16x8_max(i16x8_add(sums, bias), zero), i16x8_splat(MOST_ACTIVE));
                let scaled = i16x8_shl(active, (15 - SQUARE_SHIFT as u32) / 2);
                total = i32x4_add(total, i32x4_dot_i16x8(i16x8_q15mulr_sat(scaled, scaled), output));
            }
        }
        let halves = i32x4_add(total, i32x4_shuffle::<2, 3, 0, 1>(total, total));
        i32x4_extract_lane::<0>(halves) + i32x4_extract_lane::<1>(halves)
    }
}
