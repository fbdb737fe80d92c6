//! Levels, outcomes, and the bounds of an unfinished proof.

use std::{collections::HashSet, num::NonZeroUsize, time::Duration};

use othello::{
    Color, Move, Position, Status,
    search::{Engine, EngineOptions, Level, Limits},
};

use crate::reference::{alpha_beta, played};

fn engine(threads: usize, table_bytes: usize) -> Engine {
    let mut options = EngineOptions::default();
    options.threads = NonZeroUsize::new(threads).unwrap();
    options.table_bytes = table_bytes;
    Engine::new(options).unwrap().without_books()
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn true_score(position: Position) -> i32 {
    alpha_beta(position, -64, 64)
}

fn true_score_of(mut position: Position, action: Move) -> i32 {
    position.play(action).unwrap();
    -true_score(position)
}

#[test]
fn a_seed_decides_the_move_whatever_the_tables_and_threads() {
    let warm = engine(3, 8 << 20);
    let small = engine(1, 1 << 20);
    for (seed, empties) in (0..).zip([52, 41, 30, 19, 15, 12, 9, 5, 2]) {
        let position = played(empties, seed);
        warm.analyze(position, None, &Limits::within(Duration::from_millis(30)));
        for level in (1..=9).map(level) {
            let choose = |engine: &Engine| engine.move_at(level, seed, position, &Limits::default());
            assert_eq!(choose(&warm), choose(&small), "level {level} in {position}");
        }
    }
}

#[test]
fn every_level_but_the_last_varies_its_games() {
    let engine = engine(1, 1 << 20);
    for level in (1..=9).map(level) {
        let opening = |seed| {
            let mut position = Position::START;
            for _ in 0..4 {
                position
                    .play(engine.move_at(level, seed, position, &Limits::default()).unwrap().action)
                    .unwrap();
            }
            position
        };
        assert!((0..12).map(opening).collect::<HashSet<_>>().len() > 3, "level {level}");
    }
}

#[test]
fn a_score_called_exact_is_that_of_the_chosen_move() {
    let engine = engine(1, 1 << 20);
    let mut proven = 0;
    for seed in 0..300 {
        let position = played(1 + seed as usize % 8, seed);
        let level = level(1 + (seed % 10) as u8);
        let chosen = engine.move_at(level, seed, position, &Limits::default());
        assert_eq!(chosen.is_none(), position.status() == Status::GameOver);
        if let Some(chosen) = chosen.filter(|chosen| chosen.exact) {
            assert_eq!(chosen.score, true_score_of(position, chosen.action), "level {level} in {position}");
            proven += 1;
        }
    }
    assert!(proven > 100);
}

#[test]
fn a_level_beats_the_one_three_below() {
    let engine = engine(1, 1 << 20);
    for number in [4, 7] {
        let wins = (0..20).filter(|&seed| {
            let us = if seed % 2 == 0 { Color::Black } else { Color::White };
            let mut position = Position::START;
            let level_in =
                |position: Position| level(if position.to_move == us { number } else { number - 3 });
            while let Some(chosen) = engine.move_at(level_in(position), seed, position, &Limits::default()) {
                position.play(chosen.action).unwrap();
            }
            position.leader() == Some(us)
        });
        assert!(wins.count() >= 17, "level {number}");
    }
}

#[test]
fn a_level_with_no_time_still_moves() {
    let position = played(30, 1);
    let chosen = engine(1, 1 << 20).move_at(level(9), 0, position, &Limits::within(Duration::ZERO)).unwrap();
    assert!(position.legal_moves().contains(chosen.action.square().unwrap()) && chosen.depth == 2);
}

#[test]
fn the_move_of_an_outcome_keeps_it() {
    let engine = engine(2, 1 << 20);
    for seed in 0..200 {
        let position = played(seed as usize % 11, seed);
        let outcome = engine.outcome(position, &Limits::default()).unwrap();
        let sign = true_score(position).signum();
        assert_eq!(
            outcome.winner,
            [Some(!position.to_move), None, Some(position.to_move)][(sign + 1) as usize]
        );
        let kept = outcome.best_move.map(|action| true_score_of(position, action).signum());
        assert_eq!(kept, (position.status() != Status::GameOver).then_some(sign), "{position}");
    }
}

#[test]
fn komi_is_taken_from_the_score_before_it_is_judged() {
    let engine = engine(2, 1 << 20);
    for seed in 0..150 {
        let position = played(seed as usize % 10, seed);
        let score = true_score(position);
        assert_eq!(engine.solve_if_small(position), Some(score));
        for komi in (score - 3..=score + 3).chain([-64, -63, 63, 64]).filter(|komi| komi.abs() <= 64) {
            let outcome = engine.outcome_with_komi(position, komi, &Limits::default()).unwrap();
            let sign = (score - komi).signum();
            let winner = [Some(!position.to_move), None, Some(position.to_move)][(sign + 1) as usize];
            assert_eq!(outcome.winner, winner, "{position} with {komi}");
            assert!(
                outcome
                    .best_move
                    .is_none_or(|action| (true_score_of(position, action) - komi).signum() == sign)
            );
        }
    }
}

#[test]
fn bounds_hold_the_score_whenever_the_proof_stops() {
    for seed in 0..8 {
        let engine = engine(2, 4 << 20);
        let position = played(18, seed);
        assert_eq!(engine.proven_bounds(position), -64..=64);
        let mut time = Duration::from_micros(200);
        let mut all_bounds = Vec::new();
        let score = loop {
            match engine.solve(position, &Limits::within(time)) {
                Ok(solution) => break solution.score,
                Err(_) => all_bounds.push(engine.proven_bounds(position)),
            }
            time = time * 3 / 2;
        };
        assert!(all_bounds.iter().all(|bounds| bounds.contains(&score)), "{score}: {all_bounds:?}");
        assert_eq!(engine.proven_bounds(position), score..=score);
    }
}

#[test]
fn a_move_that_ends_the_game_has_an_exact_score() {
    let engine = engine(1, 1 << 20);
    let mut position = Position::START;
    for name in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"] {
        position.play(name.parse().unwrap()).unwrap();
    }
    let analysis = engine.analyze(position, Some(3), &Limits::default());
    assert!(analysis.exact && analysis.score == 64 && !analysis.ranking[1].exact);
    assert!(engine.move_at(level(4), 0, position, &Limits::default()).unwrap().exact);
}
