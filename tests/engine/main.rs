//! The library through its public interface, against a slow and obvious reference.

mod analysis;
mod evaluation;
mod reference;
mod rules;
mod sharing;
mod solver;
