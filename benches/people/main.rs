//! How well the model foresees people's moves, and how the levels play. See `docs/play.md`.

mod ladder;
mod likeness;
mod shares;
mod turns;

use std::path::PathBuf;

use clap::Parser;
use othello::search::{Engine, EngineOptions};

#[derive(Parser)]
struct Arguments {
    /// A file of people's games that the model has not learned from, such as WTH_2024.wtb with WTH.JOU beside it.
    /// Without one, the levels only play each other
    file: Option<PathBuf>,
    /// For each match up to level 7. Those of levels 8 and 9 are a quarter as long
    #[arg(long, default_value_t = 2000)]
    games: u64,
    /// Another `othello` program, whose levels each meet ours of the same number
    #[arg(long)]
    rival: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let Arguments { file, games, rival, .. } = Arguments::parse();
    let engine = Engine::new(EngineOptions::default())?;
    if let Some(file) = file {
        let turns = turns::read(&engine, &file)?;
        shares::report(&engine, &turns);
        likeness::report(&engine, &turns);
    }
    if games > 0 {
        ladder::report(&engine, games, rival.as_deref())?;
    }
    Ok(())
}
