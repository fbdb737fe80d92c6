//! What the threads of one search share: the moves on offer, and who is working on which.

use std::{
    iter,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::Question;
use crate::{
    eval::Value,
    search::vocabulary::{Best, Child, Priority, Pruning},
};

#[derive(Default)]
pub struct Team {
    offers: Mutex<Vec<Arc<Split>>>,
    /// Changes whenever there may be new work, so that idle threads need not take the lock.
    news: AtomicU64,
    helpers: AtomicUsize,
    /// How many threads are waiting for news.
    idle: AtomicUsize,
    helpers_nodes: AtomicU64,
}

/// A node whose remaining moves any thread may probe.
pub struct Split {
    /// The split whose move led here.
    parent: Option<Arc<Split>>,
    pub question: Question,
    pub pruning: Pruning,
    /// How many moves the node has.
    moves: i32,
    /// Set after a cutoff, or when the owner has left.
    closed: AtomicBool,
    work: Mutex<Work>,
}

struct Work {
    /// The best is last.
    untaken: Vec<Child>,
    unfinished: usize,
    best: Best<Value>,
}

impl Split {
    /// The best move, once there is a cutoff or every move has its score.
    pub fn result(&self) -> Option<Best<Value>> {
        let Work { unfinished, best, .. } = *lock(&self.work);
        (unfinished == 0 || best.score > self.question.bound).then_some(best)
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }
}

/// One thread's place in its team.
#[derive(Default)]
pub struct Teammate {
    team: Option<Arc<Team>>,
    /// The split whose move this thread is probing.
    pub split: Option<Arc<Split>>,
    is_helper: bool,
}

impl Teammate {
    /// A place in this team for a new helper.
    pub fn enlist(&mut self) -> (Self, Arc<Team>) {
        let team = self.team.get_or_insert_default();
        team.helpers.fetch_add(1, Relaxed);
        (Self { team: Some(team.clone()), split: None, is_helper: true }, team.clone())
    }

    pub fn has_helpers(&self) -> bool {
        self.team.as_ref().is_some_and(|team| team.helpers.load(Relaxed) > 0)
    }

    pub fn has_idle_colleague(&self) -> bool {
        self.team.as_ref().is_some_and(|team| team.idle.load(Relaxed) > 0)
    }

    /// Offers the team the `children` that follow `tried` others, of which `best` was the best.
    pub fn offer(
        &mut self,
        question: Question,
        pruning: Pruning,
        children: &[Child<impl Priority>],
        tried: i32,
        best: Best<Value>,
    ) -> Offer {
        let mut untaken: Vec<_> =
            children.iter().map(|child| child.with_priority(child.priority.points())).collect();
        untaken.sort_unstable_by_key(|child| child.priority);
        let split = Arc::new(Split {
            parent: self.split.clone(),
            question,
            pruning,
            moves: tried + children.len() as i32,
            closed: AtomicBool::new(false),
            work: Mutex::new(Work { unfinished: untaken.len(), untaken, best }),
        });
        let team = self.team.get_or_insert_default().clone();
        lock(&team.offers).push(split.clone());
        team.news.fetch_add(1, Relaxed);
        Offer { team, split }
    }

    pub fn is_helper(&self) -> bool {
        self.is_helper
    }

    /// Whether a cutoff or a stop further up has made this thread's present work pointless.
    pub fn work_is_void(&self) -> bool {
        self.split.as_ref().is_some_and(|split| split.lineage().any(|split| split.closed.load(Relaxed)))
    }

    pub fn helpers_nodes(&self) -> u64 {
        self.team.as_ref().map_or(0, |team| team.helpers_nodes.load(Relaxed))
    }

    pub fn report_nodes(&self, nodes: u64) {
        if let Some(team) = self.team.as_ref().filter(|_| self.is_helper) {
            team.helpers_nodes.fetch_add(nodes, Relaxed);
        }
    }
}

impl Drop for Teammate {
    fn drop(&mut self) {
        if let Some(team) = self.team.as_ref().filter(|_| self.is_helper) {
            team.helpers.fetch_sub(1, Relaxed);
        }
    }
}

/// Keeps a split on offer until its owner leaves, by any route.
pub struct Offer {
    pub team: Arc<Team>,
    pub split: Arc<Split>,
}

impl Drop for Offer {
    fn drop(&mut self) {
        self.split.closed.store(true, Relaxed);
        lock(&self.team.offers).retain(|split| !Arc::ptr_eq(split, &self.split));
    }
}

/// A move that a thread has taken. Unless it is given a score, even after a panic, it goes back.
pub struct Claim<'a> {
    team: &'a Team,
    pub split: Arc<Split>,
    pub child: Child,
    /// How many moves of the node come before it.
    pub place: i32,
    pub score: Option<Value>,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut work = lock(&self.split.work);
        if let Some(score) = self.score {
            work.unfinished -= 1;
            work.best.offer(score, self.child.square);
            if score > self.split.question.bound {
                self.split.closed.store(true, Relaxed);
            }
        } else {
            work.untaken.push(self.child);
        }
        self.team.news.fetch_add(1, Relaxed);
    }
}

impl Team {
    pub fn claim_from(&self, split: &Arc<Split>) -> Option<Claim<'_>> {
        let untaken = &mut lock(&split.work).untaken;
        let place = split.moves - untaken.len() as i32;
        Some(Claim { team: self, split: split.clone(), child: untaken.pop()?, place, score: None })
    }

    /// A move of the largest open split, which must lie `below` the given one.
    pub fn steal(&self, below: Option<&Split>) -> Option<Claim<'_>> {
        let offers = lock(&self.offers);
        let eligible = offers.iter().filter(|split| {
            split.lineage().all(|split| !split.closed.load(Relaxed))
                && below.is_none_or(|top| split.lineage().any(|split| std::ptr::eq(split, top)))
                && !lock(&split.work).untaken.is_empty()
        });
        self.claim_from(eligible.max_by_key(|split| split.question.horizon.depth(split.question.empties))?)
    }

    pub fn news(&self) -> u64 {
        self.news.load(Relaxed)
    }

    /// Spins for a moment, or until there is news since `seen`.
    pub fn await_news(&self, seen: u64) {
        self.idle.fetch_add(1, Relaxed);
        if !(0..500).inspect(|_| std::hint::spin_loop()).any(|_| self.news() != seen) {
            thread::yield_now();
        }
        self.idle.fetch_sub(1, Relaxed);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
