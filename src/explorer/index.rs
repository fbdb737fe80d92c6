//! Every visit of a game to a position, in twelve bytes, sorted so that counting them is a binary search.

use std::thread;

use crate::rules::{Color, Move, Position, Square, Symmetry, mix};

/// The bits that a [`Visit`] has for the number of its game.
const GAME_BITS: u32 = 23;
pub const MOST_GAMES: usize = 1 << GAME_BITS;
const LAYERS: usize = 65;

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Black,
    Draw,
    White,
    Unfinished,
}

/// In the order of sorting: a hash of the canonical position, the move made there, the ending, the game, and the
/// symmetry that made the position canonical.
///
/// The hash has 61 bits, so with ten million positions a lookup meets a stranger once in 10^11.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct Visit {
    hash_and_symmetry: u64,
    move_ending_and_game: u32,
}

/// A position as the index knows it.
#[derive(Clone, Copy)]
pub struct Key {
    canonical: Position,
    /// It takes the position to `canonical`.
    pub symmetry: Symmetry,
}

impl Key {
    pub fn new(position: Position) -> Self {
        let (canonical, symmetry) = position.canonical();
        Self { canonical, symmetry }
    }

    fn hash(self) -> u64 {
        let discs = |color| self.canonical.board.discs(color).bits();
        mix(mix(discs(Color::Black)) ^ discs(Color::White)).wrapping_add(8 * self.canonical.to_move as u64)
            >> 3
    }

    /// The same number for a move and its mirror images. A pass and the end of the game share the last.
    fn number_of(self, action: Option<Move>) -> u32 {
        let Some(square) = action.and_then(Move::square).map(|square| self.symmetry.apply(square)) else {
            return 64;
        };
        self.canonical.first_image_of(square).index() as u32
    }

    fn layer(self) -> usize {
        self.canonical.board.empties().len()
    }
}

impl Visit {
    fn hash(self) -> u64 {
        self.hash_and_symmetry >> 3
    }

    fn move_number(self) -> u32 {
        self.move_ending_and_game >> (GAME_BITS + 2)
    }

    pub fn ending(self) -> Ending {
        [Ending::Black, Ending::Draw, Ending::White, Ending::Unfinished]
            [(self.move_ending_and_game >> GAME_BITS & 3) as usize]
    }

    pub fn game(self) -> usize {
        self.move_ending_and_game as usize % MOST_GAMES
    }

    pub fn symmetry(self) -> Symmetry {
        Symmetry::ALL[(self.hash_and_symmetry & 7) as usize]
    }
}

/// A list for each number of empties, so that none is large enough to be costly to grow or to sort.
#[derive(Default)]
pub struct Index(Vec<Vec<Visit>>);

impl Index {
    pub const EMPTY: Self = Self(Vec::new());

    pub fn add(&mut self, position: Position, next: Option<Move>, ending: Ending, game: usize) {
        let key = Key::new(position);
        self.0.resize_with(LAYERS, Vec::new);
        self.0[key.layer()].push(Visit {
            hash_and_symmetry: key.hash() << 3 | key.symmetry.index() as u64,
            move_ending_and_game: (key.number_of(next) << 2 | ending as u32) << GAME_BITS | game as u32,
        });
    }

    /// Gives each game its `new_number`, and makes the index ready for use.
    pub fn finish(&mut self, new_number: &[usize]) {
        let finish = |layer: &mut Vec<Visit>| {
            for visit in layer.iter_mut() {
                visit.move_ending_and_game ^= (visit.game() ^ new_number[visit.game()]) as u32;
            }
            layer.sort_unstable_by_key(|visit| {
                u128::from(visit.hash()) << 32 | u128::from(visit.move_ending_and_game)
            });
            layer.shrink_to_fit();
        };
        let (late, early) = self.0.split_at_mut_checked(LAYERS / 2).unwrap_or_default();
        thread::scope(|scope| {
            scope.spawn(|| early.iter_mut().for_each(finish));
            late.iter_mut().for_each(finish);
        });
    }

    pub fn visits(&self, key: Key) -> &[Visit] {
        equal_part(self.0.get(key.layer()).map_or(&[], Vec::as_slice), key.hash(), Visit::hash)
    }
}

/// Those of a position's [`runs`] that went on with `square` or a mirror image of it.
pub fn going_on<'a>(runs: &'a [&'a [Visit]], key: Key, square: Square) -> &'a [&'a [Visit]] {
    equal_part(runs, key.number_of(Some(square.into())), |run| run[0].move_number())
}

/// Those of a position's `visits` that are by these `games`, which are in order. In each run, the shorter list is
/// looked up in the longer.
pub fn of_games(visits: &[Visit], games: &[usize]) -> Vec<Visit> {
    let mut found = Vec::new();
    for run in runs(visits) {
        if run.len() < games.len() {
            found.extend(run.iter().filter(|visit| games.binary_search(&visit.game()).is_ok()));
        } else {
            found.extend(
                games
                    .iter()
                    .filter_map(|game| Some(run[run.binary_search_by_key(game, |visit| visit.game()).ok()?])),
            );
        }
    }
    found
}

/// A position's `visits` in runs of one move and one ending. Each has its games in order.
pub fn runs(mut visits: &[Visit]) -> impl Iterator<Item = &[Visit]> {
    std::iter::from_fn(move || {
        let kind = |visit: &Visit| visit.move_ending_and_game >> GAME_BITS;
        let first = kind(visits.first()?);
        visits.split_off(..visits.partition_point(|visit| kind(visit) == first))
    })
}

fn equal_part<V: Copy, T: Ord>(items: &[V], wanted: T, of: fn(V) -> T) -> &[V] {
    let rest = &items[items.partition_point(|&item| of(item) < wanted)..];
    &rest[..rest.partition_point(|&item| of(item) == wanted)]
}
