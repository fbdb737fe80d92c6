//! The transposition table that all threads and all searches share.
//!
//! A bucket is one cache line with three entries. Each holds the whole position, so there are no false
//! hits, and a sequence lock guards the bucket, so there are no torn reads. Nobody waits: a reader that
//! meets a writer misses, and a second writer drops its entry. The table is never cleared; entries age.
//!
//! | word | 0 | 1 | 2, 3 | 4, 5 | 6, 7 |
//! |---|---|---|---|---|---|
//! | holds | sequence, data 0 | data 1, data 2 | position 0 | position 1 | position 2 |

use std::{
    io,
    marker::PhantomData,
    sync::atomic::{
        AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

use super::hash::{hash, scale};
use crate::{
    memory::{CacheLine, Memory, prefetch},
    rules::{Sides, Square},
    search::tree::{Confidence, MAX_SCORE, MAX_VALUE},
};

const SLOTS: usize = 3;
/// One store in this many is counted towards ageing, which keeps the counter uncontended.
const STORE_SAMPLE: u64 = 64;

/// What a finished search of a position showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: i32,
    pub upper: i32,
    /// A move worth trying first. It proves nothing.
    pub hint: Square,
    pub depth: i32,
    pub confidence: Confidence,
}

impl Entry {
    /// The outcome of a fail-soft search with the open window `alpha..beta`.
    #[inline(always)]
    pub fn new(
        score: i32,
        (alpha, beta): (i32, i32),
        hint: Square,
        depth: i32,
        confidence: Confidence,
    ) -> Self {
        let lower = if score > alpha { score } else { -MAX_VALUE };
        let upper = if score < beta { score } else { MAX_VALUE };
        Self { lower, upper, hint, depth, confidence }
    }

    /// The bound that puts the score outside the open window `alpha..beta`, if there is one.
    #[inline(always)]
    pub fn cutoff(self, alpha: i32, beta: i32) -> Option<i32> {
        if self.lower >= beta { Some(self.lower) } else { (self.upper <= alpha).then_some(self.upper) }
    }

    /// The score, if the bounds leave only one.
    #[inline(always)]
    pub fn score(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// What to keep when `self` is found for a position that already has `old`.
    #[inline(always)]
    fn merged<U: Unit>(self, old: Self) -> Self {
        let hint = if self.lower == -MAX_VALUE { old.hint } else { self.hint };
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        match (self.depth, self.confidence).cmp(&(old.depth, old.confidence)) {
            std::cmp::Ordering::Less => old,
            std::cmp::Ordering::Equal if U::HOLDS_BOTH_BOUNDS && lower <= upper => {
                Self { lower, upper, hint, ..self }
            }
            _ => Self { hint, ..self },
        }
    }

    #[inline(always)]
    fn pack<U: Unit>(self, age: u32) -> u32 {
        let hint = self.hint.index() as u32 | (self.confidence as u32) << 6;
        u32::from(U::pack(self.lower, self.upper)) | hint << 16 | (self.depth as u32 | age << 6) << 24
    }

    #[inline(always)]
    fn unpack<U: Unit>(data: u32) -> Self {
        let (lower, upper) = U::unpack(data as u16);
        let confidence = Confidence::ALL[(data >> 22 & 3) as usize];
        Self { lower, upper, hint: Square::from_low_bits(data >> 16), confidence, depth: depth_of(data) }
    }
}

#[inline(always)]
fn depth_of(data: u32) -> i32 {
    (data >> 24 & 63) as i32
}

/// What a table's bounds are counted in, and so how they fit into 16 bits.
pub trait Unit {
    const HOLDS_BOTH_BOUNDS: bool;

    fn pack(lower: i32, upper: i32) -> u16;

    fn unpack(bounds: u16) -> (i32, i32);
}

/// Whole discs: a byte for each bound.
pub struct Scores;

impl Unit for Scores {
    const HOLDS_BOTH_BOUNDS: bool = true;

    #[inline(always)]
    fn pack(lower: i32, upper: i32) -> u16 {
        u16::from_le_bytes([lower.max(-MAX_SCORE) as u8, upper.min(MAX_SCORE) as u8])
    }

    #[inline(always)]
    fn unpack(bounds: u16) -> (i32, i32) {
        ((bounds as i8).into(), ((bounds >> 8) as i8).into())
    }
}

/// Fractions of a disc: one number, and a bit for each bound that it is.
pub struct Values;

impl Unit for Values {
    const HOLDS_BOTH_BOUNDS: bool = false;

    #[inline(always)]
    fn pack(lower: i32, upper: i32) -> u16 {
        let value = if lower > -MAX_VALUE { lower } else { upper };
        (value << 2 | i32::from(value == lower) << 1 | i32::from(value == upper)) as u16
    }

    #[inline(always)]
    fn unpack(bounds: u16) -> (i32, i32) {
        let value = i32::from(bounds as i16 >> 2);
        (if bounds & 2 != 0 { value } else { -MAX_VALUE }, if bounds & 1 != 0 { value } else { MAX_VALUE })
    }
}

pub struct Table<U> {
    unit: PhantomData<U>,
    memory: Memory,
    sampled_stores: AtomicU64,
    /// The age advances about once for each tableful of stores.
    age_shift: u32,
}

impl<U: Unit> Table<U> {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = Memory::new(bytes)?;
        let age_shift = ((memory.lines().len() * SLOTS) as u64 / STORE_SAMPLE).max(1).ilog2();
        Ok(Self { unit: PhantomData, memory, sampled_stores: AtomicU64::new(0), age_shift })
    }

    /// Writes to every page and changes nothing, so searches may run meanwhile.
    pub fn touch_pages(&self) {
        for CacheLine(words) in self.memory.lines().iter().step_by(4096 / size_of::<CacheLine>()) {
            words[0].compare_exchange(0, 0, Relaxed, Relaxed).ok();
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, sides: Sides) {
        prefetch(self.bucket(hash(sides)));
    }

    #[inline(always)]
    pub fn get(&self, sides: Sides) -> Option<Entry> {
        let CacheLine(words) = self.bucket(hash(sides));
        let head = words[0].load(Acquire);
        let data = slot_data(head, words[1].load(Relaxed))[find(words, sides)?];
        fence(Acquire);
        (head & 1 == 0 && words[0].load(Relaxed) == head).then(|| Entry::unpack::<U>(data))
    }

    #[inline(always)]
    pub fn put(&self, sides: Sides, entry: Entry) {
        let hash = hash(sides);
        let CacheLine(words) = self.bucket(hash);
        let head = words[0].load(Relaxed);
        if head & 1 != 0 || words[0].compare_exchange(head, head | 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);

        if hash.is_multiple_of(STORE_SAMPLE) {
            self.sampled_stores.fetch_add(1, Relaxed);
        }
        let age = (self.sampled_stores.load(Relaxed) >> self.age_shift) as u32 & 3;
        let mut data = slot_data(head, words[1].load(Relaxed));
        if let Some(slot) = find(words, sides) {
            data[slot] = entry.merged::<U>(Entry::unpack::<U>(data[slot])).pack::<U>(age);
        } else {
            let slot = (0..SLOTS).min_by_key(|&slot| worth(data[slot], age)).unwrap_or(0);
            data[slot] = entry.pack::<U>(age);
            words[2 + 2 * slot].store(sides.player, Relaxed);
            words[3 + 2 * slot].store(sides.opponent, Relaxed);
        }
        words[1].store(u64::from(data[1]) | u64::from(data[2]) << 32, Relaxed);
        words[0].store(u64::from((head as u32).wrapping_add(2)) | u64::from(data[0]) << 32, Release);
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &CacheLine {
        let lines = self.memory.lines();
        &lines[scale(hash, lines.len())]
    }
}

#[inline(always)]
fn slot_data(head: u64, tail: u64) -> [u32; SLOTS] {
    [(head >> 32) as u32, tail as u32, (tail >> 32) as u32]
}

/// An unused slot reads as the empty board, which has no moves and so is never looked up.
#[inline(always)]
fn find(words: &[AtomicU64; 8], sides: Sides) -> Option<usize> {
    (0..SLOTS).find(|slot| {
        (words[2 + 2 * slot].load(Relaxed) ^ sides.player)
            | (words[3 + 2 * slot].load(Relaxed) ^ sides.opponent)
            == 0
    })
}

/// Deep entries saved the most work; old ones probably belong to a search that is over.
#[inline(always)]
fn worth(data: u32, age: u32) -> i32 {
    const STALENESS: [i32; 4] = [0, 2, 6, 64];
    if data == 0 { i32::MIN } else { depth_of(data) - STALENESS[(age.wrapping_sub(data >> 30) & 3) as usize] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry_for(sides: Sides) -> Entry {
        let score = (hash(sides) % 129) as i32 - 64;
        Entry::new(score, (-65, 65), Square::from_low_bits(sides.player as u32), 20, Confidence::Proven)
    }

    #[test]
    fn racing_writers_never_show_a_reader_another_positions_entry() {
        let table = Table::<Scores>::new(64).unwrap();
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    let mut dice = fastrand::Rng::with_seed(seed);
                    let mut hits = 0;
                    while hits < 20_000 {
                        let sides = Sides { player: dice.u64(1..4), opponent: dice.u64(1..4) << 8 };
                        if let Some(entry) = table.get(sides) {
                            assert_eq!(entry, entry_for(sides));
                            hits += 1;
                        }
                        table.put(sides, entry_for(sides));
                    }
                });
            }
        });
    }

    #[test]
    fn a_guess_never_tightens_a_proof() {
        let (table, sides) = (Table::<Scores>::new(64).unwrap(), Sides { player: 1, opponent: 2 });
        let hint = Square::from_low_bits(2);
        table.put(sides, Entry::new(10, (9, 9), hint, 20, Confidence::High));
        table.put(sides, Entry::new(20, (21, 21), hint, 20, Confidence::Proven));
        table.put(sides, Entry::new(12, (11, 11), hint, 20, Confidence::High));
        let kept = table.get(sides).unwrap();
        assert_eq!((kept.lower, kept.upper, kept.confidence), (-64, 20, Confidence::Proven));
    }
}
