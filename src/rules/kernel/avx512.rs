//! AVX-512 on 256-bit registers: a leading-zero count finds the descending blockers directly, and the
//! compiler fuses the AVX2 kernel's logic into ternary instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Backend, Loaded,
    avx2::{Avx2, Lanes},
    rays::RAYS,
};
use crate::rules::Square;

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
fn flips(board: Loaded<Avx2>, square: Square, leading_zeros: impl Fn(__m256i) -> __m256i) -> Lanes {
    let Loaded { k: avx2, player, opponent } = board;
    let rays = avx2.lanes(RAYS[square.index()].down);
    // SAFETY: an `Avx2` exists only where AVX2 was detected.
    avx2.merge(unsafe {
        let blockers = _mm256_andnot_si256(opponent.vector(), rays);
        let first = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), leading_zeros(blockers));
        let anchor = _mm256_and_si256(first, player.vector());
        let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_add_epi64(anchor, anchor));
        _mm256_or_si256(avx2.flips_up(player, opponent, square), _mm256_and_si256(above, rays))
    })
}

#[inline(always)]
fn as_avx2(Loaded { k, player, opponent }: Loaded<Avx512>) -> Loaded<Avx2> {
    Loaded { k: k.0, player, opponent }
}

impl Backend for Avx512 {
    type Bits = Lanes;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> Lanes {
        self.0.load_bits(bits)
    }

    #[inline(always)]
    fn loaded_moves(board: Loaded<Self>) -> u64 {
        as_avx2(board).moves()
    }

    #[inline(always)]
    fn loaded_flips(board: Loaded<Self>, square: Square) -> Lanes {
        flips(
            as_avx2(board),
            square,
            #[inline(always)]
            // SAFETY: `board` exists only where `detect` found AVX-512 CD and VL.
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
    use crate::rules::{Sides, Squares, kernel::Portable};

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
                assert_eq!(
                    u64::from(flips(avx2.load(sides), square, leading_zeros)),
                    Portable.flips(sides, square)
                );
            }
        }
    }
}
