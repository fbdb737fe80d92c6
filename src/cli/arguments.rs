//! The subcommands and their flags. Doc comments here are the text of `--help`.

use std::{io, num::NonZeroUsize, path::PathBuf};

use clap::{Args, Parser, Subcommand, value_parser};

use crate::{
    api::operations::{analyze::Analyze, review::Review, solve::Solve},
    http::{Listen, Settings},
    notation::Format,
    rules::{Color, Kernel},
    search::{Engine, EngineOptions},
};

/// Othello over HTTP and on the command line. With no command, it serves.
#[derive(Parser)]
#[command(
    name = "othello",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  othello                                   serve on 127.0.0.1:8080
  othello analyze f5d6c3                    score every move after an opening
  othello solve --policy perfect set.obf    solve a file of endgames
  othello review game.pgn                   find the costly moves of a game"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Settings,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve HTTP until Ctrl-C or SIGTERM
    #[command(after_help = "Example:\n  othello serve --listen 0.0.0.0:9000 --threads 4 --log-format json")]
    Serve {
        #[command(flatten)]
        settings: Settings,
        #[command(flatten)]
        engine: EngineFlags,
    },
    /// Run a script of L, M and Q commands, and print the judge's text
    #[command(after_help = "Example:\n  othello script < games.in > games.out")]
    Script(Script),
    /// Play a position, or each in a file, to the end
    #[command(after_help = "\
Examples:
  othello solve start
  othello solve --policy perfect '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'
  othello solve --policy perfect positions.obf
  othello solve --policy greedy_no_pass < endgames.in")]
    Solve(OnPosition<Solve>),
    /// Score every move of a position
    #[command(
        after_help = "Examples:\n  othello analyze f5d6c3\n  othello analyze board.txt --to-move white --json"
    )]
    Analyze(OnPosition<Analyze>),
    /// Replay a file of game records
    #[command(after_help = "Examples:\n  othello replay games.pgn\n  othello replay --json archive.wtb")]
    Replay(RecordFlags),
    /// Compare each move of a game with the best one
    #[command(after_help = "Examples:\n  othello review game.txt\n  othello review archive.wtb --game 12")]
    Review(OnRecords<Review>),
    /// Answer JSON Lines of requests, in order
    #[command(after_help = r#"Example:
  echo '{"id": 1, "op": "play", "board": "start", "move": "f5"}' | othello batch"#)]
    Batch(Batch),
    /// Count the lines of play from the start position
    #[command(after_help = "Example:\n  othello perft 11")]
    Perft {
        /// In plies; a pass is one
        #[arg(value_parser = value_parser!(u32).range(..=20))]
        depth: u32,
        #[command(flatten)]
        kernel: KernelFlag,
    },
    /// Print the OpenAPI document
    #[command(after_help = "Example:\n  othello openapi > openapi.yaml")]
    Openapi,
    /// Exit with 0 if the server at --listen is alive, for containers that have no curl
    #[command(after_help = "Example:\n  othello healthcheck --listen 127.0.0.1:9000")]
    Healthcheck(Listen),
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineFlags {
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

#[derive(Args)]
pub struct Script {
    /// The script [default: standard input]
    pub file: Option<PathBuf>,
    /// Print the reply of /v1/script
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct OnPosition<Options: Args> {
    /// A board, a transcript such as f5d6, or a file [default: standard input]
    #[arg(allow_hyphen_values = true)]
    pub input: Option<PathBuf>,
    /// black or white, for a board that does not say
    #[arg(long, value_name = "SIDE")]
    pub to_move: Option<Color>,
    #[command(flatten)]
    pub options: Options,
    /// Print the route's reply, one line for each position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct RecordFlags {
    /// A file of records, a link, or a transcript such as f5d6 [default: standard input]
    pub input: Option<PathBuf>,
    /// Such as transcript, pgn or ggf [default: told from the content]
    #[arg(long)]
    pub format: Option<Format>,
    /// Print the route's reply
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct OnRecords<Options: Args> {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Batch {
    /// The requests [default: standard input]
    pub file: Option<PathBuf>,
    /// Changes nothing: a batch is always JSON
    #[arg(long, hide = true)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}
