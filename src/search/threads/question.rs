//! The null-window test of a move, in either kind of search. It is the work that threads share.

use crate::{
    eval::Value,
    search::{
        tuning,
        vocabulary::{Horizon, odd_bound},
    },
};

/// What is asked of each move of a node: whether it scores above `bound`.
#[derive(Clone, Copy)]
pub struct Question {
    pub horizon: Horizon,
    /// For a search to the end, an odd number of discs.
    pub bound: Value,
    pub empties: i32,
}

impl Question {
    /// Whether a move is worth more than `floor`.
    #[inline(always)]
    pub fn above(floor: Value, horizon: Horizon, empties: i32) -> Self {
        let bound = if horizon.is_end() { Value::from_discs(odd_bound(floor)) } else { floor };
        Self { horizon, bound, empties }
    }

    /// Whether the answers take long enough to be worth sharing among threads.
    #[inline(always)]
    pub fn is_large(self) -> bool {
        match self.horizon {
            Horizon::Depth(depth) => depth >= tuning::MIDGAME_SPLIT_MIN,
            Horizon::End(_) => self.empties >= tuning::SPLIT_MIN,
        }
    }

    /// Whether they are still worth giving to a thread that has nothing else to do.
    #[inline(always)]
    pub fn beats_idling(self) -> bool {
        matches!(self.horizon, Horizon::Depth(depth) if depth >= tuning::IDLE_SPLIT_MIN)
    }
}
