//! The move of a weaker [`Level`](super::Level): the best as it seems through that level's biases.
//!
//! Nothing is pruned on a guess, so neither the tables nor the threads can change the choice.

use std::cmp::Reverse;

use super::{Horizon, Limits, MAX_VALUE, Range, ScoredMove, Searcher, Stopped, horizon::Pruning, level::Mind};
use crate::{
    eval::DISC,
    rules::{Position, Sides, Square, kernel::{Backend, Portable}},
};

#[derive(Clone, Copy)]
struct Idea {
    square: Square,
    after: Sides,
    value: i32,
    bias: i32,
}

impl Searcher {
    /// For a position in which a disc can be placed. If time runs out, the last finished depth decides.
    pub(super) fn choose_as(&mut self, mind: Mind, position: Position, seed: u64, limits: &Limits) -> ScoredMove {
        self.begin(limits);
        self.pruning = Pruning::None;
        let (sides, empties) = (position.sides(), position.sides().empty_count());
        let idea = |square| {
            let after = Portable.play(sides, square);
            Idea { square, after, value: -self.static_score(after), bias: mind.bias(position, square, seed) }
        };
        let mut ideas: Vec<_> = position.legal_moves().iter().map(idea).collect();
        ideas.sort_by_key(|idea| Reverse(idea.value + idea.bias));

        let sees_end = empties <= mind.counts_from.max(mind.depth);
        let depths = (2..=mind.depth).filter(|depth| !sees_end && depth % 2 == mind.depth % 2);
        let mut reached = Horizon::Depth(1);
        for horizon in depths.map(Horizon::Depth).chain(sees_end.then_some(Horizon::PROOF)) {
            let Ok((place, value)) = self.favourite(&ideas, horizon) else { break };
            ideas[..=place].rotate_right(1);
            (ideas[0].value, reached) = (value, horizon);
        }
        ScoredMove::new(ideas[0].square.into(), ideas[0].value, reached == Horizon::PROOF, reached.depth(empties) as u32)
    }

    /// The place and the value of the idea that seems best. The others need only be refuted.
    fn favourite(&mut self, ideas: &[Idea], horizon: Horizon) -> Result<(usize, i32), Stopped> {
        let score = |searcher: &mut Self, idea: &Idea, guess: i32, least: i32| {
            let range = Range { least: -MAX_VALUE, most: -least };
            searcher.score(idea.after, horizon.after_move(), -guess, range).map(|value| -value)
        };
        let mut best = (0, score(self, &ideas[0], ideas[0].value, -MAX_VALUE)?);
        for (place, idea) in ideas.iter().enumerate().skip(1) {
            let to_beat = best.1 + ideas[best.0].bias - idea.bias;
            // Final scores are even, and a search to the end takes no other limit.
            let least = if horizon.is_end() { to_beat & !(2 * DISC - 1) } else { to_beat };
            if to_beat < MAX_VALUE {
                let value = score(self, idea, least, least.max(-MAX_VALUE))?;
                best = if value > to_beat { (place, value) } else { best };
            }
        }
        Ok(best)
    }
}
