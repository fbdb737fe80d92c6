//! `othello generate`: seeded games, on every thread and in order.

use std::{
    io::{self, Write},
    ops::Range,
    time::Duration,
};

use clap::{Args, value_parser};
use fastrand::Rng;

use super::{engine::EngineFlags, progress};
use crate::{
    rules::{Move, Position},
    search::{Engine, Level, Limits},
    workers,
};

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
    let engine = &plan.engine.start()?;
    // Enough to be worth a change of thread.
    let share = if plan.level.is_some() || plan.opening.is_some() { 1 } else { 1000 };
    let shares =
        (0..plan.games).step_by(share).map(|first| first..plan.games.min(first.saturating_add(share as u64)));
    let bar = progress::unless_seen(|| progress::counter(plan.games as usize));
    workers::in_order(
        engine.options().threads.get(),
        shares,
        |games| transcripts(plan, engine, games),
        |text| {
            bar.inc(share as u64);
            output.write_all(text.as_bytes()).and_then(|()| output.flush())
        },
    )
}

/// Each game has its own seed, so neither the threads nor the number of games changes it.
fn transcripts(plan: &Generate, engine: &Engine, games: Range<u64>) -> String {
    let (mut text, kernel) = (String::new(), engine.options().kernel);
    for game in games {
        let (mut dice, mut position) =
            (Rng::with_seed(u64::from(plan.seed) << 32 ^ game).fork(), Position::START);
        if let Some(moves) = plan.opening {
            let (opening, _) = engine.level_opening(dice.u64(..), moves.into());
            (position, text) = (opening.position(), text + &opening.transcript());
        }
        for turn in 0.. {
            let action = match plan.level.filter(|_| turn >= plan.random_moves) {
                Some(level) => {
                    let time = Duration::from_millis(plan.time_limit_ms.into());
                    let limits =
                        if level == Level::STRONGEST { Limits::within(time) } else { Limits::default() };
                    engine
                        .move_at(level, dice.u64(..), position, &limits)
                        .map_or(Move::Pass, |chosen| chosen.action)
                }
                None => dice.choice(kernel.legal_moves(position)).map_or(Move::Pass, Move::Place),
            };
            // The only refusal is of a pass when the game is over.
            let Ok(turn) = position.play(action) else { break };
            text.extend(turn.action.square().map(|square| square.name()));
        }
        text.push('\n');
    }
    text
}
