//! The flags that make an engine, and give it books and games.

use std::{
    fs::File,
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};

use super::{error::warn, progress};
use crate::{
    api::Api,
    book::{Book, BookError},
    explorer::Archive,
    http::GameFiles,
    rules::Kernel,
    search::{Engine, EngineOptions},
};

#[derive(Args)]
pub struct EngineFlags {
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    books: BookFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct BookFlags {
    /// An opening book to ask before the embedded one: ours, Edax's .dat or Egaroucid's .egbk3. It may be given several times
    #[arg(long = "book", env = "OTHELLO_BOOK", value_name = "FILE")]
    book_files: Vec<PathBuf>,
    /// Search every position
    #[arg(long, env = "OTHELLO_NO_BOOK", value_parser = clap::builder::FalseyValueParser::new())]
    no_book: bool,
}

impl BookFlags {
    pub fn give_to(&self, engine: Engine) -> io::Result<Engine> {
        if self.no_book {
            return Ok(engine.without_books());
        }
        self.book_files.iter().rev().try_fold(engine, |engine, path| Ok(engine.with_book(open_book(path)?)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct ThreadFlags {
    /// The most threads that search at once [default: the cores available]
    #[arg(long, env = "OTHELLO_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for search tables, in MiB
    #[arg(long, env = "OTHELLO_HASH_MB", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash_mb: u32,
    #[command(flatten)]
    kernel: KernelFlag,
}

impl EngineFlags {
    pub fn api(&self) -> io::Result<Api> {
        self.start().map(Api::new)
    }

    pub fn start(&self) -> io::Result<Engine> {
        self.books.give_to(self.threads.start()?)
    }
}

impl ThreadFlags {
    pub fn start(&self) -> io::Result<Engine> {
        let defaults = EngineOptions::default();
        let options = EngineOptions {
            threads: self
                .threads
                .and_then(|threads| NonZeroUsize::new(threads.into()))
                .unwrap_or(defaults.threads),
            table_bytes: (self.hash_mb as usize).saturating_mul(1 << 20),
            kernel: self.kernel.chosen(),
        };
        Engine::new(options).map_err(|error| io::Error::other(format!("{error}; lower --hash-mb")))
    }
}

#[derive(Args)]
pub struct KernelFlag {
    /// portable, avx2, avx512 or neon [default: the fastest that this CPU runs]
    #[arg(long, env = "OTHELLO_KERNEL", value_name = "NAME")]
    kernel: Option<Kernel>,
}

impl KernelFlag {
    pub fn chosen(&self) -> Kernel {
        self.kernel.unwrap_or_else(Kernel::fastest)
    }
}

/// For the commands that hardly search, and so have no flags for it.
pub fn idle_engine() -> io::Result<Engine> {
    Engine::new(EngineOptions { table_bytes: 1 << 20, ..EngineOptions::default() }).map_err(io::Error::other)
}

pub fn open_book(path: &Path) -> io::Result<Book> {
    let _spinner = progress::spinner("reading the book");
    let book = File::open(path).map_err(BookError::Io).and_then(Book::read);
    book.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

pub fn load_games(games: &GameFiles) -> io::Result<Archive> {
    let spinner = progress::spinner("reading the games");
    let warn = |file: &Path, fault: &str| spinner.suspend(|| warn(format!("{}: {fault}", file.display())));
    Ok(games.load(warn)?.0)
}
