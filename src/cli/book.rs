//! `othello book`: growing, merging, exporting and describing books.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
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
    book::Book,
    explorer::opening_named,
    http::GameFiles,
    rules::{Color, Game},
    search::Limits,
    study::{Growth, Repertoire},
    workers,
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

fn blame<E: ToString>(path: &Path) -> impl Fn(E) -> io::Error {
    move |error| io::Error::other(format!("{}: {}", path.display(), error.to_string()))
}

/// A book of ours that is being written. Nobody else may write it meanwhile.
struct Workbook<'a> {
    name: &'a Path,
    /// With any link followed, since saving replaces the file.
    path: PathBuf,
    book: Book,
    _lock: Lock,
}

/// A file beside the book, which the system unlocks even if the process is killed.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn on(book: &Path) -> io::Result<Self> {
        let path = book.with_added_extension("lock");
        let file = File::create(&path).map_err(blame(book))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(blame(book)("another command is writing this book; wait for it to end"))
            }
            // Some shared volumes have no locks.
            _ => Ok(Self { path, _file: file }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

impl<'a> Workbook<'a> {
    fn open(name: &'a Path) -> io::Result<Self> {
        let path = name.canonicalize().unwrap_or_else(|_| name.into());
        let lock = Lock::on(&path)?;
        let book = if path.exists() {
            Book::merged([&open_book(name)?]).map_err(blame(name))?
        } else {
            Book::default()
        };
        Ok(Self { name, path, book, _lock: lock })
    }

    /// The file is replaced only by a whole one, so a kill at any moment leaves a book.
    fn add(&mut self, others: &[Book]) -> io::Result<()> {
        self.book = Book::merged(others.iter().chain([&self.book])).map_err(io::Error::other)?;
        let (partial, bytes) =
            (self.path.with_added_extension("partial"), self.book.to_bytes().map_err(io::Error::other)?);
        let written =
            File::create(&partial).and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_all()));
        written.and_then(|()| fs::rename(&partial, &self.path)).map_err(blame(self.name))
    }

    fn len(&self) -> usize {
        self.book.positions().len()
    }

    fn finish(self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "{} has {} positions", self.name.display(), self.len())
    }
}

fn grow(plan: &Grow, output: &mut impl Write) -> io::Result<()> {
    let (mut work, engine, began) = (Workbook::open(&plan.file)?, plan.engine.start()?, Instant::now());
    let (games, usual) = (&load_games(&plan.games)?, Growth::default());
    let growth = Growth {
        from: plan.lines.from.as_ref().map_or(usual.from, Game::position),
        games,
        within: plan.lines.within.unwrap_or(usual.within),
        to_move_number: plan.lines.to_move_number.map_or(usual.to_move_number, usize::from),
        seed: plan.seed.into(),
    };
    let before = work.len();
    let bar = plan.positions.map_or_else(progress::positions, progress::counter).with_position(before as u64);
    while plan.seconds.is_none_or(|seconds| began.elapsed() < Duration::from_secs(seconds)) {
        let (mut round, mut found) = (growth.next_round(&work.book), Vec::new());
        round.truncate(plan.positions.map_or(usize::MAX, |most| most.saturating_sub(work.len())));
        if round.is_empty() {
            break;
        }
        let survey = |position| engine.survey(position, plan.depth, &Limits::default());
        workers::in_order(engine.options().threads.get(), round.into_iter(), survey, |book| {
            bar.inc(1);
            book.map(|book| found.push(book)).map_err(io::Error::other)
        })?;
        work.add(&found)?;
        if bar.is_hidden() {
            writeln!(io::stderr(), "{} positions after {} s", work.len(), began.elapsed().as_secs()).ok();
        }
    }
    bar.finish_and_clear();
    if work.len() == before {
        match plan.positions.is_some_and(|most| most <= before) {
            true => writeln!(
                output,
                "nothing was added: --positions counts the whole book, so raise it to go on"
            )?,
            false if work.book.contains(growth.from) => {
                writeln!(output, "nothing was added: the book has every line within these bounds")?
            }
            false => {
                return Err(io::Error::other(
                    "there is nothing to grow: --from must end before --to-move-number, with 25 empty squares or more",
                ));
            }
        }
    }
    work.finish(output)
}

fn merge(out: &Path, files: &[PathBuf], output: &mut impl Write) -> io::Result<()> {
    let own = |path: &PathBuf| Book::merged([&open_book(path)?]).map_err(blame(path));
    let (books, mut work) = (files.iter().map(own).collect::<io::Result<Vec<_>>>()?, Workbook::open(out)?);
    work.add(&books)?;
    work.finish(output)
}

fn export(plan: &Export, book: &Book, output: &mut impl Write) -> io::Result<()> {
    let Lines { from, within, to_move_number } = &plan.lines;
    let refusal = match (plan.output, plan.color) {
        (Output::Edax, color) if color.is_some() || plan.lines != Lines::default() => {
            "Edax gets the whole book, so leave out the flags that choose lines"
        }
        (Output::Edax, _) if io::stdout().is_terminal() => "Edax's book is not text; add > book.dat",
        (Output::Edax, _) => return book.write_for_edax(output),
        (Output::Pgn, None) => "a repertoire is for one side; give --color black or --color white",
        (Output::Pgn, Some(color)) => {
            let usual = Repertoire::new(color);
            let (within, to_move_number) =
                (within.unwrap_or(usual.within), to_move_number.map_or(usual.to_move_number, usize::from));
            match (Repertoire { from: from.clone().unwrap_or_default(), color, within, to_move_number })
                .to_pgn(book)
            {
                Some(pgn) => return output.write_all(pgn.as_bytes()),
                None => {
                    "the book has no line from there; give --from the moves that it was grown from, and a --to-move-number after them"
                }
            }
        }
    };
    Err(io::Error::other(refusal))
}

fn describe(book: &Book, output: &mut impl Write) -> io::Result<()> {
    let mut by_moves = BTreeMap::<_, usize>::new();
    book.positions().for_each(|position| {
        *by_moves.entry(60_usize.saturating_sub(position.board.empties().len())).or_default() += 1
    });
    writeln!(
        output,
        "written by  {}\npositions   {}\n\nmoves made  positions",
        book.origin(),
        book.positions().len()
    )?;
    by_moves.iter().try_for_each(|(moves, count)| writeln!(output, "{moves:10}  {count:9}"))
}
