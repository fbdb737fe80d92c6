//! The search to the end of the game, in layers that get simpler as the board fills.
//!
//! Scores and bounds here are whole discs. Final scores are even, so every window here has odd edges and no result can land on one. A null
//! window is then a single odd `bound`, which the opponent sees as `-bound`. Results fail soft: one
//! above the bound is a lower limit of the true score, one below it an upper limit.

mod deep;
mod evaluated_order;
mod fastest_first;
mod last_empties;
mod principal_variation;
mod proof_size;
