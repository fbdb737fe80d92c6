//! Move generation and flipping, once for each instruction set.
//!
//! Hot code is generic over [`Backend`], so the kernels inline into it. [`with_backend`] picks the
//! instance once a search, and [`enter`] compiles a function body for that backend's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(feature = "search")]
pub(crate) mod last_flip;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub(crate) mod rays;

use std::{fmt, ops::BitXor, str::FromStr};

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;

use self::rays::SQUARE_BITS;
use super::{Position, Sides, Square, SquareSet};

/// Sixteen numbers that fit one vector register.
pub(crate) type Words = [[u16; 4]; 4];

/// Holding a backend proves that the CPU can run it.
pub(crate) trait Backend: Copy {
    /// A set of squares in the kernel's own registers.
    type Bits: Copy + BitXor<Output = Self::Bits> + Into<u64>;

    fn load_bits(self, bits: u64) -> Self::Bits;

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
    player: K::Bits,
    opponent: K::Bits,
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
        let mover = self.player ^ self.k.load_bits(SQUARE_BITS[square.index()]);
        Self { player: self.opponent ^ flips, opponent: mover ^ flips, ..self }
    }

    #[inline(always)]
    pub fn play(self, square: Square) -> Self {
        self.after(square, self.flips(square))
    }

    #[inline(always)]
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

/// Evaluates `$body` with `$k` bound to the [`Backend`] behind a [`Kernel`].
macro_rules! with_backend {
    ($kernel:expr, |$k:ident| $body:expr) => {
        match $kernel.0 {
            $crate::rules::kernel::Choice::Portable($k) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::rules::kernel::Choice::Avx2($k) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::rules::kernel::Choice::Avx512($k) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::rules::kernel::Choice::Neon($k) => $body,
        }
    };
}
pub(crate) use with_backend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// An implementation of move generation and evaluation that this CPU can run: `portable`, `avx2`,
/// `avx512` or `neon`. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(pub(crate) Choice);

impl Kernel {
    /// Every kernel that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let choices = [
            Some(Choice::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Choice::Neon),
        ];
        choices.into_iter().flatten().map(Self)
    }

    /// The best kernel for this CPU.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Choice::Portable(Portable)))
    }

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(_) => "neon",
        }
    }

    /// [`Position::legal_moves`], computed by this kernel.
    pub fn legal_moves(self, position: Position) -> SquareSet {
        SquareSet::from_bits(with_backend!(self, |k| enter!(k, { k.moves(position.sides()) })))
    }

    /// [`Position::flips`], computed by this kernel.
    pub fn flips(self, position: Position, square: Square) -> SquareSet {
        if !position.board.empties().contains(square) {
            return SquareSet::EMPTY;
        }
        SquareSet::from_bits(with_backend!(self, |k| enter!(k, { k.flips(position.sides(), square) })))
    }
}

/// The name is not that of a kernel that this CPU can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU runs the kernels {}", Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnavailableKernel;

impl FromStr for Kernel {
    type Err = UnavailableKernel;

    fn from_str(name: &str) -> Result<Self, UnavailableKernel> {
        Self::available().find(|kernel| kernel.name().eq_ignore_ascii_case(name)).ok_or(UnavailableKernel)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
