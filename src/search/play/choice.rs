//! The move of a [`Level`] below 10: drawn from the model of people, and at the top levels checked by a search.

use std::cmp::Reverse;

use super::{
    level::Level,
    mind::{Luck, Mind, Thought},
};
use crate::{
    eval::Value,
    rules::{
        Sides,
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
    /// How much better than its value it seems to a level that searches.
    bias: Value,
}

impl Searcher {
    /// For a position in which a disc can be placed. If time runs out, what it has seen by then decides.
    pub fn choose_as(&mut self, level: Level, sides: Sides, seed: u64, limits: &Limits) -> ScoredMove {
        self.begin(limits);
        let luck = Luck::new(seed, sides);
        let mut mind = Mind::of(level, sides, luck);
        let mut ideas = self.ideas(mind, sides, luck).unwrap_or_else(|Stopped| {
            mind.sight.counts_from = 0;
            self.ideas(mind, sides, luck).expect("only counting out can be stopped")
        });
        self.think(mind, sides.empty_count(), &mut ideas).ok();

        let Candidate { square, after, value, horizon, .. } = ideas[0].candidate;
        let depth = horizon.depth(sides.empty_count()) as u32;
        ScoredMove::new(square.into(), value, horizon == Horizon::PROOF || Portable.is_over(after), depth)
    }

    /// Every legal move, with the greatest urge first.
    fn ideas(&mut self, mind: Mind, sides: Sides, luck: Luck) -> Result<Vec<Idea>, Stopped> {
        let prospects = self.prospects(sides, mind.sight)?;
        let mut urges = Vec::from_iter(prospects.iter().zip(mind.urges(sides, &prospects, luck)));
        urges.sort_by_key(|&(_, urge)| Reverse(urge));
        let mut ideas = Vec::with_capacity(urges.len());
        for (prospect, urge) in urges {
            let mut candidate = self.candidate(sides, prospect.square);
            candidate.record(prospect.values[2], mind.sight.horizon(sides), Vec::new());
            ideas.push(Idea {
                candidate,
                bias: mind.thought.map_or(Value::ZERO, |thought| thought.worth(urge)),
            });
        }
        Ok(ideas)
    }

    /// Puts the choice first.
    fn think(&mut self, mind: Mind, empties: i32, ideas: &mut Vec<Idea>) -> Result<(), Stopped> {
        let foresight = Horizon::Depth(mind.foresight);
        for place in 0..ideas.len() {
            if self.wins_outright(&mut ideas[place].candidate, foresight)? {
                ideas.swap(0, place);
                return Ok(());
            }
        }
        loop {
            if let Some(thought) = mind.thought {
                self.search_ideas(thought, empties, ideas)?;
            }
            if !self.loses_outright(&mut ideas[0].candidate, foresight)? || ideas.len() == 1 {
                return Ok(());
            }
            ideas.remove(0);
        }
    }

    fn search_ideas(&mut self, thought: Thought, empties: i32, ideas: &mut [Idea]) -> Result<(), Stopped> {
        if empties <= thought.counts_from {
            return self.rethink(ideas, [Horizon::PROOF]);
        }
        let horizons = (2..=thought.depth.min(empties)).map(Horizon::Depth);
        self.apart(TABLE_BYTES, |searcher| searcher.rethink(ideas, horizons))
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
