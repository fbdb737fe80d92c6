//! The trainer of the evaluation: generations of self-play, each followed by a fit.
//! It is a program of its own, `othello-train`, and no part of the library's interface.

mod fit;
mod generations;
mod measure;
mod model;
mod people;
mod samples;
mod self_play;
mod sketch;
#[cfg(test)]
mod tests;
mod tune;

use std::{path::PathBuf, time::Duration};

use clap::{Parser, Subcommand};

use self::generations::{EMBEDDED_GENERATION, Plan, Run};

/// Trains the evaluation from self-play. Run it again to resume, or to go on for more generations.
#[derive(Parser)]
#[command(name = "othello-train")]
struct Arguments {
    /// Decides every game, and the order of learning
    #[arg(long, default_value_t = 1, global = true)]
    seed: u32,
    /// Holds the games and each generation's model
    #[arg(long, default_value = "training")]
    folder: PathBuf,
    /// The generation to stop after
    #[arg(long, default_value_t = EMBEDDED_GENERATION, value_parser = clap::value_parser!(u16).range(1..))]
    generations: u16,
    /// Carry on from the embedded network and its generation, instead of starting from nothing
    #[arg(long)]
    from_embedded: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Prints how far shallow searches stray from deep ones on new games, beside what ProbCut assumes
    Measure,
    /// Learns which moves people choose, from a folder of their games
    People(people::Training),
    /// Prints positions from new games as OBF, with the exact score of every move, to tune the search on
    Positions {
        #[arg(value_parser = 1..60)]
        empties: i64,
        count: usize,
    },
    /// Tunes the constants of the depth-limited search together, by matches, and prints them
    Tune {
        /// Each is a start played with both colours
        #[arg(long, default_value_t = tune::USUAL_PAIRS)]
        pairs: u32,
        /// For each move
        #[arg(long, default_value_t = 3)]
        ms: u64,
    },
}

/// Runs the command line.
pub fn main() -> anyhow::Result<()> {
    let Arguments { seed, folder, generations, from_embedded, command } = Arguments::parse();
    match command {
        None => {
            let name = format!("seed-{seed}{}", if from_embedded { "-from-embedded" } else { "" });
            let run = Run { folder: folder.join(name), seed, from_embedded, plan: Plan::of };
            let [network, sketch] = run.train(generations)?;
            eprintln!("done: copy {} and {} to src/eval/weights/", network.display(), sketch.display());
            Ok(())
        }
        Some(Command::Tune { pairs, ms }) => {
            let mut tuned = tune::tune(seed, pairs, Duration::from_millis(ms))?;
            for knob in tuned.knobs() {
                println!("{}: {}", knob.name, knob.setting.get());
            }
            Ok(())
        }
        Some(Command::People(training)) => training.run(seed),
        Some(Command::Measure) => measure::report(seed),
        Some(Command::Positions { empties, count }) => measure::print_positions(seed, empties as i32, count),
    }
}
