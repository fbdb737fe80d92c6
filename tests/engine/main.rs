//! The library through its public interface, against a slow and obvious reference.

mod analysis;
mod book;
mod engines;
mod evaluation;
mod game;
mod levels;
mod notebook;
mod people;
mod reference;
mod repeatable;
mod review;
mod rules;
mod sharing;
mod signature;
mod solver;
mod symmetry;
mod wipeouts;
