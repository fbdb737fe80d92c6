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

use super::{
    entry::{Entry, Packed, depth_of},
    hash::{hash, scale},
};
use crate::{
    memory::{CacheLine, Memory, prefetch},
    rules::Sides,
};

const SLOTS: usize = 3;
/// One store in this many is counted towards ageing, which keeps the counter uncontended.
const STORE_SAMPLE: u64 = 64;
/// A slot's data is a packed entry, and in the two bits above that, its age.
const AGE_SHIFT: u32 = 30;

pub struct Table<U> {
    unit: PhantomData<U>,
    memory: Memory,
    sampled_stores: AtomicU64,
    /// The age advances about once for each tableful of stores.
    age_shift: u32,
}

impl<U: Packed> Table<U> {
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
    pub fn get(&self, sides: Sides) -> Option<Entry<U>> {
        let CacheLine(words) = self.bucket(hash(sides));
        let head = words[0].load(Acquire);
        let data = slot_data(head, words[1].load(Relaxed))[find(words, sides)?];
        fence(Acquire);
        let is_whole = head & 1 == 0 && words[0].load(Relaxed) == head;
        is_whole.then(|| Entry::unpack(data))
    }

    #[inline(always)]
    pub fn put(&self, sides: Sides, entry: Entry<U>) {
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
            data[slot] = entry.merged(Entry::unpack(data[slot])).pack() | age << AGE_SHIFT;
        } else {
            let slot = (0..SLOTS).min_by_key(|&slot| worth(data[slot], age)).unwrap_or(0);
            data[slot] = entry.pack() | age << AGE_SHIFT;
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
    if data == 0 {
        return i32::MIN;
    }
    let ages_since = age.wrapping_sub(data >> AGE_SHIFT) & 3;
    depth_of(data) - STALENESS[ages_since as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::Square,
        search::vocabulary::{Best, Confidence, Range, Window},
    };

    fn entry_for(sides: Sides) -> Entry<i32> {
        let score = (hash(sides) % 129) as i32 - 64;
        let best = Best { score, square: Square::from_low_bits(sides.player as u32) };
        Entry::new(best, Window { alpha: -65, beta: 65 }, 20, Confidence::Proven)
    }

    #[test]
    fn racing_writers_never_show_a_reader_another_positions_entry() {
        let table = Table::<i32>::new(64).unwrap();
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
        let table = Table::<i32>::new(64).unwrap();
        let sides = Sides { player: 1, opponent: 2 };
        let searches = [(10, 9, Confidence::High), (20, 21, Confidence::Proven), (12, 11, Confidence::High)];
        for (score, bound, confidence) in searches {
            let best = Best { score, square: Square::from_low_bits(2) };
            table.put(sides, Entry::new(best, Window::at(bound), 20, confidence));
        }
        let kept = table.get(sides).unwrap();
        assert_eq!(kept.bounds, Range { least: -64, most: 20 });
        assert_eq!(kept.confidence, Confidence::Proven);
    }
}
