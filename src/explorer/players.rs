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
    /// For each player, in order. A seat is twice the number of a game, plus one for white.
    seats: Vec<Vec<u32>>,
}

impl Players {
    pub const EMPTY: Self = Self { numbers: BTreeMap::new(), by_word: BTreeMap::new(), seats: Vec::new() };

    pub fn add(&mut self, name: &str, game: usize, color: Color) {
        let player = *self.numbers.entry(name.into()).or_insert(self.seats.len());
        if player == self.seats.len() {
            self.seats.push(Vec::new());
            words_of(name).for_each(|word| self.by_word.entry(word).or_default().push(player));
        }
        self.seats[player].push(2 * game as u32 + color as u32);
    }

    /// Gives each game its `new_number`.
    pub fn finish(&mut self, new_number: &[usize]) {
        self.numbers.clear();
        for seats in &mut self.seats {
            seats.iter_mut().for_each(|seat| *seat = 2 * new_number[*seat as usize / 2] as u32 + *seat % 2);
            seats.sort_unstable();
            seats.shrink_to_fit();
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
        let mut games = Vec::new();
        for seats in fewest.iter().filter(fits).map(|&player| &self.seats[player]) {
            match color {
                Some(color) => {
                    games.extend(seats.iter().filter(|&seat| seat % 2 == color as u32).map(|seat| seat / 2))
                }
                None => games.extend(seats.iter().map(|seat| seat / 2)),
            }
        }
        // This sort merges lists that are in order already.
        games.sort();
        games.dedup();
        games
    }
}
