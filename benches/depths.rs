//! What each depth of a label costs, and how far it errs. See `docs/performance.md`.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use othello::{
    Position,
    search::{Analysis, Engine, EngineOptions, Limits, ScoredMove},
};

const POSITIONS: u64 = 150;
const DEEPEST: u32 = 20;
/// The labels of this depth stand for the truth.
const JUDGE: u32 = 22;

/// Of one depth, over all the positions.
#[derive(Clone, Copy, Default)]
struct Totals {
    nodes: u64,
    time: Duration,
    error: f64,
}

/// One with 26 to 46 empty squares, from a game of the engine's own.
fn middle_game(engine: &Engine, seed: u64) -> Position {
    let (opening, _) = engine.level_opening(seed, 8);
    let mut position = opening.position();
    while position.board.empties().len() as u64 > 26 + seed % 21
        && let Some(&action) = engine.label(position, 2, &Limits::default()).line.first()
    {
        position.play(action).expect("the move is legal");
    }
    position
}

/// The mean over all moves, in discs.
fn error(label: &Analysis, truth: &Analysis) -> f64 {
    let error_of = |scored: &ScoredMove| {
        let judged = truth.ranking.iter().find(|judged| judged.action == scored.action);
        (scored.estimate() - judged.expect("both have every move").estimate()).abs()
    };
    label.ranking.iter().map(error_of).sum::<f64>() / label.ranking.len().max(1) as f64
}

fn main() {
    let mut options = EngineOptions::default();
    options.threads = NonZeroUsize::MIN;
    let engine = Engine::new(options).expect("the tables fit in memory");
    let positions = (0..POSITIONS).map(|seed| middle_game(&engine, seed));

    // The depths take turns at each position, so that a machine whose speed varies slows them all alike.
    let mut totals = [Totals::default(); DEEPEST as usize];
    for position in positions {
        let truth = engine.label_every_move(position, JUDGE, &Limits::default());
        for (total, depth) in totals.iter_mut().zip(1..) {
            let began = Instant::now();
            let label = engine.label_every_move(position, depth, &Limits::default());
            total.time += began.elapsed();
            total.nodes += label.nodes;
            total.error += error(&label, &truth);
        }
    }

    println!("depth      nodes  milliseconds  error");
    for (total, depth) in totals.iter().zip(1..) {
        let nodes = total.nodes / POSITIONS;
        let ms = 1000.0 * total.time.as_secs_f64() / POSITIONS as f64;
        println!("{depth:5}  {nodes:9}  {ms:12.2}  {:5.2}", total.error / POSITIONS as f64);
    }
}
