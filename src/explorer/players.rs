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

/// For each word, the seats whose player has it in their name, in order. A seat is twice the number of a game, plus
/// one for white.
#[derive(Default)]
pub struct Players(BTreeMap<String, Vec<u32>>);

impl Players {
    pub const EMPTY: Self = Self(BTreeMap::new());

    pub fn add(&mut self, name: &str, game: usize, color: Color) {
        for word in words_of(name) {
            self.0.entry(word).or_default().push(2 * game as u32 + color as u32);
        }
    }

    /// Gives each game its `new_number`.
    pub fn finish(&mut self, new_number: &[usize]) {
        for seats in self.0.values_mut() {
            seats.iter_mut().for_each(|seat| *seat = 2 * new_number[*seat as usize / 2] as u32 + *seat % 2);
            seats.sort_unstable();
            seats.shrink_to_fit();
        }
    }

    /// In order, those in which a player with all these words had `color`, or either.
    pub fn games_of(&self, wanted: &str, color: Option<Color>) -> Vec<usize> {
        let mut lists =
            Vec::from_iter(words_of(wanted).map(|word| self.0.get(&word).map_or(&[][..], Vec::as_slice)));
        lists.sort_by_key(|seats| seats.len());
        let Some((fewest, others)) = lists.split_first() else { return Vec::new() };
        let fits = |seat: &&u32| {
            color.is_none_or(|color| *seat % 2 == color as u32)
                && others.iter().all(|seats| seats.binary_search(seat).is_ok())
        };
        let mut games = Vec::from_iter(fewest.iter().filter(fits).map(|seat| *seat as usize / 2));
        games.dedup();
        games
    }
}
