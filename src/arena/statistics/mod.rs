//! What results say of strength.
//!
//! The two games of a start are not independent, so every error and test counts in pairs of games. A game that was
//! played before says nothing new, and its pair is left out.

mod evidence;
mod pairs;
mod ratings;
mod sprt;

pub use evidence::Evidence;
pub use pairs::variance;
pub use ratings::{Couple, Rating, lead, ratings};
pub use sprt::{Hypotheses, Sprt, Verdict};
