//! Counts the workers of a batch. The first has the batch's own place in the queue, and each other one more.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// How long a batch that found no free place goes on without, unless a worker leaves.
const ASK_AGAIN: Duration = Duration::from_millis(50);

pub struct Crew<Place> {
    most_workers: usize,
    /// One for each worker, as a stack with `None` at the bottom, so the last worker left holds no extra.
    places: Mutex<Vec<Option<Place>>>,
    has_shrunk: Condvar,
}

/// Gives a place back when dropped.
pub struct Member<'a, Place>(&'a Crew<Place>);

impl<Place> Crew<Place> {
    pub fn new(most_workers: usize) -> Self {
        Self { most_workers, places: Mutex::default(), has_shrunk: Condvar::new() }
    }

    pub fn wait_for_vacancy(&self) {
        drop(self.has_shrunk.wait_while(self.lock(), |places| places.len() == self.most_workers));
    }

    /// Fills a vacancy, unless that takes another place and there is none.
    pub fn enlist(&self, take_place: impl FnOnce() -> Option<Place>) -> Option<Member<'_, Place>> {
        let mut places = self.lock();
        let place = if places.is_empty() { None } else { Some(take_place()?) };
        places.push(place);
        Some(Member(self))
    }

    /// Waits until enlisting is worth another try.
    pub fn wait_for_place(&self) {
        drop(self.has_shrunk.wait_timeout_while(self.lock(), ASK_AGAIN, |places| !places.is_empty()));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Option<Place>>> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Place> Drop for Member<'_, Place> {
    fn drop(&mut self) {
        self.0.lock().pop();
        self.0.has_shrunk.notify_one();
    }
}
