//! AVX2: the four axes side by side in the lanes of one register.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute, ops::BitXor};

use super::{
    Backend, Loaded, Words,
    rays::{RAYS, RUN_MASKS, STEPS},
};
use crate::rules::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

/// One set of squares in all four lanes. Only an [`Avx2`] can make one.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m256i);

impl Lanes {
    #[inline(always)]
    pub(super) fn vector(self) -> __m256i {
        self.0
    }
}

impl BitXor for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` exists only where AVX2 was detected.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl From<Lanes> for u64 {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        // SAFETY: `lanes` exists only where AVX2 was detected.
        unsafe { _mm_cvtsi128_si64(_mm256_castsi256_si128(lanes.0)) as Self }
    }
}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn lanes(self, values: [u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        unsafe { transmute(values) }
    }

    /// The shift counts of `times` steps along each axis.
    #[inline(always)]
    fn steps(self, times: u32) -> __m256i {
        let [row, column, diagonal, antidiagonal] = STEPS;
        let far = |step: u32| u64::from(step * times);
        self.lanes([far(row), far(column), far(diagonal), far(antidiagonal)])
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn merge(self, lanes: __m256i) -> Lanes {
        // SAFETY: `self` exists only where `detect` found AVX2.
        Lanes(unsafe {
            let pairs = _mm256_or_si256(lanes, _mm256_shuffle_epi32::<0b01_00_11_10>(lanes));
            _mm256_or_si256(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs))
        })
    }

    /// The flips on the ascending rays. Subtracting one from the blockers marks all up to the first.
    #[inline(always)]
    pub(super) fn flips_up(self, player: Lanes, opponent: Lanes, square: Square) -> __m256i {
        let rays = self.lanes(RAYS[square.index()].up);
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe {
            let blockers = _mm256_andnot_si256(opponent.0, rays);
            let reach = _mm256_xor_si256(blockers, _mm256_add_epi64(blockers, _mm256_set1_epi64x(-1)));
            let reach = _mm256_and_si256(reach, rays);
            let run = _mm256_andnot_si256(player.0, reach);
            _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run)
        }
    }

    /// The flips on the descending rays. AVX2 cannot find a highest bit, so the player's discs are
    /// smeared away from the move, and the rest of the ray flips unless an empty square comes first.
    #[inline(always)]
    fn flips_down(self, player: Lanes, opponent: Lanes, square: Square) -> __m256i {
        let rays = self.lanes(RAYS[square.index()].down);
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe {
            let own = _mm256_and_si256(player.0, rays);
            let blockers = _mm256_andnot_si256(opponent.0, rays);
            let anchored = _mm256_cmpgt_epi64(own, _mm256_xor_si256(blockers, own));
            let mut beyond = _mm256_or_si256(own, _mm256_srlv_epi64(own, self.steps(1)));
            beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, self.steps(2)));
            beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, self.steps(4)));
            _mm256_andnot_si256(beyond, _mm256_and_si256(rays, anchored))
        }
    }
}

impl Backend for Avx2 {
    type Bits = Lanes;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> Lanes {
        // SAFETY: `self` exists only where `detect` found AVX2.
        Lanes(unsafe { _mm256_set1_epi64x(bits as i64) })
    }

    /// The portable algorithm, on all axes at once.
    #[inline(always)]
    fn loaded_moves(Loaded { k, player, opponent }: Loaded<Self>) -> u64 {
        let one = k.steps(1);
        let two = k.steps(2);
        // SAFETY: `k` exists only where `detect` found AVX2.
        let reached = unsafe {
            let player = player.0;
            let runs = _mm256_and_si256(opponent.0, k.lanes(RUN_MASKS));
            let pairs_up = _mm256_and_si256(runs, _mm256_sllv_epi64(runs, one));
            let pairs_down = _mm256_srlv_epi64(pairs_up, one);
            let mut up = _mm256_and_si256(runs, _mm256_sllv_epi64(player, one));
            let mut down = _mm256_and_si256(runs, _mm256_srlv_epi64(player, one));
            up = _mm256_or_si256(up, _mm256_and_si256(runs, _mm256_sllv_epi64(up, one)));
            down = _mm256_or_si256(down, _mm256_and_si256(runs, _mm256_srlv_epi64(down, one)));
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, two)));
                down = _mm256_or_si256(down, _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, two)));
            }
            let ends = _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one));
            _mm256_andnot_si256(_mm256_or_si256(player, opponent.0), ends)
        };
        k.merge(reached).into()
    }

    #[inline(always)]
    fn loaded_flips(Loaded { k, player, opponent }: Loaded<Self>, square: Square) -> Lanes {
        // SAFETY: `k` exists only where `detect` found AVX2.
        k.merge(unsafe {
            _mm256_or_si256(k.flips_up(player, opponent, square), k.flips_down(player, opponent, square))
        })
    }

    #[inline(always)]
    fn add_words(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` exists only where `detect` found AVX2, and each `transmute` is between integers.
        unsafe {
            let [a, b] = transmute::<[Words; 2], [__m256i; 2]>([a, b]);
            transmute(_mm256_add_epi16(a, b))
        }
    }

    #[inline(always)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists only where `detect` found each of these features.
        unsafe { with_avx2(body) }
    }
}
