//! Who gets the next seat. It reads no clock: it is told how long each turn took.
//!
//! Searches take turns in order, except that one that has barely begun may jump the queue, so a small
//! solve overtakes hopeless ones. Jumps are paid for with credit that ordinary turns earn, so however many
//! newcomers arrive, a long search keeps three quarters of its fair share.

use std::{collections::VecDeque, time::Duration};

/// A search that has had less time than this may jump the queue.
const YOUTH: Duration = Duration::from_millis(20);
/// Ordinary turns must take this many times as long as the jumps.
const PRICE: u32 = 3;
/// How much jumping can be saved up.
const MOST_CREDIT: Duration = Duration::from_millis(60);

/// How a search came by its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    InOrder,
    Jumped,
}

pub struct Queue<T> {
    /// In order of arrival, each with the time that it has had so far.
    waiting: VecDeque<(T, Duration)>,
    credit: Duration,
    debt: Duration,
}

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self { waiting: VecDeque::new(), credit: MOST_CREDIT, debt: Duration::ZERO }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn join(&mut self, search: T, served: Duration) {
        self.waiting.push_back((search, served));
    }

    pub fn leave(&mut self, is_leaving: impl Fn(&T) -> bool) {
        self.waiting.retain(|(search, _)| !is_leaving(search));
    }

    /// Whose turn it is.
    pub fn next(&self) -> Option<(&T, Seating)> {
        let youngest = self.waiting.iter().enumerate().min_by_key(|(_, (_, served))| *served);
        match youngest? {
            (1.., (search, served)) if *served < YOUTH && !self.credit.is_zero() => {
                Some((search, Seating::Jumped))
            }
            _ => Some((&self.waiting[0].0, Seating::InOrder)),
        }
    }

    /// Accounts for a turn that has ended.
    pub fn charge(&mut self, seating: Seating, used: Duration) {
        match seating {
            Seating::InOrder => self.credit += used / PRICE,
            // A turn goes on for as long as nobody waits, and that takes nothing from anyone.
            Seating::Jumped => self.debt += used.min(YOUTH),
        }
        let repaid = self.credit.min(self.debt);
        self.credit = (self.credit - repaid).min(MOST_CREDIT);
        self.debt -= repaid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::threads::TURN;

    /// One seat and a clock that only turns advance.
    struct Simulation {
        queue: Queue<usize>,
        now: Duration,
        /// By search.
        served: Vec<Duration>,
    }

    impl Simulation {
        fn of(searches: usize) -> Self {
            let mut simulation = Self { queue: Queue::new(), now: Duration::ZERO, served: Vec::new() };
            (0..searches).for_each(|search| simulation.start(search));
            simulation
        }

        fn start(&mut self, search: usize) {
            self.served.resize(self.served.len().max(search + 1), Duration::ZERO);
            self.served[search] = Duration::ZERO;
            self.queue.leave(|&other| other == search);
            self.queue.join(search, Duration::ZERO);
        }

        fn take_turn(&mut self) {
            let (&search, seating) = self.queue.next().unwrap();
            self.queue.leave(|&other| other == search);
            self.now += TURN;
            self.served[search] += TURN;
            self.queue.charge(seating, TURN);
            self.queue.join(search, self.served[search]);
        }
    }

    #[test]
    fn a_long_search_keeps_most_of_its_share_among_endless_short_ones() {
        for (clients, turns_each) in [(8, 50), (8, 10), (2, 5), (50, 200)] {
            let mut simulation = Simulation::of(clients + 1);
            for turn in 0..5000 {
                // Each client's time runs out, and it asks again at once.
                (1..=clients)
                    .filter(|client| (turn + 3 * client) % turns_each == 0)
                    .for_each(|client| simulation.start(client));
                simulation.take_turn();
            }
            let fair_share = simulation.now / (clients as u32 + 1);
            let share = simulation.served[0].div_duration_f64(fair_share);
            assert!(share > 0.7, "{share} of a fair share among {clients} clients");
        }
    }

    #[test]
    fn a_newcomer_has_its_first_turns_at_once_however_many_long_searches_wait() {
        let mut simulation = Simulation::of(100);
        (0..10_000).for_each(|_| simulation.take_turn());
        simulation.start(100);
        let arrival = simulation.now;
        while simulation.served[100] < YOUTH {
            simulation.take_turn();
        }
        assert_eq!(simulation.now - arrival, YOUTH);
    }

    #[test]
    fn a_jump_that_ended_as_a_long_turn_alone_leaves_no_debt() {
        let mut queue = Queue::new();
        queue.charge(Seating::Jumped, Duration::from_secs(60));
        queue.join("long", Duration::from_secs(60));
        queue.join("new", Duration::ZERO);
        assert_eq!(queue.next(), Some((&"new", Seating::Jumped)));
    }

    #[test]
    fn a_newcomer_still_has_one_turn_in_four_when_others_have_spent_the_credit() {
        let mut simulation = Simulation::of(100);
        (0..10_000).for_each(|_| simulation.take_turn());
        for _ in 0..100 {
            simulation.start(100);
            simulation.take_turn();
        }
        simulation.start(100);
        (0..10 * (PRICE + 1)).for_each(|_| simulation.take_turn());
        assert_eq!(simulation.served[100], 10 * TURN);
    }
}
