//! The embedded weights, seen through a look one move ahead.

use othello::{
    Kernel, Position, Status,
    search::{Engine, Limits, Scope},
};
use proptest::prelude::*;

use crate::{
    engines::{checked_score, engine},
    reference::{arbitrary, map_position, map_square, played, seeded},
};

fn glance(engine: &Engine, position: Position) -> f64 {
    let analysis = engine.analyze(position, Some(1), &Limits::default());
    analysis.ranking.first().map_or(analysis.score.into(), |best| best.estimate())
}

fn root_mean_square(errors: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = errors.len() as f64;
    (errors.map(|error| error * error).sum::<f64>() / count).sqrt()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_kernel_gives_every_image_of_a_move_the_same_value(position in arbitrary(2..=60), symmetry in 0..8_u8) {
        let values = |kernel, position, symmetry| {
            let ranking = engine(1, 1024, kernel).analyze(position, Some(1), &Limits::default()).ranking;
            let mut values: Vec<_> =
                ranking.iter().map(|scored| (scored.action.square().map(|at| map_square(at, symmetry)), scored.estimate())).collect();
            values.sort_by_key(|value| value.0);
            values
        };
        let expected = values("portable".parse().unwrap(), position, symmetry);
        for kernel in Kernel::available() {
            prop_assert_eq!(&values(kernel, map_position(position, symmetry), 0), &expected);
        }
    }
}

#[test]
fn the_network_is_close_to_the_exact_scores_of_endgames() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let positions = (0..200_u32).map(|seed| played(13, seed.into()));
    let error =
        root_mean_square(positions.map(|at| glance(&engine, at) - f64::from(checked_score(&engine, at))));
    assert!(error < 7.5, "{error} discs");
}

#[test]
fn the_network_foresees_how_its_own_games_end() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let result = |start: Position| {
        let mut position = start;
        while position.status() != Status::GameOver {
            let scope =
                Scope::default().top(1).depth(if position.board.empties().len() > 10 { 3 } else { 10 });
            position.play(engine.analyze_with(position, scope, &Limits::default(), |_| ()).line[0]).unwrap();
        }
        f64::from(position.score_for(start.to_move))
    };
    let starts = (0..60_u32).map(|seed| played(26 + seed as usize % 20, seed.into()));
    let games: Vec<_> = starts.map(|start| (glance(&engine, start), result(start))).collect();
    let error = root_mean_square(games.iter().map(|(foreseen, result)| foreseen - result));
    let spread = root_mean_square(games.iter().map(|game| game.1));
    assert!(error < 0.65 * spread, "{error} of {spread} discs");
}

#[test]
fn the_sketch_keeps_proofs_small() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let nodes: u64 =
        (0..200).map(|seed| engine.solve(played(13, seed), &Limits::default()).unwrap().nodes).sum();
    assert!(nodes < 6_000_000, "{nodes} nodes");
}
