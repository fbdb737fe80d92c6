//! Young Brothers Wait, by work stealing.
//!
//! Once the first move of a large node has failed, the others probably all need searching, so the node's
//! owner offers them as a [`Split`]. Helpers run on seats that nobody else wants and take moves from the
//! largest split on offer. When another search needs a seat, a helper hands its move back and leaves.

use std::{
    iter,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Searcher, Stopped,
    midgame::Pruning,
    ordering::{Best, Child},
    question::Question,
    queue::Admission,
    tuning,
};

/// A helper that finds no work for this long leaves; starting another costs far less.
const PATIENCE: Duration = Duration::from_millis(1);

/// What the threads of one search share.
#[derive(Default)]
struct Team {
    offers: Mutex<Vec<Arc<Split>>>,
    /// Changes whenever there may be new work, so that idle threads need not take the lock.
    news: AtomicU64,
    helpers: AtomicUsize,
    helpers_nodes: AtomicU64,
}

/// A node whose remaining moves any thread may probe.
struct Split {
    /// The split whose move led here.
    parent: Option<Arc<Split>>,
    question: Question,
    pruning: Pruning,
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
    best: Best,
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }
}

/// One thread's place in its team.
#[derive(Default)]
pub struct Crew {
    team: Option<Arc<Team>>,
    /// The split whose move this thread is probing.
    split: Option<Arc<Split>>,
    is_helper: bool,
}

impl Crew {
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

impl Drop for Crew {
    fn drop(&mut self) {
        if let Some(team) = self.team.as_ref().filter(|_| self.is_helper) {
            team.helpers.fetch_sub(1, Relaxed);
        }
    }
}

/// Keeps a split on offer until its owner leaves, by any route.
struct Offer<'a>(&'a Team, Arc<Split>);

impl Drop for Offer<'_> {
    fn drop(&mut self) {
        self.1.closed.store(true, Relaxed);
        lock(&self.0.offers).retain(|split| !Arc::ptr_eq(split, &self.1));
    }
}

/// A move that a thread has taken. Unless it is given a score, even after a panic, it goes back.
struct Claim<'a> {
    team: &'a Team,
    split: Arc<Split>,
    child: Child,
    /// How many moves of the node come before it.
    place: i32,
    score: Option<i32>,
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
    fn claim_from(&self, split: &Arc<Split>) -> Option<Claim<'_>> {
        let untaken = &mut lock(&split.work).untaken;
        let place = split.moves - untaken.len() as i32;
        Some(Claim { team: self, split: split.clone(), child: untaken.pop()?, place, score: None })
    }

    /// A move of the largest open split, which must lie `below` the given one.
    fn steal(&self, below: Option<&Split>) -> Option<Claim<'_>> {
        let offers = lock(&self.offers);
        let eligible = offers.iter().filter(|split| {
            split.lineage().all(|split| !split.closed.load(Relaxed))
                && below.is_none_or(|top| split.lineage().any(|split| std::ptr::eq(split, top)))
                && !lock(&split.work).untaken.is_empty()
        });
        self.claim_from(eligible.max_by_key(|split| split.question.horizon.depth(split.question.empties))?)
    }

    /// Spins for a moment, or until there is news since `seen`.
    fn await_news(&self, seen: u64) {
        for _ in 0..500 {
            if self.news.load(Relaxed) != seen {
                return;
            }
            std::hint::spin_loop();
        }
        thread::yield_now();
    }
}

impl Searcher {
    /// Whether to share out so many `moves`. Borrows an idle seat if this search is worth it.
    #[inline(always)]
    pub(super) fn has_helpers_for(&mut self, question: Question, moves: usize) -> bool {
        if moves < 2 || !question.is_large() {
            return false;
        }
        if self.shared.scheduler.free() > 0 && self.nodes > tuning::BORROW_AFTER_NODES as u64 {
            self.recruit();
        }
        self.crew.team.as_ref().is_some_and(|team| team.helpers.load(Relaxed) > 0)
    }

    #[cold]
    fn recruit(&mut self) {
        let Some(seat) = self.shared.scheduler.borrow_seat() else { return };
        let team = self.crew.team.get_or_insert_default().clone();
        team.helpers.fetch_add(1, Relaxed);
        let mut helper = Searcher::new(self.shared.clone());
        helper.crew = Crew { team: Some(team.clone()), split: None, is_helper: true };
        helper.sit(seat, Admission::InOrder);
        // If no thread can be had, dropping the helper returns its seat and the search goes on alone.
        thread::Builder::new().name("search-helper".into()).spawn(move || helper.help(&team)).ok();
    }

    fn help(&mut self, team: &Team) {
        let mut idle_since = Instant::now();
        while self.check().is_ok() && idle_since.elapsed() < PATIENCE {
            let seen = team.news.load(Relaxed);
            if let Some(claim) = team.steal(None) {
                self.work_on(claim);
                idle_since = Instant::now();
            } else {
                team.await_news(seen);
            }
        }
    }

    /// Probes the `children` that follow `tried` others, along with the helpers, until one is above the
    /// bound. Returns the best of them and `best`.
    pub(super) fn probe_together(
        &mut self,
        question: Question,
        children: &[Child],
        tried: i32,
        best: Best,
    ) -> Result<Best, Stopped> {
        let mut untaken = children.to_vec();
        untaken.sort_unstable_by_key(|child| child.priority);
        let split = Arc::new(Split {
            parent: self.crew.split.clone(),
            question,
            pruning: self.pruning,
            moves: tried + children.len() as i32,
            closed: AtomicBool::new(false),
            work: Mutex::new(Work { unfinished: untaken.len(), untaken, best }),
        });
        let team = self.crew.team.get_or_insert_default().clone();
        let _offer = Offer(&team, split.clone());
        lock(&team.offers).push(split.clone());
        team.news.fetch_add(1, Relaxed);

        loop {
            let seen = team.news.load(Relaxed);
            if let Work { unfinished, best, .. } = *lock(&split.work)
                && (unfinished == 0 || best.score > question.bound)
            {
                return Ok(best);
            }
            // With no move of its own left, the owner helps those who are helping it.
            let progressed = match team.claim_from(&split).or_else(|| team.steal(Some(&split))) {
                Some(claim) => self.work_on(claim),
                None => {
                    team.await_news(seen);
                    false
                }
            };
            if !progressed {
                self.check()?;
            }
        }
    }

    /// Returns whether the move got its score.
    fn work_on(&mut self, mut claim: Claim<'_>) -> bool {
        let outer = self.crew.split.replace(claim.split.clone());
        self.pruning = claim.split.pruning;
        claim.score = self.answer(claim.split.question, claim.child.node, claim.place).ok();
        self.crew.split = outer;
        claim.score.is_some()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
