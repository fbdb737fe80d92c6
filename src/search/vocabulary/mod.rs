//! What all parts of the search speak of: nodes, scores and windows, and how far to look.

mod horizon;
mod node;
mod score;

pub use horizon::{Confidence, Horizon, Pruning};
pub use node::{Child, Children, Node, Priority, take_best};
pub use score::{Best, MAX_SCORE, Range, Unit, Window, even_floor, nearest_score, odd_bound};
