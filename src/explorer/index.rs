//! Every visit of a game to a position, in twelve bytes, sorted so that counting them is a binary search.

use std::thread;

use crate::rules::{Color, Move, Position, Square, Symmetry, mix};

/// The bits that a [`Visit`] has for the number of its game.
const GAME_BITS: u32 = 23;
pub const MOST_GAMES: usize = 1 << GAME_BITS;
const LAYERS: usize = 2 * 65;
/// With more visits than this, it is quicker to go through a player's games than through a position's.
const CROWD: usize = 256;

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
        mix(mix(discs(Color::Black)) ^ discs(Color::White)) >> 3
    }

    /// The same number for a move and its mirror images. A pass and the end of the game share the last.
    fn number_of(self, action: Option<Move>) -> u32 {
        let Some(square) = action.and_then(Move::square).map(|square| self.symmetry.apply(square)) else {
            return 64;
        };
        self.canonical.first_image_of(square).index() as u32
    }

    /// No game is in one layer twice, even if it has a pass.
    fn layer(self) -> usize {
        2 * self.canonical.board.empties().len() + self.canonical.to_move as usize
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

    /// What the visits of one run have in common.
    fn run(self) -> (u64, u32) {
        (self.hash(), self.move_ending_and_game >> GAME_BITS)
    }

    /// Another visit of the same run.
    fn by(self, game: u32, symmetry: u32) -> Self {
        Self {
            hash_and_symmetry: self.hash() << 3 | u64::from(symmetry),
            move_ending_and_game: self.run().1 << GAME_BITS | game,
        }
    }
}

/// A layer for each number of empties and side to move, so that none is large enough to be costly to grow or to sort.
#[derive(Default)]
pub struct Index(Vec<Layer>);

#[derive(Default)]
struct Layer {
    visits: Vec<Visit>,
    /// For each game, the number of its run from 1, above three bits of its symmetry. Kept only if there is a crowd.
    run_of_game: Vec<u32>,
}

impl Layer {
    fn finish(&mut self, new_number: &[usize]) {
        for visit in &mut self.visits {
            visit.move_ending_and_game ^= (visit.game() ^ new_number[visit.game()]) as u32;
        }
        self.visits.sort_unstable_by_key(|visit| {
            u128::from(visit.hash()) << 32 | u128::from(visit.move_ending_and_game)
        });
        self.visits.shrink_to_fit();
        if self.visits.chunk_by(|one, other| one.hash() == other.hash()).any(|visits| visits.len() > CROWD) {
            self.run_of_game = vec![0; new_number.len()];
            for (run, number) in self.visits.chunk_by(|one, other| one.run() == other.run()).zip(1..) {
                for visit in run {
                    self.run_of_game[visit.game()] = number << 3 | visit.symmetry().index() as u32;
                }
            }
        }
    }
}

impl Index {
    pub const EMPTY: Self = Self(Vec::new());

    pub fn add(&mut self, position: Position, next: Option<Move>, ending: Ending, game: usize) {
        let key = Key::new(position);
        self.0.resize_with(LAYERS, Layer::default);
        self.0[key.layer()].visits.push(Visit {
            hash_and_symmetry: key.hash() << 3 | key.symmetry.index() as u64,
            move_ending_and_game: (key.number_of(next) << 2 | ending as u32) << GAME_BITS | game as u32,
        });
    }

    /// Gives each game its `new_number`, and makes the index ready for use.
    pub fn finish(&mut self, new_number: &[usize]) {
        let finish = |layer: &mut Layer| layer.finish(new_number);
        let (late, early) = self.0.split_at_mut_checked(LAYERS / 2).unwrap_or_default();
        thread::scope(|scope| {
            scope.spawn(|| early.iter_mut().for_each(finish));
            late.iter_mut().for_each(finish);
        });
    }

    pub fn visits(&self, key: Key) -> &[Visit] {
        equal_part(self.0.get(key.layer()).map_or(&[], |layer| &layer.visits), key.hash(), Visit::hash)
    }

    /// Only the visits of these `games`, which are in order.
    pub fn visits_of(&self, key: Key, games: &[u32]) -> Vec<Visit> {
        let visits = self.visits(key);
        if visits.len() <= CROWD {
            let is_chosen = |visit: &Visit| games.binary_search(&(visit.game() as u32)).is_ok();
            return visits.iter().copied().filter(is_chosen).collect();
        }
        let run_of_game = &self.0[key.layer()].run_of_game;
        let runs = Vec::from_iter(runs(visits));
        let first = run_of_game[visits[0].game()] >> 3;
        let mut chosen = vec![Vec::new(); runs.len()];
        for &game in games {
            let entry = run_of_game[game as usize];
            let number = (entry >> 3).wrapping_sub(first) as usize;
            if let Some(run) = runs.get(number) {
                chosen[number].push(run[0].by(game, entry & 7));
            }
        }
        chosen.concat()
    }
}

/// Those of a position's [`runs`] that went on with `square` or a mirror image of it.
pub fn going_on<'a>(runs: &'a [&'a [Visit]], key: Key, square: Square) -> &'a [&'a [Visit]] {
    equal_part(runs, key.number_of(Some(square.into())), |run| run[0].move_number())
}

/// A position's `visits` in runs of one move and one ending. Each has its games in order.
pub fn runs(mut visits: &[Visit]) -> impl Iterator<Item = &[Visit]> {
    std::iter::from_fn(move || {
        let first = visits.first()?.run();
        visits.split_off(..visits.partition_point(|visit| visit.run() == first))
    })
}

fn equal_part<V: Copy, T: Ord>(items: &[V], wanted: T, of: fn(V) -> T) -> &[V] {
    let rest = &items[items.partition_point(|&item| of(item) < wanted)..];
    &rest[..rest.partition_point(|&item| of(item) == wanted)]
}
