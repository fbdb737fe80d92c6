//! `othello match`: every player against every other, and a table of the results.

use std::{
    fs::File,
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use clap::{Args, value_parser};
use fastrand::Rng;

use super::{
    arguments::RecordFlags,
    engine::idle_engine,
    error::{Error, warn},
    progress,
    records::Shelf,
    render::printable,
};
use crate::{
    arena::{Entrant, Hypotheses, Outcome, Referee, Rules, Tally, TimeControl},
    http::EncodingFlag,
    rules::{Game, Status},
    search::Engine,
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

/// Two players, and the number of the start that they share.
type Pairing = (u64, [usize; 2]);

pub fn run(plan: &Match, output: &mut impl Write) -> Result<(), Error> {
    let players = plan.named_players();
    if players.len() < 2 {
        return Err(io::Error::other("a match needs two players or more, as in: othello match 4 5").into());
    }
    if plan.sprt.is_some() && players.len() > 2 {
        return Err(io::Error::other(format!("--sprt compares two players, not {}", players.len())).into());
    }
    let starts = Starts::new(plan)?;
    let rules = Rules { clock: plan.clock, patience: Duration::from_millis(plan.timeout_ms.into()) };
    let couples: Vec<_> =
        (0..players.len()).flat_map(|second| (0..second).map(move |first| [first, second])).collect();
    let rounds = plan.games.or(plan.sprt.is_none().then_some(USUAL_GAMES)).map(|games| games / 2);
    let pairs = rounds.map(|rounds| (rounds as usize).saturating_mul(couples.len()));
    let jobs = plan.jobs.get().min(pairs.unwrap_or(usize::MAX));
    let referees = (0..jobs).map(|_| Referee::new(&players, rules)).collect::<io::Result<Vec<_>>>()?;
    let mut pgn = plan.pgn.as_deref().map(open_to_add).transpose()?;

    let pairings =
        (0..rounds.unwrap_or(u64::MAX)).flat_map(|round| couples.iter().map(move |&couple| (round, couple)));
    let bar = pairs.map_or_else(progress::games, |pairs| progress::counter(pairs.saturating_mul(2)));
    let (mut tallies, mut verdict) = (vec![Tally::default(); players.len()], None);
    let played = play_all(referees, pairings, &starts, |pair| {
        for game in &pair {
            if let Some(file) = &mut pgn {
                file.write_all((game.record.to_pgn() + "\n").as_bytes())?;
            }
            if let Some((loser, offence)) = &game.forfeit {
                bar.suspend(|| warn(format!("{} {offence}", players[*loser].name)));
            }
        }
        pair[0].players.into_iter().for_each(|player| tallies[player].add(player, &pair));
        bar.inc(2);
        verdict = plan.sprt.and_then(|hypotheses| tallies[0].verdict(hypotheses));
        Ok(verdict.is_none())
    });
    bar.finish_and_clear();

    // Whatever went wrong, the games so far count.
    table(output, &players, &tallies)?;
    if let Some(Hypotheses { low, high }) = plan.sprt {
        let name = printable(&players[0].name);
        match verdict {
            Some(true) => writeln!(output, "\nPassed: {name} leads by more than {low} Elo."),
            Some(false) => writeln!(output, "\nFailed: {name} leads by less than {high} Elo, if at all."),
            None => writeln!(output, "\nUndecided: the games ran out."),
        }?;
    }
    Ok(played?)
}

impl Match {
    /// Players of one name are told apart by a number.
    fn named_players(&self) -> Vec<Entrant> {
        let mut players = self.players.clone();
        for (place, player) in players.iter_mut().enumerate() {
            if self.players.iter().filter(|other| other.name == player.name).count() > 1 {
                player.name += &format!(" ({})", place + 1);
            }
        }
        players
    }
}

fn open_to_add(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).open(path);
    file.map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}

/// Gives `count` each pair of games as it ends, for as long as that returns true.
fn play_all(
    referees: Vec<Referee<'_>>,
    pairings: impl Iterator<Item = Pairing> + Send,
    starts: &Starts,
    mut count: impl FnMut([Outcome; 2]) -> io::Result<bool>,
) -> io::Result<()> {
    let pairings = &Mutex::new(pairings);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(0);
        for mut referee in referees {
            let sender = sender.clone();
            let mut play = move |(round, [first, second]): Pairing| {
                let (start, mut dice) = starts.get(round);
                io::Result::Ok([
                    referee.play([first, second], &start, dice.u64(..))?,
                    referee.play([second, first], &start, dice.u64(..))?,
                ])
            };
            let next = || pairings.lock().ok()?.next();
            thread::Builder::new().spawn_scoped(scope, move || {
                std::iter::from_fn(next).try_for_each(|pairing| sender.send(play(pairing)).ok())
            })?;
        }
        drop(sender);
        for pair in results {
            if !count(pair?)? {
                break;
            }
        }
        Ok(())
    })
}

struct Starts {
    /// If there are none, the engine makes them.
    given: Vec<Game>,
    engine: Engine,
    random_moves: usize,
    seed: u32,
}

impl Starts {
    fn new(plan: &Match) -> Result<Self, Error> {
        let given = plan.starts.as_deref().map(Self::read).transpose()?;
        Ok(Self {
            given: given.unwrap_or_default(),
            engine: idle_engine()?,
            random_moves: plan.random_moves.into(),
            seed: plan.seed,
        })
    }

    fn read(path: &Path) -> Result<Vec<Game>, Error> {
        let flags =
            RecordFlags { inputs: vec![path.into()], format: None, encoding: EncodingFlag { label: None } };
        let (mut shelf, mut starts) = (Shelf::new(&flags)?, Vec::new());
        shelf.go_through(|_, games| {
            starts.extend(games.map(|(_, record)| record.game));
            Ok(())
        })?;
        shelf.finish()?;
        if let Some(index) = starts.iter().position(|game| game.position().status() == Status::GameOver) {
            let detail = format!(
                "{}: game {} is over; a start is an opening, such as f5d6c3",
                path.display(),
                index + 1
            );
            return Err(io::Error::other(detail).into());
        }
        Ok(starts)
    }

    /// The start of a round, and its dice.
    fn get(&self, round: u64) -> (Game, Rng) {
        let mut dice = Rng::with_seed(u64::from(self.seed) << 32 ^ round).fork();
        let start = match round.checked_rem(self.given.len() as u64) {
            Some(index) => self.given[index as usize].clone(),
            None => self.engine.level_opening(dice.u64(..), self.random_moves).0,
        };
        (start, dice)
    }
}

/// The strongest first. Each figure is against all of a player's opponents together.
fn table(output: &mut impl Write, players: &[Entrant], tallies: &[Tally]) -> io::Result<()> {
    let mut rows: Vec<_> = players.iter().zip(tallies).filter(|(_, tally)| tally.games() > 0).collect();
    rows.sort_by(|a, b| b.1.points().0.total_cmp(&a.1.points().0));
    writeln!(
        output,
        " games    won  drawn   lost  forfeits  points %       discs    Elo        ms a move   slowest  player"
    )?;
    for (player, tally @ Tally { won, drawn, lost, forfeits, slowest, .. }) in rows {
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
            printable(&player.name)
        )?;
    }
    Ok(())
}
