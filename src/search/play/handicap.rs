//! The move of a weaker [`Level`](super::Level): the best as it seems through that level's biases.

use std::cmp::Reverse;

use super::level::Mind;
use crate::{
    eval::Value,
    rules::{
        Position,
        kernel::{Backend, Portable},
    },
    search::{
        Limits, ScoredMove, Stopped,
        analysis::Candidate,
        tree::Searcher,
        vocabulary::{Horizon, Range, even_floor},
    },
};

/// After this many positions a level looks no deeper, which keeps its slowest move quick.
const ENOUGH_NODES: u64 = 40_000;
const TABLE_BYTES: usize = 256 << 10;

struct Idea {
    candidate: Candidate,
    bias: Value,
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
            if self.nodes >= enough || value == Value::MAX {
                break;
            }
        }
        Ok(())
    }

    /// The place and the value of the idea that seems best. The others need only be refuted.
    fn favourite(&mut self, ideas: &[Idea], horizon: Horizon) -> Result<(usize, Value), Stopped> {
        let first = &ideas[0].candidate;
        let mut best_place = 0;
        let mut best_value = self.score_move(first.after, horizon, first.value, Range::all())?;
        for (place, idea) in ideas.iter().enumerate().skip(1) {
            let to_beat = best_value + ideas[best_place].bias - idea.bias;
            if to_beat >= Value::MAX {
                continue;
            }
            // Final scores are even, and a search to the end takes no other limit.
            let least = if horizon.is_end() { even_floor(to_beat) } else { to_beat };
            let range = Range::at_least(least.max(Value::MIN));
            let value = self.score_move(idea.candidate.after, horizon, least, range)?;
            if value > to_beat {
                best_place = place;
                best_value = value;
            }
        }
        Ok((best_place, best_value))
    }
}
