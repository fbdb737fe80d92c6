//! How searches share an engine's threads.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use othello::{
    Kernel, Position,
    search::{Engine, Limits, StopSignal},
};

use crate::{
    engines::{checked_score, engine},
    reference::played,
};

pub fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "the condition never came true");
        thread::sleep(Duration::from_micros(200));
    }
}

/// Ends searches that would otherwise outlive a failed assertion.
struct RaiseOnDrop(StopSignal);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

#[test]
fn a_small_solve_overtakes_searches_that_never_end() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    thread::scope(|scope| {
        let signal = RaiseOnDrop(StopSignal::default());
        for _ in 0..8 {
            let engine = &engine;
            let limits = Limits::default().stopped_by(&signal.0);
            scope.spawn(move || engine.solve(Position::START, &limits));
        }
        wait_until(|| engine.waiting() == 7);
        assert!(engine.solve(played(12, 1), &Limits::within(Duration::from_secs(30))).is_ok());
    });
    assert_eq!((engine.running(), engine.waiting()), (0, 0));
}

/// Each old search counts its turns. In plain rotation, a newcomer would wait for all of them.
#[test]
fn a_new_search_goes_before_those_that_have_had_their_turns() {
    const OLD: usize = 30;
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let turns = AtomicUsize::new(0);
    thread::scope(|scope| {
        let signal = RaiseOnDrop(StopSignal::default());
        for _ in 0..OLD {
            let series = engine.series();
            let limits = Limits::default().stopped_by(&signal.0);
            let turns = &turns;
            scope.spawn(move || {
                while series.await_turn(&limits).is_ok() {
                    turns.fetch_add(1, Relaxed);
                    thread::sleep(Duration::from_millis(21));
                }
            });
        }
        wait_until(|| turns.load(Relaxed) > 2 * OLD);
        let before = turns.load(Relaxed);
        let newcomer = engine.series();
        newcomer.await_turn(&Limits::default()).unwrap();
        assert!(turns.load(Relaxed) - before < OLD / 2);
    });
}

#[test]
fn a_large_solve_borrows_idle_threads_and_gives_them_back() {
    let engine = engine(2, 4 << 20, Kernel::fastest());
    thread::scope(|scope| {
        let signal = RaiseOnDrop(StopSignal::default());
        let engine = &engine;
        let limits = Limits::default().stopped_by(&signal.0);
        scope.spawn(move || (0..).try_for_each(|seed| engine.solve(played(28, seed), &limits).map(drop)));
        wait_until(|| engine.running() == 2);
        assert!(engine.solve(played(12, 1), &Limits::within(Duration::from_secs(30))).is_ok());
    });
    wait_until(|| engine.running() == 0);
}

#[test]
fn a_midgame_search_borrows_idle_threads_too() {
    let engine = engine(2, 4 << 20, Kernel::fastest());
    thread::scope(|scope| {
        let signal = RaiseOnDrop(StopSignal::default());
        let engine = &engine;
        let limits = Limits::default().stopped_by(&signal.0);
        scope.spawn(move || engine.analyze(played(55, 1), Some(40), &limits));
        wait_until(|| engine.running() == 2);
    });
    wait_until(|| engine.running() == 0);
}

#[test]
fn threads_do_not_change_a_depth_limited_ranking() {
    let shared = engine(4, 1 << 20, Kernel::fastest());
    let alone = engine(1, 1 << 20, Kernel::fastest());
    for position in (0..4).map(|seed| played(35, seed)) {
        let ranking = |engine: &Engine| engine.analyze(position, Some(7), &Limits::default()).ranking;
        assert_eq!(ranking(&shared), ranking(&alone));
    }
}

#[test]
fn searches_that_keep_taking_each_others_helpers_stay_right() {
    let shared = engine(3, 1 << 20, Kernel::fastest());
    let alone = engine(1, 1 << 20, Kernel::fastest());
    let positions: Vec<_> = (0..24).map(|seed| played(if seed % 2 == 0 { 18 } else { 13 }, seed)).collect();
    thread::scope(|scope| {
        for part in positions.chunks(6) {
            scope.spawn(|| {
                part.iter().for_each(|&p| assert_eq!(checked_score(&shared, p), checked_score(&alone, p)))
            });
        }
    });
}

#[test]
fn a_series_keeps_its_thread_between_searches_until_it_is_dropped() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let series = engine.series();
    assert_eq!(engine.running(), 0);
    assert_eq!(checked_score(&series, played(12, 1)), checked_score(&series, played(12, 1)));
    assert_eq!(engine.running(), 1);
    assert!(engine.series().await_turn(&Limits::within(Duration::from_millis(5))).is_err());
    drop(series);
    assert_eq!(engine.running(), 0);
}
