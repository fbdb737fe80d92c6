//! The two contest problems as homework: inputs for them, and marking what a program prints.

mod cases;
mod marking;
mod problem;
mod traps;

pub use cases::write_cases;
pub use marking::{Difference, Mark, mark_endgames, mark_script};
pub use problem::ContestProblem;
