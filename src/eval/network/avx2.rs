//! The layer in AVX2.
//!
//! Widening bytes is slow, so rows are added as 16-bit numbers, and their high bytes once more apart.
//! The difference of those two sums is the sum of the low bytes.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute};

use super::{
    inputs::SHAPES,
    layer::{Arithmetic, Layer, MOST_ACTIVE, SQUARE_SHIFT},
};
use crate::rules::kernel::Avx2;

impl Arithmetic for Avx2 {
    #[inline(always)]
    fn output(self, layer: &Layer) -> i32 {
        // SAFETY: an `Avx2` exists only where AVX2 was detected, and each `transmute` is between integers.
        unsafe {
            let zero = _mm256_setzero_si256();
            // A register holds two quarters. Half turns swap registers; odd turns are shifted at the end.
            let mut pairs = [[zero; 2]; 2];
            let mut highs = [[zero; 2]; 2];
            for shape in 0..SHAPES {
                for (turns, row) in layer.rows(shape).into_iter().enumerate() {
                    let halves: [__m256i; 2] = transmute(*row);
                    for (half, weights) in halves.into_iter().enumerate() {
                        let odd = turns % 2;
                        let half = (half + turns / 2) % 2;
                        pairs[odd][half] = _mm256_add_epi16(pairs[odd][half], weights);
                        highs[odd][half] =
                            _mm256_add_epi16(highs[odd][half], _mm256_srli_epi16::<8>(weights));
                    }
                }
            }

            let bias = _mm256_broadcastsi128_si256(transmute::<[i16; 8], __m128i>(layer.bias));
            let output = _mm256_broadcastsi128_si256(transmute::<[i16; 8], __m128i>(layer.output));
            let mut total = zero;
            for half in 0..2 {
                let [pairs, highs] = [pairs, highs].map(
                    #[inline(always)]
                    |[even, odd]| {
                        _mm256_add_epi16(
                            even[half],
                            _mm256_permute2x128_si256::<0x21>(odd[1 - half], odd[half]),
                        )
                    },
                );
                for sums in [_mm256_sub_epi16(pairs, _mm256_slli_epi16::<8>(highs)), highs] {
                    let active = _mm256_max_epi16(_mm256_add_epi16(sums, bias), zero);
                    let active = _mm256_min_epi16(active, _mm256_set1_epi16(MOST_ACTIVE));
                    let scaled = _mm256_slli_epi16::<{ (15 - SQUARE_SHIFT) / 2 }>(active);
                    total = _mm256_add_epi32(
                        total,
                        _mm256_madd_epi16(_mm256_mulhrs_epi16(scaled, scaled), output),
                    );
                }
            }
            transmute::<__m256i, [i32; 8]>(total).iter().sum()
        }
    }
}
