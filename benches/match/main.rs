//! Plays each start twice, with the colours swapped, against another engine at equal time.
//! See `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;
mod nboard;

use std::{
    fs,
    num::NonZeroUsize,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use clap::Parser;
use indicatif::ProgressBar;
use othello::{Color, Game, Move, Position, Status};

use self::{
    common::{builds::Build, mean_and_error},
    nboard::NBoard,
};

/// Against a fixed depth, a move may spend this share of the time that the rival has used and we have not.
const MOVES_TO_CATCH_UP: u32 = 40;

#[derive(Parser)]
struct Arguments {
    /// Openings, one a line, as in f5d6c3
    starts: PathBuf,
    /// Two for each start
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// The time for each move
    #[arg(long, default_value_t = 50, conflicts_with = "nboard")]
    ms: u64,
    /// Play as this othello program, through /v1/analyze [default: this build, as a library]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// The rival is this othello program [default: this build, as a library]
    #[arg(long, value_name = "PATH")]
    rival: Option<PathBuf>,
    #[arg(long, default_value = "1")]
    rival_threads: NonZeroUsize,
    /// The rival is this NBoard engine, with its arguments. We use no more time in total than it does
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["rival", "rival_threads"])]
    nboard: Option<String>,
    /// The NBoard engine's depth
    #[arg(long, default_value_t = 14, requires = "nboard")]
    depth: u32,
    /// Play this many games at once
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

enum Rival {
    Build(Build),
    NBoard(NBoard),
}

/// Two engines, and the time that each has used.
struct Table {
    ours: Build,
    rival: Rival,
    time_a_move: Duration,
    our_time: Duration,
    rival_time: Duration,
}

impl Table {
    fn new(arguments: &Arguments) -> Self {
        Self {
            ours: Build::new(arguments.program.as_deref(), arguments.threads),
            rival: match &arguments.nboard {
                Some(command) => Rival::NBoard(NBoard::start(command, arguments.depth)),
                None => Rival::Build(Build::new(arguments.rival.as_deref(), arguments.rival_threads)),
            },
            time_a_move: Duration::from_millis(arguments.ms),
            our_time: Duration::ZERO,
            rival_time: Duration::ZERO,
        }
    }

    /// Returns our final score.
    fn play(&mut self, mut position: Position, us: Color) -> i32 {
        loop {
            let action = match position.status() {
                Status::GameOver => return position.score_for(us),
                Status::MustPass => Move::Pass,
                Status::Playing => self.choose(position, position.to_move == us),
            };
            position.play(action).expect("the engines play legal moves");
        }
    }

    fn choose(&mut self, position: Position, is_ours: bool) -> Move {
        let (began, lag) = (Instant::now(), self.rival_time.saturating_sub(self.our_time));
        let action = match (&mut self.rival, is_ours) {
            (Rival::Build(_), true) => self.ours.opinion(position, self.time_a_move).action,
            (Rival::NBoard(_), true) => self.ours.opinion(position, lag / MOVES_TO_CATCH_UP).action,
            (Rival::Build(build), false) => build.opinion(position, self.time_a_move).action,
            (Rival::NBoard(engine), false) => engine.choose(position),
        };
        *if is_ours { &mut self.our_time } else { &mut self.rival_time } += began.elapsed();
        action
    }
}

fn main() {
    let arguments = Arguments::parse();
    let starts = read_starts(&arguments);
    let progress = ProgressBar::new(starts.len() as u64);
    let play_all = |starts: &[Position]| {
        let mut table = Table::new(&arguments);
        let mut play_pair = |&start| [Color::Black, Color::White].map(|us| table.play(start, us));
        let pairs: Vec<_> = starts.iter().map(&mut play_pair).inspect(|_| progress.inc(1)).collect();
        (pairs, [table.our_time, table.rival_time])
    };
    let (pairs, times): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let parts = starts.chunks(starts.len().div_ceil(arguments.jobs.get()));
        let jobs: Vec<_> = parts.map(|part| scope.spawn(|| play_all(part))).collect();
        jobs.into_iter().map(|job| job.join().expect("every game ends")).unzip()
    });
    progress.finish_and_clear();
    report(&pairs.concat(), [0, 1].map(|side| times.iter().map(|time| time[side]).sum()));
}

fn read_starts(Arguments { starts: path, games, .. }: &Arguments) -> Vec<Position> {
    let file = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let read = |line: &str| {
        line.parse::<Game>().unwrap_or_else(|error| panic!("the start {line}: {error}")).position()
    };
    let starts: Vec<_> =
        file.trim_start_matches('\u{feff}').split_whitespace().take(games / 2).map(read).collect();
    assert!(
        starts.len() >= 2 && 2 * starts.len() == *games,
        "--games must be even, from 4 to twice the starts"
    );
    starts
}

/// The two games of a start are not independent, so errors are worked out from pairs.
fn report(pairs: &[[i32; 2]], [our_time, rival_time]: [Duration; 2]) {
    let mean_of = |measure: fn(i32) -> i32| {
        mean_and_error(pairs.iter().map(|&[first, second]| f64::from(measure(first) + measure(second)) / 2.0))
    };
    let count = |sign| pairs.as_flattened().iter().filter(|score| score.signum() == sign).count();
    let (points, discs) = (mean_of(|score| 50 * (1 + score.signum())), mean_of(|score| score));
    println!("won {}, drawn {}, lost {}", count(1), count(0), count(-1));
    println!("points        {:.1}% ± {:.1}", points.0, points.1);
    println!("discs a game  {:+.2} ± {:.2}", discs.0, discs.1);
    println!("seconds       {:.0}, and the rival {:.0}", our_time.as_secs_f64(), rival_time.as_secs_f64());
}
