//! The model of people: how much each legal move appeals to a tournament player.
//!
//! It is all integer arithmetic, so it gives the same numbers on every machine. `docs/play.md` tells how it is made.

pub mod appeal;
pub mod familiar;
pub mod features;
pub mod model;
mod rows;

pub use appeal::Appeal;
pub use features::{Form, Prospect};
pub use model::People;
