//! `othello book`: growing, merging, exporting and describing books.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::{Args, Subcommand, ValueEnum, value_parser};

use super::{
    engine::{ThreadFlags, load_games, open_book},
    error::Error,
    progress,
};
use crate::{
    book::{Book, BookError, BookFile, Origin},
    explorer::opening_named,
    http::GameFiles,
    rules::{Color, Game},
    study::{Effort, Growth, Halt, Progress, Repertoire},
};

pub const HELP: &str = "\
Examples:
  othello book grow tiger.book --from Tiger --positions 500
  othello book export tiger.book --from Tiger --color black > tiger.pgn
  othello book export tiger.book --output edax > book.dat
  othello serve --book tiger.book";

#[derive(Subcommand)]
pub enum Command {
    /// Make a book or extend it. It is saved as it grows, so stop it whenever you like and run it again to go on
    Grow(Grow),
    /// Join books, keeping the deeper value of each move
    Merge {
        /// Where to write. A book that is there already is joined too
        out: PathBuf,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Print a repertoire as PGN with variations, or a whole book for Edax
    Export(Export),
    /// Say what a book holds
    Info {
        /// Ours, Edax's or Egaroucid's [default: the embedded book]
        file: Option<PathBuf>,
    },
}

#[derive(Args, Default, PartialEq)]
struct Lines {
    /// Start after these moves, or after the opening with this name. A file may hold either
    #[arg(long, value_name = "MOVES", value_parser = moves_or_name)]
    from: Option<Game>,
    /// Leave out moves that lose more than this [default: no limit]
    #[arg(long, value_name = "DISCS", value_parser = value_parser!(u32).range(..=128))]
    within: Option<u32>,
    /// Go no further than this move, where Black's first is 1 and White's first is 2 [default: no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
    to_move_number: Option<u8>,
}

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("A file or folder of games, whose lines are followed. It may be given several times")))]
pub struct Grow {
    file: PathBuf,
    #[command(flatten)]
    lines: Lines,
    #[command(flatten)]
    games: GameFiles,
    /// Stop when the book has this many positions
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Stop at the first save after this long
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    seconds: Option<u64>,
    /// How far each position's best move is searched. The default takes about a second
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(1..=50))]
    depth: u32,
    /// The same seed and flags give the same book, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    engine: ThreadFlags,
}

#[derive(Args)]
pub struct Export {
    /// Ours, Edax's or Egaroucid's [default: the embedded book]
    file: Option<PathBuf>,
    /// The kind of file
    #[arg(long, value_name = "FORMAT", default_value = "pgn", ignore_case = true)]
    output: Output,
    /// Whose repertoire: black or white
    #[arg(long, value_name = "SIDE")]
    color: Option<Color>,
    #[command(flatten)]
    lines: Lines,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    Pgn,
    Edax,
}

fn moves_or_name(argument: &str) -> Result<Game, String> {
    let text = &fs::read_to_string(argument).unwrap_or_else(|_| argument.into());
    let parsed = || text.parse().map_err(|error| format!("{error}, or the name of an opening such as Tiger"));
    opening_named(text).cloned().map_or_else(parsed, Ok)
}

pub fn run(command: &Command, output: &mut impl Write) -> Result<(), Error> {
    let open_or_embedded = |file: &Option<PathBuf>| {
        file.as_deref().map_or(Ok(Book::embedded()), |path| open_book(path).map(Into::into))
    };
    Ok(match command {
        Command::Grow(plan) => grow(plan, output),
        Command::Merge { out, files } => merge(out, files, output),
        Command::Export(plan) => export(plan, &*open_or_embedded(&plan.file)?, output),
        Command::Info { file } => describe(&*open_or_embedded(file)?, output),
    }?)
}

fn blame(path: &Path) -> impl Fn(BookError) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", path.display()))
}

fn grow(plan: &Grow, output: &mut impl Write) -> io::Result<()> {
    let mut file = BookFile::open(&plan.file).map_err(blame(&plan.file))?;
    let engine = plan.engine.start()?;
    let games = load_games(&plan.games)?;
    let usual = Growth::default();
    let growth = Growth {
        from: plan.lines.from.as_ref().map_or(usual.from, Game::position),
        games: &games,
        within: plan.lines.within.unwrap_or(usual.within),
        to_move_number: plan.lines.to_move_number.map_or(usual.to_move_number, usize::from),
        seed: plan.seed.into(),
    };
    let effort =
        Effort { depth: plan.depth, positions: plan.positions, time: plan.seconds.map(Duration::from_secs) };

    let before = file.book().positions().len();
    let began = Instant::now();
    let bar = plan.positions.map_or_else(progress::positions, progress::counter).with_position(before as u64);
    let show = |progress| match progress {
        Progress::Searched => bar.inc(1),
        Progress::Saved(positions) if bar.is_hidden() => {
            writeln!(io::stderr(), "{positions} positions after {} s", began.elapsed().as_secs()).ok();
        }
        Progress::Saved(_) => {}
    };
    let halt = growth.grow(&mut file, &engine, effort, show).map_err(blame(&plan.file))?;
    bar.finish_and_clear();

    let has_grown = file.book().positions().len() > before;
    match halt {
        Halt::Full if !has_grown => {
            writeln!(output, "nothing was added: --positions counts the whole book, so raise it to go on")?;
        }
        Halt::Complete if !has_grown => {
            writeln!(output, "nothing was added: the book has every line within these bounds")?;
        }
        Halt::NoRoom if !has_grown => {
            return Err(io::Error::other(
                "there is nothing to grow: --from must end before --to-move-number, with 25 empty squares or more",
            ));
        }
        _ => {}
    }
    write_size(&plan.file, file.book(), output)
}

fn merge(out: &Path, files: &[PathBuf], output: &mut impl Write) -> io::Result<()> {
    let open_own = |path: &PathBuf| {
        let book = open_book(path)?;
        match book.origin() {
            Origin::Own => Ok(book),
            other => Err(blame(path)(BookError::Foreign(other))),
        }
    };
    let books = files.iter().map(open_own).collect::<io::Result<Vec<_>>>()?;
    let mut file = BookFile::open(out).map_err(blame(out))?;
    file.add(&books).map_err(blame(out))?;
    write_size(out, file.book(), output)
}

fn write_size(path: &Path, book: &Book, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{} has {} positions", path.display(), book.positions().len())
}

fn export(plan: &Export, book: &Book, output: &mut impl Write) -> io::Result<()> {
    let refusal = match (plan.output, plan.color) {
        (Output::Edax, color) if color.is_some() || plan.lines != Lines::default() => {
            "Edax gets the whole book, so leave out the flags that choose lines"
        }
        (Output::Edax, _) if io::stdout().is_terminal() => "Edax's book is not text; add > book.dat",
        (Output::Edax, _) => return book.write_for_edax(output),
        (Output::Pgn, None) => "a repertoire is for one side; give --color black or --color white",
        (Output::Pgn, Some(color)) => match repertoire(&plan.lines, color).to_record(book) {
            Some(record) => return output.write_all(record.to_pgn().as_bytes()),
            None => {
                "the book has no line from there; give --from the moves that it was grown from, and a --to-move-number after them"
            }
        },
    };
    Err(io::Error::other(refusal))
}

fn repertoire(lines: &Lines, color: Color) -> Repertoire {
    let usual = Repertoire::new(color);
    Repertoire {
        from: lines.from.clone().unwrap_or_default(),
        color,
        within: lines.within.unwrap_or(usual.within),
        to_move_number: lines.to_move_number.map_or(usual.to_move_number, usize::from),
    }
}

fn describe(book: &Book, output: &mut impl Write) -> io::Result<()> {
    let mut by_moves = BTreeMap::<_, usize>::new();
    for position in book.positions() {
        *by_moves.entry(60_usize.saturating_sub(position.board.empties().len())).or_default() += 1;
    }
    writeln!(output, "written by  {}", book.origin())?;
    writeln!(output, "positions   {}", book.positions().len())?;
    writeln!(output, "\nmoves made  positions")?;
    by_moves.iter().try_for_each(|(moves, count)| writeln!(output, "{moves:10}  {count:9}"))
}
