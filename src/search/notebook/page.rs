//! One proof under way: how far its passes have got, and what it knows of the positions near its root.

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicI32, Ordering::Relaxed},
    },
};

use crate::{
    eval::Value,
    rules::{Sides, Square},
    search::{
        tables::Entry,
        tuning,
        vocabulary::{Best, Horizon, MAX_SCORE, Range},
    },
};

/// What a proof is to find: the score of a position, clamped to a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub sides: Sides,
    pub range: Range<i32>,
}

impl Goal {
    pub fn score(sides: Sides) -> Self {
        Self { sides, range: Range::all() }
    }

    /// Whether the score is below, at or above `komi`.
    pub fn outcome(sides: Sides, komi: i32) -> Self {
        // Scores are even, so these are the nearest on each side.
        let least = ((komi - 1) & !1).max(-MAX_SCORE);
        let most = ((komi + 2) & !1).min(MAX_SCORE);
        Self { sides, range: Range { least, most } }
    }

    /// A solve wants the whole best line, and an outcome only its first square.
    pub fn wants_line(self) -> bool {
        self.range == Range::all()
    }
}

/// All that is kept of a finished proof.
#[derive(Clone, Debug)]
pub struct Answer {
    pub score: i32,
    /// As much of the best line as the goal wants, without its passes.
    pub squares: Vec<Square>,
}

/// The last search that has ended on the way to the proof. It is for the player who places the first disc.
#[derive(Clone, Copy)]
pub struct Stage {
    pub horizon: Horizon,
    pub best: Best<Value>,
}

/// The table forgets even its deepest entries as it ages, and a page does not. When it is full it gives up those with
/// the fewest empties, which are the quickest to find again.
pub struct Page {
    /// Positions with fewer empties get no note.
    floor: AtomicI32,
    work: Mutex<Work>,
}

#[derive(Default)]
pub(super) struct Work {
    pub stage: Option<Stage>,
    pub notes: HashMap<Sides, Entry<i32>>,
}

impl Page {
    pub(super) fn new() -> Self {
        Self { floor: AtomicI32::new(tuning::NOTE_MIN), work: Mutex::default() }
    }

    pub fn stage(&self) -> Option<Stage> {
        self.work().stage
    }

    pub fn reach(&self, stage: Stage) {
        self.work().stage = Some(stage);
    }

    /// Whether the position is large enough for a note.
    #[inline(always)]
    pub fn covers(&self, sides: Sides) -> bool {
        sides.empty_count() >= self.floor.load(Relaxed)
    }

    #[cold]
    pub fn get(&self, sides: Sides) -> Option<Entry<i32>> {
        self.work().notes.get(&sides).copied()
    }

    #[cold]
    pub fn put(&self, sides: Sides, entry: Entry<i32>) {
        let notes = &mut self.work().notes;
        notes.entry(sides).and_modify(|old| *old = entry.merged(*old)).or_insert(entry);
        while notes.len() > tuning::MOST_NOTES {
            self.floor.fetch_add(1, Relaxed);
            notes.retain(|&sides, _| self.covers(sides));
        }
    }

    pub(super) fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
