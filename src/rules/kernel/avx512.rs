//! AVX-512 on 256-bit registers: a leading-zero count finds the descending blockers directly.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Backend, Loaded, Words,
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

    /// The compiler also uses 512-bit registers for copying and clearing. The first CPUs with AVX-512 lower their
    /// clock for those, by more than the kernel gains. They are the ones without VBMI2.
    pub fn slows_the_clock(self) -> bool {
        !is_x86_feature_detected!("avx512vbmi2")
    }
}

impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(k: Avx512) -> Self {
        k.0
    }
}

impl Backend for Avx512 {
    type Bits = Lanes;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> Lanes {
        self.0.load_bits(bits)
    }

    #[inline(always)]
    fn loaded_moves(Loaded { k, player, opponent }: Loaded<Self>) -> u64 {
        Loaded { k: k.0, player, opponent }.moves()
    }

    #[inline(always)]
    fn loaded_flips(Loaded { k, player, opponent }: Loaded<Self>, square: Square) -> Lanes {
        let Self(avx2) = k;
        let rays = avx2.lanes(RAYS[square.index()].down);
        // SAFETY: `k` exists only where `detect` found AVX2, and AVX-512 CD and VL.
        avx2.merge(unsafe {
            let blockers = _mm256_andnot_si256(opponent.vector(), rays);
            let first = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), _mm256_lzcnt_epi64(blockers));
            let anchor = _mm256_and_si256(first, player.vector());
            let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_add_epi64(anchor, anchor));
            _mm256_or_si256(avx2.flips_up(player, opponent, square), _mm256_and_si256(above, rays))
        })
    }

    #[inline(always)]
    fn add_words(self, a: Words, b: Words) -> Words {
        self.0.add_words(a, b)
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
