//! Move generation and flipping, once for each instruction set.
//!
//! Hot code is generic over [`Backend`], so the kernels inline into it. [`with_backend`] picks the
//! instance once a search, and [`enter`] compiles a function body for that backend's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod choice;
#[cfg(feature = "search")]
pub(crate) mod last_flip;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub(crate) mod rays;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use backend::{Backend, Loaded, Words, enter};
pub(crate) use choice::{Choice, with_backend};
pub use choice::{Kernel, UnavailableKernel};
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;
