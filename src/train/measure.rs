//! Measures the embedded weights on games that training never saw.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{engine, self_play::Player};
use crate::{
    rules::{
        Sides, Squares,
        kernel::{Backend, Portable},
    },
    search::{
        Horizon, Range,
        eval::{PHASES, PLIES_PER_PHASE, Weights, phase},
        probcut::{endgame_deviation, endgame_probe_depth, midgame_deviation, midgame_probe_depth},
    },
};

/// No training file's seed has this bit.
const HELD_OUT: u64 = 1 << 63;
const POSITIONS_PER_PLY: u64 = 150;
/// Up to here the reference is the exact score, and beyond it a search of [`REFERENCE_DEPTH`].
const EXACT_EMPTIES: i32 = 21;
const REFERENCE_DEPTH: i32 = 10;

/// Positions with this many empties in which the player has a move.
fn positions(seed: u64, empties: i32, count: u64) -> anyhow::Result<(Player, Vec<Sides>)> {
    let mut player = Player::new(&engine(Weights::EMBEDDED)?, 4, HELD_OUT | seed << 8 | empties as u64);
    let mut found = Vec::new();
    while (found.len() as u64) < count {
        let (_, sides) = player.play_until(empties)?;
        found.extend((Portable.moves(sides) != 0).then_some(sides));
    }
    Ok((player, found))
}

pub fn print_positions(seed: u64, empties: i32, count: u64) -> anyhow::Result<()> {
    anyhow::ensure!((1..60).contains(&empties), "the empties must be 1 to 59");
    let (mut player, positions) = positions(seed, empties, count)?;
    for sides in positions {
        let best = player.searcher.prove(sides, Range::ALL)?;
        let cell = |bit| {
            if sides.player & bit != 0 {
                'X'
            } else if sides.opponent & bit != 0 {
                'O'
            } else {
                '-'
            }
        };
        let cells: String = Squares(!0).map(|square| cell(square.bit())).collect();
        println!("{cells} X; {}:{:+};", best.square, best.score);
    }
    Ok(())
}

/// For each position of one ply, its scores at depths 0 to [`REFERENCE_DEPTH`], then the reference.
fn scores_by_depth(seed: u64, empties: i32) -> anyhow::Result<Vec<Vec<i32>>> {
    let (mut player, positions) = positions(seed, empties, POSITIONS_PER_PLY)?;
    // Fresh tables: the games' own searches would answer for the shallow ones.
    player.searcher = engine(Weights::EMBEDDED)?.searcher();
    let mut measure = |sides| {
        let reference =
            if empties <= EXACT_EMPTIES { Horizon::PROOF } else { Horizon::Depth(REFERENCE_DEPTH) };
        let mut guess = 0;
        let horizons = (0..=REFERENCE_DEPTH).map(Horizon::Depth).chain([reference]);
        horizons
            .map(|horizon| player.searcher.score(sides, horizon, guess).inspect(|&score| guess = score))
            .collect()
    };
    Ok(positions.into_iter().map(&mut measure).collect::<Result<_, _>>()?)
}

pub fn report(seed: u64) -> anyhow::Result<()> {
    let plies = PLIES_PER_PHASE as i32..((PHASES + 1) * PLIES_PER_PHASE) as i32;
    let measure = |empties| Ok((empties, scores_by_depth(seed, empties)?));
    let scores: BTreeMap<_, _> =
        plies.into_par_iter().with_max_len(1).map(measure).collect::<anyhow::Result<_>>()?;
    let error = |rows: &[Vec<i32>], shallow: i32, deep: i32| {
        let squares: i32 = rows.iter().map(|row| (row[shallow as usize] - row[deep as usize]).pow(2)).sum();
        (f64::from(squares) / rows.len() as f64).sqrt()
    };
    let reference = REFERENCE_DEPTH + 1;

    println!(
        "Root-mean-square error in discs.\n\nempties  static evaluation, then midgame ProbCut at depths 4, 6, 8, 10 (assumed)"
    );
    for wanted in 0..PHASES {
        let rows: Vec<_> =
            scores.iter().filter(|ply| phase(*ply.0) == wanted).flat_map(|ply| ply.1.clone()).collect();
        let first = ((wanted + 1) * PLIES_PER_PHASE) as i32;
        print!("{first:3}-{:<3}  {:5.2}", first + PLIES_PER_PHASE as i32 - 1, error(&rows, 0, reference));
        for depth in [4, 6, 8, 10].into_iter().filter(|&depth| depth < first) {
            let probe = midgame_probe_depth(depth);
            print!(
                "  {:5.2} ({:.2})",
                error(&rows, probe, depth),
                f64::from(midgame_deviation(first + 2, depth, probe)) / 100.0
            );
        }
        println!();
    }
    println!("\nempties  endgame ProbCut with probes of depth 0 to 8, then the depth in use (assumed)");
    for (&empties, rows) in scores.range(10..=EXACT_EMPTIES) {
        print!("{empties:7}");
        (0..=8).for_each(|probe| print!("  {:5.2}", error(rows, probe, reference)));
        let probe = endgame_probe_depth(empties);
        println!("  {probe} ({:.2})", f64::from(endgame_deviation(empties, probe)) / 100.0);
    }
    Ok(())
}
