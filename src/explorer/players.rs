//! Who played which games of an archive.

use std::{collections::BTreeMap, ops::Bound};

use super::{
    filter::{Filter, PlayerGames, suggested},
    name::Name,
};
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
    /// Fewer than the seats, for one who has played both sides of a game.
    game_count: usize,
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
        self.all.push(Player { spelling: spelling.into(), name, seats: Vec::new(), game_count: 0 });
        number
    }

    /// Gives each game its `new_number`.
    pub fn finish(&mut self, new_number: &[usize]) {
        self.numbers.clear();
        for Player { seats, game_count, .. } in &mut self.all {
            for seat in seats.iter_mut() {
                *seat = Seat::new(new_number[seat.game() as usize], seat.color());
            }
            seats.sort_unstable();
            seats.shrink_to_fit();
            *game_count = seats.chunk_by(|one, other| one.game() == other.game()).count();
        }
    }

    /// A whole name has even the rarest of the `wanted` words, and one that was cut has at least one of them.
    pub fn found_by(&self, wanted: &Name) -> Vec<&Player> {
        let with_word =
            wanted.words().iter().map(|word| self.by_word.get(word).map_or(&[][..], Vec::as_slice));
        let whole = with_word.min_by_key(|players| players.len()).unwrap_or_default().to_vec();
        self.with_cut_names(whole, wanted).filter(|player| wanted.finds(&player.name)).collect()
    }

    /// Only those are tried who have a word that begins with the longest of the `typed` ones, or a name that was cut.
    pub fn suggested_by(&self, typed: &Name) -> Vec<&str> {
        let Some(longest) = typed.words().iter().max_by_key(|word| word.len()) else { return Vec::new() };
        let from_there = self.by_word.range::<str, _>((Bound::Included(&**longest), Bound::Unbounded));
        let begun = from_there.take_while(|(word, _)| word.starts_with(longest));
        let candidates = begun.flat_map(|(_, numbers)| numbers).copied().collect();
        let players = self.with_cut_names(candidates, typed).filter(|player| typed.suggests(&player.name));
        suggested(players.map(|player| PlayerGames { name: &player.spelling, games: player.game_count }))
    }

    /// The `candidates`, and those whose name may be cut and has one of the `wanted` words. Each comes once.
    fn with_cut_names(&self, mut candidates: Vec<u32>, wanted: &Name) -> impl Iterator<Item = &Player> {
        candidates.extend(wanted.words().iter().filter_map(|word| self.cut_by_word.get(word)).flatten());
        candidates.sort_unstable();
        candidates.dedup();
        candidates.into_iter().map(|number| &self.all[number as usize])
    }
}
