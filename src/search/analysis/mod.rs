//! Ranking the moves of a position, as deep as the limits allow.

mod candidate;
mod deepening;
mod ranking;
mod root;
mod scope;

pub(super) use self::{candidate::Candidate, root::Root};
pub use self::{
    ranking::{Analysis, ScoredMove, Source},
    scope::Scope,
};
