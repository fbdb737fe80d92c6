//! WebAssembly's 128-bit vectors. Both lanes shift alike, so the second holds the board turned half round, and
//! whatever is done towards higher bits is thereby done towards lower ones too.
#![allow(unsafe_code)]

use std::{arch::wasm32::*, mem::transmute, ops::BitXor};

use super::{
    Backend, Loaded, Words,
    rays::{RAYS, RUN_MASKS, STEPS},
};
use crate::rules::{Sides, Square};

/// A module that has these instructions anywhere loads only where they are known, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

/// A set of squares, and the same turned half round.
#[derive(Clone, Copy)]
pub(crate) struct BothWays(v128);

impl BothWays {
    /// The squares that either lane has found.
    #[inline(always)]
    fn merge(lanes: v128) -> Self {
        Self(v128_or(lanes, reversed(lanes)))
    }
}

impl BitXor for BothWays {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }
}

impl From<BothWays> for u64 {
    #[inline(always)]
    fn from(squares: BothWays) -> Self {
        u64x2_extract_lane::<0>(squares.0)
    }
}

/// For each square: the square itself, and its ascending rays, both as they are and on the turned board.
static SQUARES: [v128; 64] = {
    let mut all = [u64x2(0, 0); 64];
    let mut square = 0;
    while square < 64 {
        all[square] = u64x2(1 << square, 1 << (63 - square));
        square += 1;
    }
    all
};

static RAY_PAIRS: [[v128; 4]; 64] = {
    let mut all = [[u64x2(0, 0); 4]; 64];
    let mut entry = 0;
    while entry < 4 * 64 {
        let square = entry / 4;
        let axis = entry % 4;
        all[square][axis] = u64x2(RAYS[square].up[axis], RAYS[63 - square].up[axis]);
        entry += 1;
    }
    all
};

/// All 128 bits in the opposite order.
#[inline(always)]
fn reversed(bits: v128) -> v128 {
    let nibbles = u8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    let bytes = u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(bits, bits);
    let low = u8x16_swizzle(u16x8_shl(nibbles, 4), v128_and(bytes, u8x16_splat(15)));
    v128_or(low, u8x16_swizzle(nibbles, v128_and(u16x8_shr(bytes, 4), u8x16_splat(15))))
}

impl Backend for Simd128 {
    type Bits = BothWays;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> BothWays {
        BothWays::merge(u64x2(bits, 0))
    }

    #[inline(always)]
    fn load_square(self, square: Square) -> BothWays {
        BothWays(SQUARES[square.index()])
    }

    #[inline(always)]
    fn load(self, sides: Sides) -> Loaded<Self> {
        let both = u64x2(sides.player, sides.opponent);
        let turned = reversed(both);
        let player = u64x2_shuffle::<0, 3>(both, turned);
        let opponent = u64x2_shuffle::<1, 2>(both, turned);
        Loaded { k: self, player: BothWays(player), opponent: BothWays(opponent) }
    }

    #[inline(always)]
    fn loaded_moves(
        Loaded { player: BothWays(player), opponent: BothWays(opponent), .. }: Loaded<Self>,
    ) -> u64 {
        let inner = v128_and(opponent, u64x2_splat(RUN_MASKS[0]));
        // Along a row, a carry runs through the opponent's discs by itself.
        let mut reached = u64x2_add(inner, v128_and(inner, u64x2_shl(player, 1)));
        for (step, runs) in [(STEPS[1], opponent), (STEPS[2], inner), (STEPS[3], inner)] {
            let pairs = v128_and(runs, u64x2_shl(runs, step));
            let mut up = v128_and(runs, u64x2_shl(player, step));
            for (through, distance) in [(runs, step), (pairs, 2 * step), (pairs, 2 * step)] {
                up = v128_or(up, v128_and(through, u64x2_shl(up, distance)));
            }
            reached = v128_or(reached, u64x2_shl(up, step));
        }
        BothWays::merge(v128_andnot(reached, v128_or(player, opponent))).into()
    }

    /// The portable algorithm for ascending rays.
    #[inline(always)]
    fn loaded_flips(Loaded { player, opponent, .. }: Loaded<Self>, square: Square) -> BothWays {
        let mut flips = u64x2_splat(0);
        for rays in RAY_PAIRS[square.index()] {
            let blockers = v128_andnot(rays, opponent.0);
            let reach = v128_and(rays, v128_xor(blockers, u64x2_add(blockers, u64x2_splat(!0))));
            let run = v128_andnot(reach, player.0);
            flips = v128_or(flips, v128_andnot(run, u64x2_eq(run, reach)));
        }
        BothWays::merge(flips)
    }

    #[inline(always)]
    fn add_words(self, a: Words, b: Words) -> Words {
        // SAFETY: each `transmute` is between integers.
        unsafe {
            let [a, b] = transmute::<[Words; 2], [[v128; 2]; 2]>([a, b]);
            transmute([u16x8_add(a[0], b[0]), u16x8_add(a[1], b[1])])
        }
    }

    #[inline(never)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
