//! Static evaluation: the final score that a position promises, judged without looking ahead.
//!
//! The search knows only [`Evaluator::value`] and, near the end of the game, the cheaper [`rough_value`].
//! `docs/evaluation.md` tells how the weights are made.

mod evaluator;
pub(crate) mod network;
pub(crate) mod people;
mod shapes;
pub(crate) mod sketch;
mod value;

pub use evaluator::Evaluator;
pub use sketch::rough_value;
pub use value::{ShortValue, Value};
