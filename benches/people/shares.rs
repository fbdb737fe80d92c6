//! Whether the shares come true, and what they cost.

use std::time::{Duration, Instant};

use othello::search::{Engine, Limits};
use rayon::prelude::*;

use crate::turns::Turn;

const MODEL_BYTES: usize = include_bytes!("../../src/eval/weights/people.bin").len();
const TIMED_TURNS: usize = 500;

#[derive(Clone, Copy, Default)]
struct Tenth {
    moves: u32,
    shares: f64,
    played: u32,
}

pub fn report(engine: &Engine, turns: &[Turn]) {
    let all_shares: Vec<_> = turns.par_iter().map(|turn| engine.shares(turn.position)).collect();
    let mut tenths = [Tenth::default(); 10];
    let mut named = 0;
    for (turn, shares) in turns.iter().zip(all_shares) {
        let largest = shares.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        named += usize::from(largest.is_some_and(|largest| largest.0 == turn.played));
        for (action, share) in shares {
            let tenth = &mut tenths[((share * 10.0) as usize).min(9)];
            tenth.moves += 1;
            tenth.shares += share;
            tenth.played += u32::from(action == turn.played);
        }
    }
    let best_played = turns.iter().filter(|turn| turn.ranking[0].action == turn.played).count();
    let percent = |count: usize| 100.0 * count as f64 / turns.len() as f64;

    println!("{} turns; the model has {MODEL_BYTES} bytes", turns.len());
    println!("the largest share is the move played: {:.1}%", percent(named));
    println!("the engine's best is the move played: {:.1}%", percent(best_played));
    println!("shares add {:.1}% to the time of an analysis of depth 12\n", added_time(engine, turns));
    println!("   moves  mean share  played     gap");
    for Tenth { moves, shares, played } in tenths {
        let share = shares / f64::from(moves);
        let played = f64::from(played) / f64::from(moves);
        println!("{moves:8}  {share:10.3}  {played:6.3}  {:+6.3}", share - played);
    }
    println!();
}

/// In percent.
fn added_time(engine: &Engine, turns: &[Turn]) -> f64 {
    let mut sharing = Duration::ZERO;
    let mut analysing = Duration::ZERO;
    for turn in turns.iter().step_by(turns.len().div_ceil(TIMED_TURNS)) {
        sharing += time(|| engine.shares(turn.position));
        analysing += time(|| engine.analyze(turn.position, Some(12), &Limits::default()));
    }
    100.0 * sharing.div_duration_f64(analysing)
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}
