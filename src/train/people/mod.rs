//! The trainer of the model of people. `docs/play.md` describes it.

mod command;
mod fame;
mod fit;
mod lessons;
#[cfg(test)]
mod tests;

pub use command::Training;
