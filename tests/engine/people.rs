//! The model of people, and the levels that draw their moves from it.

use std::time::Duration;

use othello::{
    Game, Kernel, Move, Position, Status, Symmetry,
    search::{Engine, Level, Limits},
};
use proptest::prelude::*;

use crate::{
    engines::engine,
    reference::{arbitrary, played, seeded},
};

fn small_engine() -> Engine {
    engine(1, 1 << 20, Kernel::fastest())
}

fn level(tenths: u8) -> Level {
    Level::from_tenths(tenths).unwrap()
}

fn choice(engine: &Engine, level: Level, seed: u64, position: Position) -> Move {
    engine.move_at(level, seed, position, &Limits::default()).unwrap().action
}

fn game(transcript: &str) -> Game {
    let mut game = Game::default();
    for at in (0..transcript.len()).step_by(2) {
        game.play(transcript[at..at + 2].parse().unwrap()).unwrap();
    }
    game
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_legal_moves_of_any_board_share_the_whole(position in arbitrary(0..=58)) {
        let (moves, shares): (Vec<_>, Vec<_>) = small_engine().shares(position).into_iter().unzip();
        let legal = match position.status() {
            Status::MustPass => vec![Move::Pass],
            _ => position.legal_moves().iter().map(Move::from).collect(),
        };
        prop_assert_eq!(&moves, &legal);
        prop_assert!(legal.is_empty() || (shares.iter().sum::<f64>() - 1.0).abs() < 0.002);
    }
}

#[test]
fn every_image_of_a_position_has_the_same_shares() {
    let engine = small_engine();
    for empties in (2..60).step_by(3) {
        let position = played(empties, empties as u64);
        for symmetry in Symmetry::ALL {
            let turned = engine.shares(symmetry.apply(position));
            for (action, share) in engine.shares(position) {
                assert!(turned.contains(&(symmetry.apply(action), share)), "{action} in {position}");
            }
        }
    }
}

/// WebAssembly runs this too. Only new weights or new minds may change the numbers.
#[test]
fn shares_and_choices_are_the_same_on_every_machine() {
    for kernel in Kernel::available() {
        let engine = engine(2, 1 << 20, kernel);
        let mut shares = 0;
        let mut choices = 0;
        for empties in [57, 50, 41, 30, 19, 12, 7] {
            let position = played(empties, 1);
            engine.analyze(position, None, &Limits::within(Duration::from_millis(5)));
            let weighed = (1..).zip(engine.shares(position));
            shares += weighed.map(|(place, (_, share))| place * (share * 1e4).round() as u32).sum::<u32>();
            let chosen = (10..=60).map(|tenths| choice(&engine, level(tenths), tenths.into(), position));
            choices += chosen.map(|action| action.square().unwrap().index()).sum::<usize>();
        }
        assert_eq!((shares, choices), (284_273, 9738), "with {kernel}");
    }
}

#[test]
fn people_play_the_tiger_and_hardly_ever_an_early_x_square() {
    let engine = small_engine();
    let share = |moves: &str, name: &str| {
        engine.shares(game(moves).position()).into_iter().find(|share| share.0.name() == name).unwrap().1
    };
    assert!(share("f5", "f4") < 0.1 && share("f5", "d6") > 0.4);
    assert!(share("f5d6c3", "d3") > 0.8);
    assert!(share("f5f6e6f4", "g7") < 0.01);
}

#[test]
fn a_level_is_read_in_tenths_and_written_without_a_needless_point() {
    for (text, written) in [("1", "1"), ("3.0", "3"), ("3.50", "3.5"), ("8.9", "8.9"), ("10", "10")] {
        assert_eq!(text.parse::<Level>().unwrap().to_string(), written);
    }
    for text in ["", "0.9", "3.55", "9.1", "11", "26.6", "-3", "3,5", "NaN", "inf"] {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
    assert_eq!(Level::try_from(3.0 + 0.1 + 0.1 + 0.1), Ok(level(33)));
    assert_eq!(Level::try_from(f64::from(8.7_f32)), Ok(level(87)));
    assert_eq!([0, 11, 26, 255].map(Level::new), [None; 4]);
}

#[test]
fn the_tenths_are_how_often_a_level_moves_as_the_next() {
    let engine = small_engine();
    let mut as_upper = Vec::new();
    for seed in 0..1500 {
        let position = played(40, seed);
        let [lower, between, upper] =
            [10, 13, 20].map(|tenths| choice(&engine, level(tenths), seed, position));
        assert!(between == lower || between == upper);
        as_upper.extend((lower != upper).then_some(between == upper));
    }
    let part = as_upper.iter().filter(|&&is| is).count() as f64 / as_upper.len() as f64;
    assert!((0.23..0.37).contains(&part), "{part}");
}

#[test]
fn every_level_takes_a_free_corner() {
    let engine = small_engine();
    let free_corner = |seed: u64| {
        let position = played(20 + seed as usize % 24, seed);
        let [best, next, ..] = engine.analyze(position, Some(2), &Limits::default()).ranking[..] else {
            return None;
        };
        let is_free = ["a1", "h1", "a8", "h8"].contains(&best.action.name()) && best.score - next.score >= 6;
        is_free.then_some((position, best.action))
    };
    let cases: Vec<_> = (0..).filter_map(free_corner).take(100).collect();
    for level in (1..=7).filter_map(Level::new) {
        let taken = (0..).zip(&cases).filter(|&(seed, case)| choice(&engine, level, seed, case.0) == case.1);
        let taken = taken.count();
        assert!(taken >= 75, "level {level} took {taken}");
    }
}
