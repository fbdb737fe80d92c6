//! `othello match`: every player against every other, and a table of the results.

use std::{
    fs::File,
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, value_parser};

use super::{
    arguments::RecordFlags,
    engine::idle_engine,
    error::{Error, warn},
    progress,
    records::Shelf,
    render::printable,
};
use crate::{
    arena::{Entrant, Hypotheses, Pair, Row, Rules, Starts, Table, Tally, TimeControl, Tournament},
    http::EncodingFlag,
    rules::Color,
};

pub const HELP: &str = "\
A player is KIND[,OPTION=VALUE...][:COMMAND]:
  1 to 10           one of our levels. Level 10 takes ms=N for each move (100, or by the clock),
                    ms=rival for as much time as its opponent uses, and threads=N (1)
  child             takes corners and many discs, and often moves at random
  gtp:COMMAND       a program that speaks the Go Text Protocol. It runs in dir=FOLDER, if given
  nboard:COMMAND    the same, for the NBoard protocol. It also takes depth=N
Any player takes name=TEXT.

Examples:
  othello match 4 5 6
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
}

fn even(text: &str) -> Result<u64, &'static str> {
    let games = text.parse().ok().filter(|&games: &u64| games > 0 && games.is_multiple_of(2));
    games.ok_or("expected an even number from 2, since each start is played with both colours")
}

impl Match {
    fn tournament(&self) -> Result<Tournament, Error> {
        let starts = match &self.starts {
            Some(path) => read_starts(path)?,
            None => Starts::Level { engine: idle_engine()?, moves: self.random_moves.into() },
        };
        let games = self.games.or(self.sprt.is_none().then_some(USUAL_GAMES));
        Ok(Tournament {
            entrants: Entrant::told_apart(&self.players),
            rules: Rules { clock: self.clock, patience: Duration::from_millis(self.timeout_ms.into()) },
            starts,
            rounds: games.map(|games| games / 2),
            test: self.sprt,
            seed: self.seed,
            jobs: self.jobs,
        })
    }
}

pub fn run(plan: &Match, output: &mut impl Write) -> Result<(), Error> {
    let tournament = plan.tournament()?;
    let ready = tournament.prepare()?;
    let mut pgn = plan.pgn.as_deref().map(open_to_add).transpose()?;
    let games = tournament.pairs().map(|pairs| pairs.saturating_mul(2) as usize);
    let bar = games.map_or_else(progress::games, progress::counter);
    let (table, ending) = ready.run(|pair: &Pair| {
        for game in pair {
            if let Some(file) = &mut pgn {
                file.write_all((game.record.to_pgn() + "\n").as_bytes())?;
            }
            for color in Color::BOTH {
                if let Some(offence) = &game.forfeits[color] {
                    bar.suspend(|| {
                        warn(format!("{} {offence}", tournament.entrants[game.players[color]].name))
                    });
                }
            }
            bar.inc(1);
        }
        Ok(())
    });
    bar.finish_and_clear();

    write_table(output, &table)?;
    if let Some(Hypotheses { low, high }) = plan.sprt {
        let name = printable(&tournament.entrants[0].name);
        match table.verdict() {
            Some(true) => writeln!(output, "\nPassed: {name} leads by more than {low} Elo."),
            Some(false) => writeln!(output, "\nFailed: {name} leads by less than {high} Elo, if at all."),
            None => writeln!(output, "\nUndecided: the games ran out."),
        }?;
    }
    Ok(ending?)
}

fn open_to_add(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).open(path);
    file.map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}

fn read_starts(path: &Path) -> Result<Starts, Error> {
    let flags =
        RecordFlags { inputs: vec![path.into()], format: None, encoding: EncodingFlag { label: None } };
    let mut shelf = Shelf::new(&flags)?;
    let mut starts = Vec::new();
    shelf.go_through(|_, games| {
        starts.extend(games.map(|(_, record)| record.game));
        Ok(())
    })?;
    shelf.finish()?;
    Starts::given(starts).map_err(|error| io::Error::other(format!("{}: {error}", path.display())).into())
}

fn write_table(output: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(
        output,
        " games    won  drawn   lost  forfeits  points %       discs    Elo        ms a move   slowest  player"
    )?;
    for Row { name, tally } in table.standings() {
        let Tally { won, drawn, lost, forfeits, slowest, .. } = tally;
        let error = |error: Option<f64>, decimals| {
            error.map(|error| format!("± {error:.decimals$}")).unwrap_or_default()
        };
        let (share, share_error) = tally.points();
        let points = format!("{:5.1} {:6}", 100.0 * share, error(share_error.map(|error| 100.0 * error), 1));
        let elo = tally
            .elo()
            .map_or("    -".into(), |(elo, elo_error)| format!("{elo:+5.0} {}", error(elo_error, 0)));
        let [mean, slowest] = [tally.time_a_move(), *slowest].map(|time| 1000.0 * time.as_secs_f64());
        writeln!(
            output,
            "{:6} {won:6} {drawn:6} {lost:6}  {forfeits:8}  {points}  {:+6.1}  {elo:11}  {mean:9.2}  {slowest:8.1}  {}",
            tally.games(),
            tally.discs_a_game(),
            printable(name)
        )?;
    }
    Ok(())
}
