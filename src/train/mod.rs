//! The trainer of the evaluation: rounds of self-play, each followed by a least-squares fit.
//! It is a program of its own, `othello-train`, and no part of the library's interface.

mod fit;
mod measure;
mod samples;
mod self_play;

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::{
    samples::Sample,
    self_play::{Player, SOLVED_EMPTIES},
};
use crate::search::{
    Engine, EngineOptions,
    eval::{PHASE_LEN, PHASES, Weights},
};

const GAMES_PER_FILE: u64 = 2000;
/// Of the rounds of its own kind, a fit sees the estimated labels of this many and the exact labels of all.
const ROUNDS_KEPT: usize = 3;

#[derive(Clone, Copy)]
struct Round {
    games: u64,
    depth: i32,
    /// The empties at which the games are judged.
    ends_at: i32,
}

const fn whole(games: u64, depth: i32) -> Round {
    Round { games, depth, ends_at: SOLVED_EMPTIES }
}

/// Knowledge moves towards the opening only some plies a round, so cheap half games carry it the rest of the way.
const HALF: Round = Round { games: 150_000, depth: 4, ends_at: 31 };

const ROUNDS: [Round; 9] = [
    whole(12_000, 1),
    whole(20_000, 2),
    whole(32_000, 4),
    whole(60_000, 4),
    whole(120_000, 4),
    whole(200_000, 6),
    HALF,
    HALF,
    HALF,
];

/// Trains the evaluation from self-play. Run it again to resume.
#[derive(Parser)]
#[command(name = "othello-train")]
struct Arguments {
    /// Decides every game
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
    /// Holds the samples and each round's weights
    #[arg(long, default_value = "training")]
    folder: PathBuf,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Prints the embedded weights' error on new games, and the deviations that calibrate ProbCut
    Measure,
    /// Prints solved positions from new games as OBF, to tune the search on
    Positions { empties: i32, count: u64 },
}

/// Runs the command line.
pub fn main() -> anyhow::Result<()> {
    let Arguments { seed, folder, command } = Arguments::parse();
    match command {
        None => train(seed, &folder.join(format!("seed-{seed}"))),
        Some(Command::Measure) => measure::report(seed),
        Some(Command::Positions { empties, count }) => measure::print_positions(seed, empties, count),
    }
}

fn train(seed: u64, folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let weights_file = |round: usize| folder.join(format!("weights-{round}.bin"));
    let sample_files = |round: usize| -> Vec<PathBuf> {
        (0..ROUNDS[round].games / GAMES_PER_FILE)
            .map(|file| folder.join(format!("samples-{round}-{file}.bin")))
            .collect()
    };

    let mut weights: &[u8] = vec![0; PHASES * PHASE_LEN].leak();
    for (round, &Round { games, depth, ends_at }) in ROUNDS.iter().enumerate() {
        if !weights_file(round).exists() {
            eprintln!("round {} of {}: {games} games at depth {depth}", round + 1, ROUNDS.len());
            let players =
                Weights::new(weights.try_into().context("the last round's weights have the wrong size")?);
            play_round(&sample_files(round), players, ROUNDS[round], (seed << 8 | round as u64) << 16)?;

            let mut samples: Vec<Sample> = Vec::new();
            for earlier in (0..=round).filter(|&earlier| ROUNDS[earlier].ends_at == ends_at) {
                let is_wanted = |sample: &Sample| sample.is_exact() || earlier + ROUNDS_KEPT > round;
                for file in sample_files(earlier) {
                    samples.extend(samples::read(&file)?.into_iter().filter(is_wanted));
                }
            }
            eprintln!("fitting {} positions", samples.len());
            write_whole(&weights_file(round), &fit::fit(samples, weights))?;
        }
        weights = fs::read(weights_file(round))?.leak();
    }
    eprintln!("done: copy {} to src/search/eval/weights.bin", weights_file(ROUNDS.len() - 1).display());
    Ok(())
}

/// Each file has its own seed and tables, so neither threads nor resuming change its games.
fn play_round(files: &[PathBuf], weights: Weights, round: Round, seed: u64) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    let progress = ProgressBar::new(files.len() as u64).with_style(style);
    files.par_iter().enumerate().try_for_each(|(index, file)| {
        if !file.exists() {
            let mut player = Player::new(&engine(weights)?, round.depth, seed | index as u64);
            let mut samples = Vec::new();
            (0..GAMES_PER_FILE).try_for_each(|_| player.play_game(round.ends_at, &mut samples))?;
            write_whole(file, &samples::encode(&samples))?;
        }
        progress.inc(1);
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    Ok(())
}

fn engine(weights: Weights) -> anyhow::Result<Engine> {
    let options =
        EngineOptions { threads: NonZeroUsize::MIN, table_bytes: 8 << 20, ..EngineOptions::default() };
    Ok(Engine::with_weights(options, weights)?)
}

/// A file appears under its name only when complete, which is what makes resuming safe.
fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
