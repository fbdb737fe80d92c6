use std::time::Duration;

use othello::{
    Color, Kernel, Position, Status,
    search::{Analysis, Limits},
};
use proptest::prelude::*;

use crate::{
    reference::{alpha_beta, arbitrary, map_position, played, position, seeded},
    rules::MOST_MOVES,
    solver::{checked_score, engine},
};

/// What holds for every analysis, however it ended.
fn assert_whole(analysis: &Analysis, start: Position) {
    let moves = if start.status() == Status::MustPass { 1 } else { start.legal_moves().len() };
    assert_eq!(analysis.ranking.len(), moves);
    assert!(analysis.ranking.is_sorted_by_key(|scored| -scored.score));
    assert_eq!(analysis.line.first(), analysis.ranking.first().map(|best| &best.action));
    assert!(
        analysis
            .ranking
            .first()
            .is_none_or(|best| (best.score, best.exact) == (analysis.score, analysis.exact))
    );
    let mut position = start;
    analysis.line.iter().for_each(|&action| assert!(position.play(action).is_ok()));
}

fn after(mut position: Position, action: othello::Move) -> Position {
    position.play(action).unwrap();
    position
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn given_time_every_move_is_proven(position in arbitrary(0..=11)) {
        let analysis = engine(1, 1 << 16, Kernel::fastest()).analyze(position, None, &Limits::default());
        assert_whole(&analysis, position);
        prop_assert_eq!((analysis.exact, analysis.score), (true, alpha_beta(position, -64, 64)));
        for scored in analysis.ranking {
            prop_assert_eq!((scored.exact, scored.score), (true, -alpha_beta(after(position, scored.action), -64, 64)));
        }
    }

    #[test]
    fn estimates_are_the_same_in_all_symmetries(position in arbitrary(10..=60), symmetry in 1..8_u8) {
        let engine = engine(1, 1 << 16, Kernel::fastest());
        let scores = |position| {
            let analysis = engine.analyze(position, Some(3), &Limits::default());
            assert_whole(&analysis, position);
            analysis.ranking.iter().map(|scored| scored.score).collect::<Vec<_>>()
        };
        prop_assert_eq!(scores(position), scores(map_position(position, symmetry)));
    }
}

#[test]
fn whenever_it_is_stopped_what_it_calls_exact_is_right() {
    let (mut dice, judge) = (fastrand::Rng::with_seed(5), engine(1, 4 << 20, Kernel::fastest()));
    let mut proven = 0;
    for seed in 0..40 {
        let position = played(12 + seed as usize % 7, seed);
        let limits = Limits::within(Duration::from_micros(dice.u64(..30_000)));
        let analysis = engine(2, 1 << 20, Kernel::fastest()).analyze(position, None, &limits);
        assert_whole(&analysis, position);
        assert!(!analysis.exact || analysis.score == checked_score(&judge, position));
        for scored in analysis.ranking.iter().filter(|scored| scored.exact) {
            assert_eq!(scored.score, -checked_score(&judge, after(position, scored.action)));
            proven += 1;
        }
    }
    assert!(proven > 0);
}

#[test]
fn with_no_time_at_all_every_move_still_gets_an_estimate() {
    let position = position(MOST_MOVES, Color::Black);
    let analysis =
        engine(1, 1024, Kernel::fastest()).analyze(position, None, &Limits::within(Duration::ZERO));
    assert_whole(&analysis, position);
    assert_eq!((analysis.depth, analysis.exact), (1, false));
}

#[test]
fn a_depth_limit_gives_the_same_ranking_whatever_came_before() {
    let warm = engine(2, 4 << 20, Kernel::fastest());
    for seed in 0..10 {
        let position = played(16 + 4 * seed as usize, seed);
        warm.analyze(position, None, &Limits::within(Duration::from_millis(20)));
        let expected = warm.analyze(position, Some(6), &Limits::default());
        assert!(expected.depth == 6 && !expected.exact);
        for kernel in Kernel::available() {
            assert_eq!(
                engine(1, 2048, kernel).analyze(position, Some(6), &Limits::default()).ranking,
                expected.ranking
            );
        }
    }
}

#[test]
fn two_close_moves_are_told_apart_whatever_was_solved_before() {
    let position = position("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX", Color::Black);
    let engine = engine(2, 4 << 20, Kernel::fastest());
    assert_eq!(checked_score(&engine, after(position, "b2".parse().unwrap())), -28);
    let ranking = engine.analyze(position, None, &Limits::default()).ranking;
    let score = |name| ranking.iter().find(|scored| scored.action.name() == name).map(|scored| scored.score);
    assert_eq!((score("g7"), score("b2")), (Some(32), Some(28)));
}
