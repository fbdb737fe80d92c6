//! NEON speeds up the evaluation. Moves and flips stay portable, since arm64 shifts for free.
#![allow(unsafe_code)]

use std::{arch::aarch64::*, mem::transmute};

use super::{Backend, Loaded, Portable, Words};
use crate::rules::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Self(()))
    }
}

impl Backend for Neon {
    type Bits = u64;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> u64 {
        bits
    }

    #[inline(always)]
    fn loaded_moves(board: Loaded<Self>) -> u64 {
        Portable.moves(board.sides())
    }

    #[inline(always)]
    fn loaded_flips(board: Loaded<Self>, square: Square) -> u64 {
        Portable.flips(board.sides(), square)
    }

    #[inline(always)]
    fn add_words(self, a: Words, b: Words) -> Words {
        // SAFETY: `self` exists only where NEON was detected, and each `transmute` is between integers.
        unsafe {
            let [a, b] = transmute::<[Words; 2], [[uint16x8_t; 2]; 2]>([a, b]);
            transmute([vaddq_u16(a[0], b[0]), vaddq_u16(a[1], b[1])])
        }
    }

    #[inline(never)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
