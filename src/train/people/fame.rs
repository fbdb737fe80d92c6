//! Counting the games that reach each position, with recent ones counting for more.

use std::collections::HashMap;

use crate::{
    eval::people::familiar::{Entry, FEWEST_EMPTIES, MOST_FAME, key},
    notation::Record,
    rules::kernel::{Backend, Portable},
};

/// What is left of a game a year later.
const FADING: f32 = 0.8;
/// A position with fewer games than this is forgotten.
const LEAST_GAMES: f32 = 0.5;
const MOST_ENTRIES: usize = 100_000;

/// The games, by the key of a position.
#[derive(Default)]
pub struct Fame(HashMap<u32, f32>);

impl Fame {
    pub fn add_year(&mut self, records: &[Record]) {
        self.0.values_mut().for_each(|games| *games *= FADING);
        for game in records.iter().map(|record| &record.game) {
            let turns = game.positions().zip(game.turns());
            let reached =
                turns.filter_map(|(before, turn)| Some(Portable.play(before.sides(), turn.action.square()?)));
            for sides in reached.take_while(|sides| sides.empty_count() >= FEWEST_EMPTIES) {
                *self.0.entry(key(sides)).or_default() += 1.0;
            }
        }
    }

    /// The most famous positions, as the model looks them up.
    pub fn entries(&self) -> Vec<Entry> {
        let fame = |games: f32| (1 + (4.0 * (games / LEAST_GAMES).log2()) as u32).min(MOST_FAME);
        let known = self.0.iter().filter(|&(_, &games)| games >= LEAST_GAMES);
        let mut entries: Vec<u32> = known.map(|(key, &games)| key | fame(games)).collect();
        entries.sort_unstable_by_key(|entry| (!entry & MOST_FAME, *entry));
        entries.truncate(MOST_ENTRIES);
        entries.sort_unstable();
        entries.into_iter().map(u32::to_le_bytes).collect()
    }
}
