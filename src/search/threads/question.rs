//! The null-window test of a move, in either kind of search. It is the work that threads share.

use crate::{
    eval::DISC,
    search::tree::{Horizon, odd_bound, tuning},
};

/// What is asked of each move of a node: whether it scores above `bound`.
#[derive(Clone, Copy)]
pub struct Question {
    pub horizon: Horizon,
    /// An odd number of discs for a search to the end, and otherwise a value.
    pub bound: i32,
    pub empties: i32,
}

impl Question {
    /// Whether a move is worth more than the value `floor`.
    pub fn above(floor: i32, horizon: Horizon, empties: i32) -> Self {
        let bound = if horizon.is_end() { odd_bound(floor) } else { floor };
        Self { horizon, bound, empties }
    }

    /// The value that an answer is at least, if it is a yes.
    pub fn value_of(self, answer: i32) -> Option<i32> {
        let unit = if self.horizon.is_end() { DISC } else { 1 };
        (answer > self.bound).then_some(answer * unit)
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
