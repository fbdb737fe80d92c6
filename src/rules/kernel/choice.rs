//! Which kernels this CPU can run, and the way from one of them to its backend.

use std::{fmt, str::FromStr};

#[cfg(target_arch = "aarch64")]
use super::Neon;
use super::Portable;
#[cfg(target_feature = "simd128")]
use super::Simd128;
#[cfg(target_arch = "x86_64")]
use super::{Avx2, avx512::Avx512};

/// Evaluates `$body` with `$k` bound to the [`Backend`](super::Backend) behind a [`Kernel`].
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
            #[cfg(target_feature = "simd128")]
            $crate::rules::kernel::Choice::Simd128($k) => $body,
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
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

/// An implementation of move generation and evaluation that this CPU can run: `portable`, `avx2`,
/// `avx512`, `neon` or, in WebAssembly, `simd128`. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(pub(crate) Choice);

impl Kernel {
    /// Every kernel that this CPU can run, simplest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let choices = [
            Some(Choice::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Choice::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Choice::Simd128(Simd128)),
        ];
        choices.into_iter().flatten().map(Self)
    }

    /// The best kernel for this CPU.
    pub fn fastest() -> Self {
        let pays = |kernel: &Self| match kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(k) => !k.slows_the_clock(),
            _ => true,
        };
        Self::available().filter(pays).last().unwrap_or(Self(Choice::Portable(Portable)))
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
            #[cfg(target_feature = "simd128")]
            Choice::Simd128(_) => "simd128",
        }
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
