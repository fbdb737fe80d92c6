//! `othello match`: every player against every other, and a table of the results.

use std::{
    collections::HashSet,
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use clap::{Args, value_parser};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{
    arguments::RecordFlags,
    engine::idle_engine,
    error::{Error, warn},
    progress,
    records::Shelf,
    standings,
};
use crate::{
    api::output::write_json,
    arena::{Entrant, GameLog, Hypotheses, Pair, Rules, Starts, TimeControl, Tournament},
    http::EncodingFlag,
    search::StopSignal,
};

pub const HELP: &str = "\
A player is KIND[,OPTION=VALUE...][:COMMAND]:
  1 to 10           one of our levels, with tenths up to 9, such as 3.5. Level 10 takes ms=N for each
                    move (100, or by the clock), ms=rival for as much time as its opponent uses,
                    and threads=N (1)
  random, greedy    any legal move; the one that flips the most discs
  child             takes corners and many discs, and often moves at random
  line:COMMAND      a program that reads 64 cells and the side to move on a line, and prints a square
  gtp:COMMAND       a program that speaks the Go Text Protocol
  nboard:COMMAND    the same, for the NBoard protocol. It takes depth=N (8)
  http://ADDRESS    a server that is posted a State, and answers {\"move\": \"f5\"}
Any player takes name=TEXT, and a program dir=FOLDER to run in.

Examples:
  othello match 4 5 6
  othello match 'line:python3 bot.py' random greedy --timeout-ms 1000
  othello match 'gtp:./bot --fast' 6 --clock 10+0.1 --pgn games.pgn
  othello match gtp,name=new:./new gtp,name=old:./old --sprt";

const USUAL_GAMES: u64 = 100;

#[derive(Args)]
pub struct Match {
    /// Two or more
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<Entrant>,
    /// Between each two players. Each start is played with both colours, so this is even [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = even)]
    games: Option<u64>,
    /// Stop a match of two when it is clear whether the first is stronger by LOW or by HIGH Elo [default: 0,10]
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, default_missing_value = "0,10")]
    sprt: Option<Hypotheses>,
    /// Each player's seconds for a game, perhaps with an increment, as in 10+0.5 [default: no clock]
    #[arg(long, value_name = "SECONDS")]
    clock: Option<TimeControl>,
    /// With no clock, a move that takes longer loses
    #[arg(long, value_name = "N", default_value_t = 60_000, value_parser = value_parser!(u32).range(1..))]
    timeout_ms: u32,
    /// A program has this long to start and make its first move, before its clock or --timeout-ms counts
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    start_ms: u32,
    /// A file or folder of unfinished games to start from, in order [default: level openings of random moves]
    #[arg(long, value_name = "PATH")]
    starts: Option<PathBuf>,
    /// The length of those random openings. With 0, every game has the usual start
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(..=20), conflicts_with = "starts")]
    random_moves: u8,
    /// Decides the openings, and the moves of levels 1 to 9
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Add the games to the end of this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play this many games at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print the table, and the results of each two players, as JSON
    #[arg(long)]
    json: bool,
}

fn even(text: &str) -> Result<u64, &'static str> {
    let games = text.parse().ok().filter(|&games: &u64| games > 0 && games.is_multiple_of(2));
    games.ok_or("expected an even number from 2, since each start is played with both colours")
}

impl Match {
    fn tournament(&self, stop: StopSignal) -> Result<Tournament, Error> {
        let starts = match &self.starts {
            Some(path) => read_starts(path)?,
            None => Starts::Level { engine: idle_engine()?, moves: self.random_moves.into() },
        };
        let games = self.games.or(self.sprt.is_none().then_some(USUAL_GAMES));
        Ok(Tournament {
            entrants: Entrant::told_apart(&self.players),
            rules: Rules {
                clock: self.clock,
                patience: Duration::from_millis(self.timeout_ms.into()),
                start_up: Duration::from_millis(self.start_ms.into()),
            },
            starts,
            rounds: games.map(|games| games / 2),
            test: self.sprt,
            seed: self.seed,
            jobs: self.jobs,
            stop,
        })
    }
}

pub fn run(plan: &Match, output: &mut impl Write) -> Result<(), Error> {
    let stop = Arc::<AtomicBool>::default();
    let tournament = plan.tournament(stop.clone().into())?;
    let mut log = plan.pgn.as_deref().map(|path| GameLog::open(path, plan.starts.as_deref())).transpose()?;
    // A signal does not reach the players, who are in groups of their own, so we must live to end them.
    let was_signalled = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, was_signalled.clone())?;
        signal_hook::flag::register(signal, stop.clone())?;
    }
    // Each program takes three files. If this fails, the usual limit holds.
    rlimit::increase_nofile_limit(1 << 16).ok();

    let ready = tournament.prepare()?;
    let games = tournament.pairs().map(|pairs| pairs.saturating_mul(2) as usize);
    let bar = games.map_or_else(progress::games, progress::counter);
    let mut have_forfeited = HashSet::new();
    let (table, ending) = ready.run(|pair: &Pair| {
        for side in pair.iter().flat_map(|game| [&game.sides.black, &game.sides.white]) {
            if let Some(forfeit) = side.forfeit.as_ref().filter(|_| have_forfeited.insert(side.player)) {
                bar.suspend(|| warn(format!("{} {forfeit}", side.name)));
            }
        }
        bar.inc(2);
        log.iter_mut().try_for_each(|log| log.add(pair))
    });
    bar.finish_and_clear();

    if plan.json { write_json(output, &table) } else { standings::write(output, &table) }?;
    if was_signalled.load(Relaxed) {
        return Err(io::Error::other("the match was stopped; the table has the games so far").into());
    }
    Ok(ending?)
}

fn read_starts(path: &Path) -> Result<Starts, Error> {
    let flags = RecordFlags {
        inputs: vec![path.into()],
        format: None,
        to_move: None,
        encoding: EncodingFlag { label: None },
    };
    let mut shelf = Shelf::new(&flags)?;
    let mut starts = Vec::new();
    shelf.go_through(|_, games| {
        starts.extend(games.map(|(_, record)| record.game));
        Ok(())
    })?;
    shelf.finish()?;
    Starts::given(starts).map_err(|error| io::Error::other(format!("{}: {error}", path.display())).into())
}
