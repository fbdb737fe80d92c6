use std::time::Duration;

use othello::{
    Color, Kernel, Move, Position, Status,
    search::{Analysis, Limits, Scope, StopSignal},
};
use proptest::prelude::*;

use crate::{
    engines::{checked_score, engine},
    reference::{alpha_beta, arbitrary, map_position, played, position, seeded},
    rules::MOST_MOVES,
};

/// What holds for every analysis, however it ended.
pub fn assert_whole(analysis: &Analysis, start: Position) {
    assert_whole_top(analysis, start, usize::MAX);
}

pub fn assert_whole_top(analysis: &Analysis, start: Position, top: usize) {
    let moves = if start.status() == Status::MustPass { 1 } else { start.legal_moves().len() };
    assert_eq!(analysis.ranking.len(), moves.min(top));
    assert!(analysis.ranking.is_sorted_by_key(|scored| -scored.score));
    assert_eq!(analysis.line.first(), analysis.ranking.first().map(|best| &best.action));
    assert!(
        analysis
            .ranking
            .first()
            .is_none_or(|best| (best.score, best.exact) == (analysis.score, analysis.exact))
    );
    assert_eq!(
        (analysis.lines.len(), analysis.lines.first()),
        (analysis.ranking.len(), analysis.ranking.first().map(|_| &analysis.line))
    );
    for (scored, line) in analysis.ranking.iter().zip(&analysis.lines) {
        let mut position = start;
        line.iter().for_each(|&action| assert!(position.play(action).is_ok()));
        assert_eq!((line[0], f64::from(scored.score)), (scored.action, scored.estimate().round()));
        if scored.exact {
            assert_eq!(position.status(), Status::GameOver, "{start}: {line:?}");
            assert_eq!(position.score_for(start.to_move), scored.score, "{start}: {line:?}");
        }
    }
}

fn after(mut position: Position, action: Move) -> Position {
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
    fn the_top_moves_are_proven_to_be_the_best(position in arbitrary(0..=11), top in 1..4_usize) {
        let engine = engine(1, 1 << 16, Kernel::fastest());
        let analysis = engine.analyze_with(position, Scope::default().top(top), &Limits::default(), |_| ());
        assert_whole_top(&analysis, position, top);
        let all = engine.analyze(position, None, &Limits::default()).ranking;
        for ((scored, line), rival) in analysis.ranking.iter().zip(&analysis.lines).zip(all) {
            let end = line.iter().fold(position, |position, &action| after(position, action));
            prop_assert_eq!((scored.exact, scored.score), (true, rival.score));
            prop_assert_eq!((end.status(), end.score_for(position.to_move)), (Status::GameOver, scored.score));
        }
    }

    #[test]
    fn a_small_depth_limit_is_plain_minimax_over_the_values_one_move_ahead(position in arbitrary(30..=58)) {
        let engine = engine(1, 1 << 16, Kernel::fastest());
        let ranking = |position, depth| engine.analyze(position, Some(depth), &Limits::default()).ranking;
        for scored in ranking(position, 3).into_iter().filter(|scored| scored.action != Move::Pass).take(3) {
            if let Some(reply) = ranking(after(position, scored.action), 2).first() {
                prop_assert_eq!(scored.estimate(), -reply.estimate());
            }
        }
    }

    #[test]
    fn estimates_are_the_same_in_all_symmetries(position in arbitrary(10..=60), symmetry in 1..8_u8) {
        let engine = engine(1, 1 << 16, Kernel::fastest());
        let scores = |position| {
            let analysis = engine.analyze(position, Some(3), &Limits::default());
            assert_whole(&analysis, position);
            analysis.ranking.iter().map(|scored| scored.estimate()).collect::<Vec<_>>()
        };
        prop_assert_eq!(scores(position), scores(map_position(position, symmetry)));
    }
}

#[test]
fn whenever_it_is_stopped_what_it_calls_exact_is_right() {
    let mut dice = fastrand::Rng::with_seed(5);
    let judge = engine(1, 4 << 20, Kernel::fastest());
    let mut proven = 0;
    let mut unproven = 0;
    for seed in 0..40 {
        let position = played(12 + seed as usize % 7, seed);
        let top = [1, 3, 64][seed as usize % 3];
        let limits = match seed {
            ..3 => Limits::default(),
            _ => Limits::within(Duration::from_micros(dice.u64(..30_000))),
        };
        let mut seen = Vec::new();
        let engine = engine(2, 1 << 20, Kernel::fastest());
        let scope = Scope::default().top(top);
        let last = engine.analyze_with(position, scope, &limits, |so_far| seen.push(so_far.clone()));
        for analysis in seen.iter().chain([&last]) {
            assert_whole_top(analysis, position, top);
            assert!(!analysis.exact || analysis.score == checked_score(&judge, position));
            for scored in analysis.ranking.iter().filter(|scored| scored.exact) {
                assert_eq!(scored.score, -checked_score(&judge, after(position, scored.action)));
            }
            *if analysis.exact { &mut proven } else { &mut unproven } += 1;
        }
    }
    assert!(proven > 0 && unproven > 0);
}

#[test]
fn it_is_finished_only_when_no_other_move_belongs_in_the_ranking() {
    let judge = engine(1, 4 << 20, Kernel::fastest());
    let mut exact_but_wrong = 0;
    for seed in 0..30 {
        let position = played(15, seed);
        let scores = |analysis: &Analysis| {
            analysis.ranking.iter().take(2).map(|scored| scored.score).collect::<Vec<_>>()
        };
        let truth = scores(&judge.analyze(position, None, &Limits::default()));
        // Stopped after each of its steps in turn, until it has none left.
        for steps in 1.. {
            let signal = StopSignal::default();
            let mut taken = 0;
            let engine = engine(1, 1 << 20, Kernel::fastest());
            let limits = Limits::default().stopped_by(&signal);
            let analysis = engine.analyze_with(position, Scope::default().top(2), &limits, |so_far| {
                assert!(!so_far.is_finished);
                taken += u32::from(so_far.exact);
                if taken == steps {
                    signal.raise();
                }
            });
            if analysis.is_finished {
                assert_eq!(scores(&analysis), truth, "{position}");
                break;
            }
            exact_but_wrong += u32::from(scores(&analysis) != truth);
        }
    }
    assert!(exact_but_wrong > 0);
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
        let expected = warm.analyze(position, Some(5), &Limits::default());
        assert!(expected.depth == 5 && !expected.exact);
        for kernel in Kernel::available() {
            assert_eq!(
                engine(1, 2048, kernel).analyze(position, Some(5), &Limits::default()).ranking,
                expected.ranking
            );
        }
        let all = warm.analyze(position, Some(3), &Limits::default());
        let top = warm.analyze_with(position, Scope::default().top(2).depth(3), &Limits::default(), |_| ());
        assert_eq!(top.ranking, all.ranking[..top.ranking.len()]);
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

#[test]
fn progress_goes_through_the_even_depths_to_the_last() {
    let mut depths = Vec::new();
    let engine = engine(2, 1 << 20, Kernel::fastest());
    let scope = Scope::default().top(1).depth(11);
    let last =
        engine.analyze_with(played(40, 1), scope, &Limits::default(), |so_far| depths.push(so_far.depth));
    depths.dedup();
    assert_eq!((depths, last.depth), (vec![1, 2, 4, 6, 8, 10, 11], 11));
}

#[test]
fn a_better_move_counts_before_its_iteration_has_ended() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let changes_of_mind = (0..20).filter(|&seed| {
        let position = played(40, seed);
        let signal = StopSignal::default();
        let mut leader = None;
        let limits = Limits::default().stopped_by(&signal);
        let last = engine.analyze_with(position, Scope::default().top(1).depth(12), &limits, |so_far| {
            if leader.replace(so_far.line[0]).is_some_and(|old| old != so_far.line[0]) && so_far.depth > 7 {
                signal.raise();
            }
        });
        assert_eq!(Some(last.line[0]), leader);
        signal.is_raised()
    });
    assert!(changes_of_mind.count() > 0);
}

#[test]
fn mirror_images_are_searched_once_and_score_alike() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let all = engine.analyze(Position::START, Some(10), &Limits::default());
    assert_whole(&all, Position::START);
    assert!(all.ranking.iter().all(|scored| scored.estimate() == all.ranking[0].estimate()));

    let fresh = crate::engines::engine(1, 1 << 20, Kernel::fastest());
    let one =
        fresh.analyze_with(Position::START, Scope::default().top(1).depth(10), &Limits::default(), |_| ());
    assert_eq!(all.nodes, one.nodes);
}

/// With no limits, a search that did not return early would never return.
#[test]
fn a_forced_or_proven_move_returns_at_once() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let best = |position| engine.best_move(position, &Limits::default());
    let only = (0..).map(|seed| played(50, seed)).find(|position| position.legal_moves().len() == 1).unwrap();
    assert_eq!(best(only).unwrap().action.square(), only.legal_moves().iter().next());
    assert_eq!(best(Position::START).unwrap().action.name(), "d3");
    assert_eq!(best(position("BW-----B-W", Color::White)).map(|best| best.action), Some(Move::Pass));
    assert_eq!(best(position("B", Color::White)), None);

    let endgame = played(14, 3);
    let proven = best(endgame).unwrap();
    assert_eq!((proven.exact, proven.score), (true, checked_score(&engine, endgame)));
    assert_eq!(-checked_score(&engine, after(endgame, proven.action)), proven.score);
}

#[test]
fn a_forced_move_is_scored_by_a_real_search() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let forced = |empties| {
        let positions = (0..).map(move |seed| played(empties, seed));
        positions.filter(|position| position.legal_moves().len() == 1).take(3)
    };
    for position in forced(16) {
        let chosen = engine.best_move(position, &Limits::default()).unwrap();
        assert_eq!((chosen.exact, chosen.score), (true, checked_score(&engine, position)));
    }
    for position in forced(50) {
        assert!(engine.best_move(position, &Limits::default()).unwrap().depth >= 14);
    }
}

#[test]
fn more_depth_costs_more_and_errs_less() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let positions = Vec::from_iter((0..16).map(|seed| played(30 + seed as usize, seed)));
    let analyze_all = |depth| {
        Vec::from_iter(
            positions.iter().map(|&position| engine.analyze(position, Some(depth), &Limits::default())),
        )
    };
    let judged = analyze_all(11);
    let error_of = |(analysis, truth): (&Analysis, &Analysis)| -> f64 {
        let true_value =
            |action| truth.ranking.iter().find(|scored| scored.action == action).unwrap().estimate();
        analysis.ranking.iter().map(|scored| (scored.estimate() - true_value(scored.action)).abs()).sum()
    };
    let mut nodes = Vec::new();
    let mut errors = Vec::new();
    for analyses in (1..=9).map(analyze_all) {
        nodes.push(analyses.iter().map(|analysis| analysis.nodes).sum::<u64>());
        errors.push(analyses.iter().zip(&judged).map(error_of).sum::<f64>());
    }
    assert!(nodes.is_sorted(), "{nodes:?}");
    // So few positions cannot tell one depth from the next.
    assert!(errors.iter().step_by(2).rev().is_sorted(), "{errors:?}");
}
