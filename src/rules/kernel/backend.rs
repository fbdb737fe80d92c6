//! What each instruction set provides, and how code is compiled for one.

use std::ops::BitXor;

use super::rays::SQUARE_BITS;
use crate::rules::{Sides, Square};

/// Sixteen numbers that fit one vector register.
pub(crate) type Words = [[u16; 4]; 4];

/// Holding a backend proves that the CPU can run it.
#[cfg_attr(not(feature = "search"), expect(dead_code, reason = "the rules alone need only some of it"))]
pub(crate) trait Backend: Copy {
    /// A set of squares in the kernel's own registers.
    type Bits: Copy + BitXor<Output = Self::Bits> + Into<u64>;

    fn load_bits(self, bits: u64) -> Self::Bits;

    #[inline(always)]
    fn load_square(self, square: Square) -> Self::Bits {
        self.load_bits(SQUARE_BITS[square.index()])
    }

    /// The squares that the player can take.
    fn loaded_moves(board: Loaded<Self>) -> u64;

    /// The discs that a move on the empty `square` turns over.
    fn loaded_flips(board: Loaded<Self>, square: Square) -> Self::Bits;

    /// The evaluation sums dozens of these, and the compiler, left to itself, vectorises the wrong loop.
    #[inline(always)]
    fn add_words(self, mut a: Words, b: Words) -> Words {
        a.as_flattened_mut().iter_mut().zip(b.as_flattened()).for_each(|(sum, term)| *sum += term);
        a
    }

    /// Calls `body` in a function compiled with this backend's instructions. Use it through [`enter`].
    fn call<R>(self, body: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn load(self, sides: Sides) -> Loaded<Self> {
        Loaded { k: self, player: self.load_bits(sides.player), opponent: self.load_bits(sides.opponent) }
    }

    #[inline(always)]
    fn moves(self, sides: Sides) -> u64 {
        self.load(sides).moves()
    }

    #[inline(always)]
    fn flips(self, sides: Sides, square: Square) -> u64 {
        self.load(sides).flips(square).into()
    }

    fn is_over(self, sides: Sides) -> bool {
        self.moves(sides) == 0 && self.moves(sides.passed()) == 0
    }

    /// The opponent's view after a legal move on `square`.
    #[inline(always)]
    fn play(self, sides: Sides, square: Square) -> Sides {
        sides.after(square, self.flips(sides, square))
    }
}

/// [`Sides`] in a kernel's registers. Moving a board in and out of vector registers takes as long as
/// flipping, so a chain of moves keeps it there.
#[derive(Clone, Copy)]
pub(crate) struct Loaded<K: Backend> {
    pub k: K,
    pub(super) player: K::Bits,
    pub(super) opponent: K::Bits,
}

impl<K: Backend> Loaded<K> {
    #[inline(always)]
    pub fn sides(self) -> Sides {
        Sides { player: self.player.into(), opponent: self.opponent.into() }
    }

    #[inline(always)]
    pub fn moves(self) -> u64 {
        K::loaded_moves(self)
    }

    #[inline(always)]
    pub fn flips(self, square: Square) -> K::Bits {
        K::loaded_flips(self, square)
    }

    #[inline(always)]
    pub fn after(self, square: Square, flips: K::Bits) -> Self {
        let mover = self.player ^ self.k.load_square(square);
        Self { player: self.opponent ^ flips, opponent: mover ^ flips, ..self }
    }

    #[inline(always)]
    pub fn play(self, square: Square) -> Self {
        self.after(square, self.flips(square))
    }

    #[inline(always)]
    #[cfg(feature = "search")]
    pub fn passed(self) -> Self {
        Self { player: self.opponent, opponent: self.player, ..self }
    }
}

/// Makes `$body` a real function that may use the instructions of backend `$k`. Whatever it calls must
/// be `#[inline(always)]` or use `enter!` itself, or that code falls back to slow calls.
macro_rules! enter {
    ($k:ident, $body:block) => {
        $k.call(
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use enter;
