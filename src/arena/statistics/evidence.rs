use std::collections::HashSet;

use super::pairs::Pairs;

/// The pairs of games between two players in which neither game had been played before.
#[derive(Default)]
pub struct Evidence {
    /// For the first player.
    pub pairs: Pairs,
    /// How many pairs were left out for a repeat.
    pub repeats: u32,
    seen: HashSet<u64>,
}

impl Evidence {
    /// The `games` are known by their fingerprints. Gives the pair's result back if it has one, and it counts.
    pub fn add(&mut self, games: [u64; 2], half_points: Option<usize>) -> Option<usize> {
        let is_new = games.map(|game| self.seen.insert(game)) == [true, true];
        self.repeats += u32::from(!is_new);
        half_points.filter(|_| is_new).inspect(|&half_points| self.pairs.add(half_points))
    }
}
