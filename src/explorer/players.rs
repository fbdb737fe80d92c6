//! Finding players by the words of their names.

use std::collections::BTreeMap;

use crate::rules::Color;

/// In small letters.
pub fn words_of(name: &str) -> impl Iterator<Item = String> {
    name.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Whether a player's `name` has all the `wanted` words, in any order and case.
pub fn has_words(name: &str, wanted: &str) -> bool {
    words_of(wanted).all(|word| words_of(name).any(|own| own == word))
}

/// Who played which games. Players are numbered as they are met.
#[derive(Default)]
pub struct Players {
    numbers: BTreeMap<String, usize>,
    /// For each word, the players who have it in their name, in order.
    by_word: BTreeMap<String, Vec<usize>>,
    /// For each player, the games with black and those with white, in order.
    games: Vec<[Vec<u32>; 2]>,
}

impl Players {
    pub const EMPTY: Self = Self { numbers: BTreeMap::new(), by_word: BTreeMap::new(), games: Vec::new() };

    pub fn add(&mut self, name: &str, game: usize, color: Color) {
        let player = *self.numbers.entry(name.into()).or_insert(self.games.len());
        if player == self.games.len() {
            self.games.push(Default::default());
            words_of(name).for_each(|word| self.by_word.entry(word).or_default().push(player));
        }
        self.games[player][color as usize].push(game as u32);
    }

    /// Gives each game its `new_number`.
    pub fn finish(&mut self, new_number: &[usize]) {
        self.numbers.clear();
        for games in self.games.as_flattened_mut() {
            games.iter_mut().for_each(|game| *game = new_number[*game as usize] as u32);
            games.sort_unstable();
            games.shrink_to_fit();
        }
    }

    /// In order, those in which a player with all these words had `color`, or either.
    pub fn games_of(&self, wanted: &str, color: Option<Color>) -> Vec<u32> {
        let mut lists = Vec::from_iter(
            words_of(wanted).map(|word| self.by_word.get(&word).map_or(&[][..], Vec::as_slice)),
        );
        lists.sort_by_key(|players| players.len());
        let Some((fewest, others)) = lists.split_first() else { return Vec::new() };
        let fits = |player: &&usize| others.iter().all(|players| players.binary_search(player).is_ok());
        let colors = color.map_or(0..2, |color| color as usize..color as usize + 1);
        let lists = fewest.iter().filter(fits).flat_map(|&player| &self.games[player][colors.clone()]);
        let mut games = Vec::from_iter(lists.map(Vec::as_slice)).concat();
        // This sort merges lists that are in order already.
        games.sort();
        games.dedup();
        games
    }
}
