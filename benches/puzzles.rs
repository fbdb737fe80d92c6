//! How long it takes to set a puzzle of each size and difficulty, on one thread. See `docs/study.md`.

use std::{collections::HashSet, num::NonZeroUsize, time::Instant};

use clap::Parser;
use othello::{
    search::{Engine, EngineOptions, Limits},
    study::{Difficulty, set_puzzle},
};

#[derive(Parser)]
struct Arguments {
    /// For each size and difficulty
    #[arg(long, default_value_t = 20)]
    seeds: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn main() {
    let Arguments { seeds, .. } = Arguments::parse();
    let mut options = EngineOptions::default();
    options.threads = NonZeroUsize::MIN;
    let engine = Engine::new(options).expect("there is memory for the tables");

    println!("Milliseconds: the median and the longest of {seeds} seeds.\n");
    println!("empties {:>13} {:>13} {:>13}", "easy", "medium", "hard");
    for empties in 4..=16 {
        let cells = DIFFICULTIES.map(|difficulty| {
            let times = sorted_times(&engine, empties, difficulty, seeds);
            format!("{:6.0} {:6.0}", times[times.len() / 2], times[times.len() - 1])
        });
        println!("{empties:7} {}", cells.join(" "));
    }
}

fn sorted_times(engine: &Engine, empties: usize, difficulty: Difficulty, seeds: u64) -> Vec<f64> {
    let mut positions = HashSet::new();
    let time = |seed| {
        let began = Instant::now();
        let (position, answer) = set_puzzle(seed, empties, difficulty, engine, &Limits::default())
            .expect("there is such a puzzle");
        let ms = began.elapsed().as_secs_f64() * 1000.0;
        assert_eq!(Difficulty::of_share(answer.share), difficulty);
        assert!(positions.insert(position), "two seeds gave one puzzle");
        ms
    };
    let mut times = Vec::from_iter((0..seeds).map(time));
    times.sort_by(f64::total_cmp);
    times
}
