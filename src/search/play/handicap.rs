//! The move of a weaker [`Level`](super::Level): the best as it seems through that level's biases.

use std::cmp::Reverse;

use super::level::Mind;
use crate::{
    eval::DISC,
    rules::{
        Position,
        kernel::{Backend, Portable},
    },
    search::{
        Limits, ScoredMove, Stopped,
        analysis::Candidate,
        tree::{Horizon, MAX_VALUE, Range, Searcher},
    },
};

/// After this many positions a level looks no deeper, which keeps its slowest move quick.
const ENOUGH_NODES: u64 = 40_000;
const TABLE_BYTES: usize = 256 << 10;

struct Idea {
    candidate: Candidate,
    bias: i32,
}

impl Searcher {
    /// For a position in which a disc can be placed. If time runs out, the last finished depth decides.
    pub fn choose_as(&mut self, mind: Mind, position: Position, seed: u64, limits: &Limits) -> ScoredMove {
        self.begin(limits);
        let idea = |square| Idea {
            candidate: self.candidate(position.sides(), square),
            bias: mind.bias(position, square, seed),
        };
        let mut ideas: Vec<_> = position.legal_moves().iter().map(idea).collect();
        ideas.sort_by_key(|idea| Reverse(idea.candidate.value + idea.bias));
        self.think(mind, position.sides().empty_count(), &mut ideas).ok();

        let Candidate { square, after, value, horizon, .. } = ideas[0].candidate;
        let depth = horizon.depth(position.sides().empty_count()) as u32;
        ScoredMove::new(square.into(), value, horizon == Horizon::PROOF || Portable.is_over(after), depth)
    }

    /// Puts the choice first.
    fn think(&mut self, mind: Mind, empties: i32, ideas: &mut Vec<Idea>) -> Result<(), Stopped> {
        let foresight = Horizon::Depth(mind.foresight);
        for place in (0..ideas.len()).filter(|_| mind.foresight > 0) {
            if self.wins_outright(&mut ideas[place].candidate, foresight)? {
                ideas.swap(0, place);
                return Ok(());
            }
        }
        loop {
            if empties <= mind.counts_from {
                self.rethink(ideas, [Horizon::PROOF])?;
            } else if mind.depth > 1 {
                let horizons = (2..=mind.depth.min(empties)).map(Horizon::Depth);
                self.apart(TABLE_BYTES, |searcher| searcher.rethink(ideas, horizons))?;
            }
            if mind.foresight == 0
                || !self.loses_outright(&mut ideas[0].candidate, foresight)?
                || ideas.len() == 1
            {
                return Ok(());
            }
            ideas.remove(0);
        }
    }

    fn rethink(
        &mut self,
        ideas: &mut [Idea],
        horizons: impl IntoIterator<Item = Horizon>,
    ) -> Result<(), Stopped> {
        let enough = self.nodes + ENOUGH_NODES;
        for horizon in horizons {
            let (place, value) = self.favourite(ideas, horizon)?;
            ideas[..=place].rotate_right(1);
            ideas[0].candidate.record(value, horizon, Vec::new());
            if self.nodes >= enough || value == MAX_VALUE {
                break;
            }
        }
        Ok(())
    }

    /// The place and the value of the idea that seems best. The others need only be refuted.
    fn favourite(&mut self, ideas: &[Idea], horizon: Horizon) -> Result<(usize, i32), Stopped> {
        let score = |searcher: &mut Self, idea: &Idea, guess: i32, least: i32| {
            let range = Range { least: -MAX_VALUE, most: -least };
            searcher.score(idea.candidate.after, horizon.after_move(), -guess, range).map(|value| -value)
        };
        let mut best = (0, score(self, &ideas[0], ideas[0].candidate.value, -MAX_VALUE)?);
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
