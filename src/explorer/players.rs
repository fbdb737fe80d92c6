//! Who played which games of an archive.

use std::collections::BTreeMap;

use super::{filter::Filter, name::Name};
use crate::rules::Color;

/// For each word, the numbers of the players who have it in their name.
type ByWord = BTreeMap<String, Vec<u32>>;

/// Players are numbered as they are met.
#[derive(Default)]
pub struct Players {
    numbers: BTreeMap<String, u32>,
    all: Vec<Player>,
    by_word: ByWord,
    /// Only the names that may have been cut short.
    cut_by_word: ByWord,
}

pub struct Player {
    pub spelling: String,
    name: Name,
    /// In order.
    seats: Vec<Seat>,
}

/// The number of a game, above one bit for the colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seat(u32);

impl Seat {
    fn new(game: usize, color: Color) -> Self {
        Self((game as u32) << 1 | u32::from(color == Color::White))
    }

    fn game(self) -> u32 {
        self.0 >> 1
    }

    fn color(self) -> Color {
        if self.0 & 1 == 0 { Color::Black } else { Color::White }
    }
}

impl Player {
    /// In order, those with a colour that the `filter` allows.
    pub fn games(&self, filter: Filter<'_>) -> Vec<u32> {
        let seats = self.seats.iter().filter(|seat| filter.allows(seat.color()));
        let mut games = Vec::from_iter(seats.map(|seat| seat.game()));
        games.dedup();
        games
    }
}

impl Players {
    pub const EMPTY: Self = Self {
        numbers: BTreeMap::new(),
        all: Vec::new(),
        by_word: BTreeMap::new(),
        cut_by_word: BTreeMap::new(),
    };

    pub fn add(&mut self, spelling: &str, game: usize, color: Color) {
        let number = self.numbers.get(spelling).copied().unwrap_or_else(|| self.enrol(spelling));
        self.all[number as usize].seats.push(Seat::new(game, color));
    }

    fn enrol(&mut self, spelling: &str) -> u32 {
        let number = self.all.len() as u32;
        let name = Name::new(spelling);
        for word in name.words() {
            self.by_word.entry(word.clone()).or_default().push(number);
            if name.may_be_cut() {
                self.cut_by_word.entry(word.clone()).or_default().push(number);
            }
        }
        self.numbers.insert(spelling.into(), number);
        self.all.push(Player { spelling: spelling.into(), name, seats: Vec::new() });
        number
    }

    /// Gives each game its `new_number`.
    pub fn finish(&mut self, new_number: &[usize]) {
        self.numbers.clear();
        for Player { seats, .. } in &mut self.all {
            for seat in seats.iter_mut() {
                *seat = Seat::new(new_number[seat.game() as usize], seat.color());
            }
            seats.sort_unstable();
            seats.shrink_to_fit();
        }
    }

    /// A whole name has even the rarest of the `wanted` words, and one that was cut has at least one of them.
    pub fn found_by(&self, wanted: &Name) -> Vec<&Player> {
        let with_word =
            wanted.words().iter().map(|word| self.by_word.get(word).map_or(&[][..], Vec::as_slice));
        let mut candidates = with_word.min_by_key(|players| players.len()).unwrap_or_default().to_vec();
        candidates.extend(wanted.words().iter().filter_map(|word| self.cut_by_word.get(word)).flatten());
        candidates.sort_unstable();
        candidates.dedup();
        let players = candidates.into_iter().map(|number| &self.all[number as usize]);
        players.filter(|player| wanted.finds(&player.name)).collect()
    }
}
