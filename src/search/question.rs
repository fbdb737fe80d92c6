//! The null-window test of a move, in either kind of search. It is the work that threads share.

use super::{Horizon, Searcher, Stopped, ordering::Node, tuning};
use crate::{
    eval::DISC,
    rules::kernel::{Backend, enter, with_backend},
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
        let bound = if matches!(horizon, Horizon::End(_)) { floor.div_euclid(DISC) | 1 } else { floor };
        Self { horizon, bound, empties }
    }

    /// The value that an answer is at least, if it is a yes.
    pub fn value_of(self, answer: i32) -> Option<i32> {
        let unit = if matches!(self.horizon, Horizon::End(_)) { DISC } else { 1 };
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
}

impl Searcher {
    /// For the move that leads to `child` and follows `tried` others: a score on one side of the bound.
    pub(super) fn answer(&mut self, question: Question, child: Node, tried: i32) -> Result<i32, Stopped> {
        self.poll()?;
        with_backend!(self.shared.options.kernel, |k| enter!(k, {
            match question.horizon {
                Horizon::Depth(depth) => self.refute(k, child, depth, question.bound, tried),
                Horizon::End(confidence) => {
                    self.confidence = confidence;
                    Ok(-self.probe(k, child, -question.bound)?)
                }
            }
        }))
    }
}
