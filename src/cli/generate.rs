//! `othello generate`: seeded games, or seeded inputs for the contest problems.

use std::{
    io::{self, Write},
    time::Duration,
};

use clap::{Args, ValueEnum, value_parser};

use super::{engine::EngineFlags, progress};
use crate::{
    arena::{ContestProblem, SelfPlay, write_cases},
    search::Level,
};

#[derive(Args)]
pub struct Generate {
    /// How many games or cases
    #[arg(default_value_t = 1)]
    pub games: u64,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "transcript", ignore_case = true)]
    output: Output,
    /// Both sides play at this level, from 1 to 10, such as 3.5 [default: every legal move is as likely]
    #[arg(long, value_name = "N")]
    pub level: Option<Level>,
    /// The same seed gives the same games, except at level 10
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// Start each game with this many random moves
    #[arg(long, value_name = "N", default_value_t = 0, requires = "level")]
    pub random_moves: usize,
    /// Start each game with this many random moves that leave it level
    #[arg(long, value_name = "N", conflicts_with = "random_moves", value_parser = value_parser!(u8).range(1..=20))]
    pub opening: Option<u8>,
    /// For each move of level 10
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub time_limit_ms: u32,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// Games, one on each line
    Transcript,
    /// An input for othello script
    Script,
    /// A list of endgames for othello solve
    Endgames,
}

pub fn run(plan: &Generate, output: &mut impl Write) -> io::Result<()> {
    let problem = match plan.output {
        Output::Transcript => return write_games(plan, output),
        Output::Script => ContestProblem::Script,
        Output::Endgames => ContestProblem::Endgames,
    };
    if plan.level.is_some() || plan.opening.is_some() {
        return Err(io::Error::other("--level and --opening are for games; cases take only --seed"));
    }
    write_cases(problem, plan.games, plan.seed, output)
}

fn write_games(plan: &Generate, output: &mut impl Write) -> io::Result<()> {
    let self_play = SelfPlay {
        level: plan.level,
        seed: plan.seed,
        opening: plan.opening.map(usize::from),
        random_moves: plan.random_moves,
        time_a_move: Duration::from_millis(plan.time_limit_ms.into()),
    };
    let engine = plan.engine.start()?;
    let bar = progress::unless_seen(|| progress::counter(plan.games as usize));
    self_play.play(plan.games, &engine, |transcripts| {
        bar.inc(transcripts.len() as u64);
        transcripts.iter().try_for_each(|transcript| writeln!(output, "{transcript}"))?;
        output.flush()
    })
}
