//! The move of a weaker [`Level`](super::Level): the best as it seems through that level's biases.

use std::cmp::Reverse;

use super::{Horizon, Limits, MAX_VALUE, Range, ScoredMove, Searcher, Stopped, level::Mind};
use crate::{
    eval::DISC,
    rules::{
        Position, Sides, Square,
        kernel::{Backend, Portable},
    },
};

/// After this many positions a level looks no deeper, which keeps its slowest move quick.
const ENOUGH_NODES: u64 = 40_000;

#[derive(Clone, Copy)]
struct Idea {
    square: Square,
    after: Sides,
    value: i32,
    bias: i32,
}

impl Searcher {
    /// For a position in which a disc can be placed. If time runs out, the last finished depth decides.
    pub(super) fn choose_as(
        &mut self,
        mind: Mind,
        position: Position,
        seed: u64,
        limits: &Limits,
    ) -> ScoredMove {
        self.begin(limits);
        let (sides, empties) = (position.sides(), position.sides().empty_count());
        let idea = |square| {
            let after = Portable.play(sides, square);
            Idea { square, after, value: -self.static_score(after), bias: mind.bias(position, square, seed) }
        };
        let mut ideas: Vec<_> = position.legal_moves().iter().map(idea).collect();
        ideas.sort_by_key(|idea| Reverse(idea.value + idea.bias));

        let mut reached = Horizon::Depth(1);
        let mut rethink = |searcher: &mut Self, horizon| {
            let (place, value) = searcher.favourite(&ideas, horizon).ok()?;
            ideas[..=place].rotate_right(1);
            (ideas[0].value, reached) = (value, horizon);
            (searcher.nodes < ENOUGH_NODES).then_some(())
        };
        if empties <= mind.counts_from {
            rethink(self, Horizon::PROOF);
        } else if mind.depth > 1 {
            let mut horizons = (2..=mind.depth.min(empties)).map(Horizon::Depth);
            self.apart(|searcher| horizons.try_for_each(|horizon| rethink(searcher, horizon)));
        }
        ScoredMove::new(
            ideas[0].square.into(),
            ideas[0].value,
            reached == Horizon::PROOF || Portable.is_over(ideas[0].after),
            reached.depth(empties) as u32,
        )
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
