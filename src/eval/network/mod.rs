//! The network: one layer of 64 units over patterns, with all eight symmetries built in.
//!
//! There are eight channels, each with a unit for every symmetry of the board. A configuration adds its
//! row to the units, turned as the shape lies on the board, so turning the board only permutes the units
//! of a channel. They share their bias and their output weight, and the value does not change.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod head;
pub mod inputs;
pub mod layer;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
mod weights;

pub use weights::{EMBEDDED, FILE_LEN, Network};
