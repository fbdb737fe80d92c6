//! Games that training never saw, to measure the embedded weights and to tune the search on.

use rayon::prelude::*;

use super::self_play::{SelfPlay, Skill, engine};
use crate::{
    eval::{Evaluator, Value},
    rules::{
        Color, Position, Sides,
        kernel::{Backend, Portable},
    },
    search::{
        Limits,
        tree::probcut::{
            endgame_deviation, endgame_probe_depth, midgame_deviation, midgame_probe_depth, one_ply_deviation,
        },
        vocabulary::{Horizon, Pruning, Range},
    },
};

/// No training game's seed has this bit.
const HELD_OUT: u64 = 1 << 63;
const POSITIONS_PER_ROW: usize = 300;

/// Positions with this many empties in which the player has a move.
fn positions(seed: u32, empties: i32, count: usize) -> anyhow::Result<Vec<Sides>> {
    let skill = Skill { depth: 6, solves_from: 0 };
    let seed = HELD_OUT | u64::from(seed) << 8 | empties as u64;
    let mut player = SelfPlay::new(&engine(Evaluator::embedded()?)?, skill, seed);
    let mut found = Vec::new();
    while found.len() < count {
        let (_, sides) = player.play_until(empties)?;
        found.extend((Portable.moves(sides) != 0).then_some(sides));
    }
    Ok(found)
}

pub fn print_positions(seed: u32, empties: i32, count: usize) -> anyhow::Result<()> {
    let engine = crate::search::Engine::new(Default::default())?;
    for sides in positions(seed, empties, count)? {
        let position = Position::from_sides(sides, Color::Black);
        let ranking = engine.analyze(position, None, &Limits::default()).ranking;
        let scores: String =
            ranking.iter().map(|scored| format!(" {}:{:+};", scored.action, scored.score)).collect();
        println!("{position};{scores}");
    }
    Ok(())
}

/// The root-mean-square difference between the scores at two horizons, in discs.
fn deviation(positions: &[Sides], shallow: i32, deep: Horizon) -> anyhow::Result<f64> {
    // Fresh tables, or the deep searches of an earlier call would answer for the shallow ones.
    let mut searcher = engine(Evaluator::embedded()?)?.searcher();
    let mut squares = 0.0;
    for &sides in positions {
        let guess = searcher.score(sides, Horizon::Depth(shallow), Value::ZERO, Range::all())?;
        squares += (searcher.score(sides, deep, guess, Range::all())? - guess).to_discs().powi(2);
    }
    Ok((squares / positions.len() as f64).sqrt())
}

pub fn report(seed: u32) -> anyhow::Result<()> {
    let cell = |measured: f64, assumed: Value| format!("  {measured:5.2} ({:.2})", assumed.to_discs());
    let midgame_row = |empties: i32| {
        let positions = positions(seed, empties, POSITIONS_PER_ROW)?;
        let mut row = format!("{empties:7}");
        row += &cell(deviation(&positions, 0, Horizon::Depth(1))?, one_ply_deviation(empties));
        for depth in [4, 7, 10] {
            let measured = deviation(&positions, midgame_probe_depth(depth), Horizon::Depth(depth))?;
            row += &cell(measured, midgame_deviation(empties, depth));
        }
        anyhow::Ok(row)
    };
    let endgame_row = |empties: i32| {
        let positions = positions(seed, empties, POSITIONS_PER_ROW)?;
        let probe = endgame_probe_depth(empties, Pruning::Selective);
        let measured = deviation(&positions, probe, Horizon::PROOF)?;
        anyhow::Ok(format!("{empties:7}{}", cell(measured, endgame_deviation(empties, probe))))
    };
    let midgame: Vec<_> =
        (3..=8).into_par_iter().map(|row| midgame_row(6 * row)).collect::<Result<_, _>>()?;
    let endgame: Vec<_> = (11..=19).into_par_iter().map(endgame_row).collect::<Result<_, _>>()?;
    println!("Root-mean-square deviations in discs, measured (assumed).\n");
    println!(
        "empties  the static value from depth 1; the probe from depths 4, 7 and 10\n{}",
        midgame.join("\n")
    );
    println!("\nempties  the probe from the exact score\n{}", endgame.join("\n"));
    Ok(())
}
