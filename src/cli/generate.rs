//! `othello generate`: seeded games, on every thread and in order.

use std::{
    io::{self, Write},
    time::Duration,
};

use clap::{Args, value_parser};

use super::{engine::EngineFlags, progress};
use crate::{arena::SelfPlay, search::Level};

#[derive(Args)]
pub struct Generate {
    /// How many games
    #[arg(default_value_t = 1)]
    pub games: u64,
    /// Both sides play at this level, from 1 to 10 [default: every legal move is as likely]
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

pub fn run(plan: &Generate, output: &mut impl Write) -> io::Result<()> {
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
