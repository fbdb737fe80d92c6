//! AVX-512 on 256-bit registers: a leading-zero count finds the descending blockers directly, and the
//! compiler fuses the AVX2 kernel's logic into ternary instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Backend, avx2::Avx2, rays::RAYS};
use crate::rules::{Sides, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512cd");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

/// The one AVX-512 instruction is a parameter, so that CPUs without it can test all the rest.
#[inline(always)]
fn flips(avx2: Avx2, sides: Sides, square: Square, leading_zeros: impl Fn(__m256i) -> __m256i) -> u64 {
    let rays = avx2.lanes(RAYS[square.index()].down);
    // SAFETY: an `Avx2` exists only where AVX2 was detected.
    avx2.merge(unsafe {
        let blockers = _mm256_andnot_si256(_mm256_set1_epi64x(sides.opponent as i64), rays);
        let first = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), leading_zeros(blockers));
        let anchor = _mm256_and_si256(first, _mm256_set1_epi64x(sides.player as i64));
        let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_add_epi64(anchor, anchor));
        _mm256_or_si256(avx2.flips_up(sides, square), _mm256_and_si256(above, rays))
    })
}

impl Backend for Avx512 {
    #[inline(always)]
    fn moves(self, sides: Sides) -> u64 {
        self.0.moves(sides)
    }

    #[inline(always)]
    fn flips(self, sides: Sides, square: Square) -> u64 {
        flips(
            self.0,
            sides,
            square,
            #[inline(always)]
            // SAFETY: `self` exists only where `detect` found AVX-512 CD and VL.
            |lanes| unsafe { _mm256_lzcnt_epi64(lanes) },
        )
    }

    #[inline(always)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512cd")]
        fn with_avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists only where `detect` found each of these features.
        unsafe { with_avx512(body) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Squares, kernel::Portable};

    #[test]
    fn flips_match_the_portable_kernel_given_a_scalar_leading_zero_count() {
        let Some(avx2) = Avx2::detect() else { return };
        let leading_zeros = |lanes| {
            // SAFETY: both types are 32 bytes in which every bit pattern is valid.
            let values: [u64; 4] = unsafe { std::mem::transmute(lanes) };
            avx2.lanes(values.map(|value| value.leading_zeros().into()))
        };
        let mut dice = fastrand::Rng::with_seed(512);
        for _ in 0..5000 {
            let (discs, colors) = (dice.u64(..) | dice.u64(..), dice.u64(..) & dice.u64(..));
            let sides = Sides { player: discs & colors, opponent: discs & !colors };
            for square in Squares(sides.empties()) {
                assert_eq!(flips(avx2, sides, square, leading_zeros), Portable.flips(sides, square));
            }
        }
    }
}
