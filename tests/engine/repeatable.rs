//! What is the same every time: analyses to a small depth, and labels.

use std::time::Duration;

use othello::{
    Kernel,
    search::{Engine, Limits, Scope},
};

use crate::{
    engines::engine,
    reference::{alpha_beta, played},
};

#[test]
fn a_small_depth_gives_the_same_analysis_on_any_engine_after_any_search() {
    let warm = engine(3, 8 << 20, Kernel::fastest());
    let small = engine(1, 2048, Kernel::fastest());
    for (seed, empties) in (0..).zip([7, 8, 12, 14, 17, 27, 50]) {
        let position = played(empties, seed);
        let limits = Limits::default();
        warm.analyze(position, None, &Limits::within(Duration::from_millis(30)));
        for depth in [5, 8, 12, 14] {
            let analyze = |engine: &Engine| {
                engine.analyze_with(position, Scope::default().top(2).depth(depth), &limits, |_| ())
            };
            let expected = analyze(&warm);
            assert!(expected.is_finished);
            assert_eq!(analyze(&small), expected, "{position} at {depth}");
        }
        for depth in [3, 12, 16] {
            assert_eq!(
                small.label(position, depth, &limits),
                warm.label(position, depth, &limits),
                "{position} at {depth}"
            );
        }
    }
}

#[test]
fn a_label_is_the_same_while_other_searches_take_turns_with_it() {
    let busy = engine(2, 1 << 20, Kernel::fastest());
    let limits = Limits::default();
    let label = |seed| busy.label(played(17, seed), 12, &limits);
    let alone = [0, 1, 2, 3, 4, 5].map(label);
    let together = std::thread::scope(|scope| {
        [0, 1, 2, 3, 4, 5].map(|seed| scope.spawn(move || label(seed))).map(|job| job.join().unwrap())
    });
    assert_eq!(alone, together);
}

#[test]
fn a_label_near_the_end_is_exact_at_any_depth() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    for seed in 0..24 {
        let position = played(1 + seed as usize % 12, seed);
        let label = engine.label(position, 1 + seed as u32 % 5, &Limits::default());
        assert_eq!((label.exact, label.score), (true, alpha_beta(position, -64, 64)), "{position}");
    }
}

#[test]
fn a_label_of_every_move_is_the_analysis_of_that_depth_or_else_exact() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let limits = Limits::default();
    for seed in 0..8 {
        let early = played(40, seed);
        let late = played(9, seed);
        assert_eq!(engine.label_every_move(early, 3, &limits), engine.analyze(early, Some(3), &limits));
        let ranking = engine.label_every_move(late, 3, &limits).ranking;
        assert!(ranking.len() >= late.legal_moves().len());
        for scored in ranking {
            let mut after = late;
            after.play(scored.action).unwrap();
            assert_eq!((scored.exact, scored.score), (true, -alpha_beta(after, -64, 64)), "{late}");
        }
    }
}
