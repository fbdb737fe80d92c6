//! The subcommands and their flags. Doc comments here are the text of `--help`.

use std::{io, num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand, value_parser};

use super::flags::Flags;
use crate::{
    api::{
        Api, Operation,
        operations::{
            analyze::Analyze, choose::Choose, draw::Svg, explore::Explore, opening::Opening,
            outcome::Outcome, positions::Positions, replay::Replay, review::Review, solve::Solve,
        },
    },
    http::{EncodingFlag, GameFiles, Listen, Settings},
    notation::Format,
    protocols::Thinker,
    rules::{Color, Kernel},
    search::{Engine, EngineOptions, Level},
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
  othello move f5d6c3 --level 4             get an opponent's reply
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
    /// Choose the engine's move, at one of ten levels
    #[command(after_help = "Example:\n  othello move f5d6c3 --level 4")]
    Move(OnPosition<Choose>),
    /// Prove who wins, which is quicker than by how much
    #[command(after_help = "Example:\n  othello outcome position.obf --time-limit-ms 60000")]
    Outcome(OnPosition<Outcome>),
    /// Replay files of game records, or convert them
    #[command(
        after_help = "Examples:\n  othello replay games.pgn\n  othello replay archive.wtb --output pgn > archive.pgn"
    )]
    Replay(Replays),
    /// Compare each move of a game with the best one, or report on the players of many
    #[command(after_help = "\
Several games are reviewed at --depth 12, unless a depth or a time limit is given.

Examples:
  othello review game.txt
  othello review archive.wtb --game 12 --output pgn
  othello review archive.wtb --player 'Ann Smith'")]
    Review(Reviews),
    /// Print a table with a row for each turn of each game
    #[command(
        after_help = "Examples:\n  othello positions games/ --output csv > turns.csv\n  othello positions games.pgn --depth 8"
    )]
    Positions(Tables),
    /// List the endgames of some games in which only one move wins
    #[command(after_help = "Example:\n  othello puzzles archive.wtb --missed > puzzles.obf")]
    Puzzles(Puzzles),
    /// Name a position's opening, and count how games went on from it
    #[command(after_help = "Example:\n  othello explorer f5d6c3 --games archive/")]
    Explorer(Exploration),
    /// Make a random opening that leaves the game level
    #[command(after_help = "Example:\n  othello opening --length 10 --seed 7")]
    Opening(RandomOpening),
    /// Grow, merge and export opening books
    #[command(subcommand, after_help = super::book::HELP)]
    Book(super::book::Command),
    /// Draw a position as SVG or PNG
    #[command(
        after_help = "Examples:\n  othello board f5d6c3 > board.svg\n  othello board f5d6c3 --output png --size 256 > board.png"
    )]
    Board(Drawing),
    /// Answer JSON Lines of requests, in order
    #[command(after_help = r#"Example:
  echo '{"id": 1, "op": "play", "board": "start", "move": "f5"}' | othello batch"#)]
    Batch(Batch),
    /// Print games as transcripts, played at random or at a level
    #[command(
        after_help = "Examples:\n  othello generate 1000000 > random.txt\n  othello generate 100 --level 7 --seed 2"
    )]
    Generate(Generate),
    /// Play levels and other programs against each other
    #[command(after_help = super::matches::HELP)]
    Match(super::matches::Match),
    /// Be an engine for a GUI that speaks the NBoard protocol
    #[command(after_help = "Example:\n  othello nboard --threads 2")]
    Nboard(Opponent),
    /// Be an engine for a GUI or a match runner that speaks the Go Text Protocol
    #[command(after_help = "Example:\n  othello gtp --level 6")]
    Gtp(Opponent),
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
        self.book_files
            .iter()
            .rev()
            .try_fold(engine, |engine, path| Ok(engine.with_book(super::book::open(path)?)))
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

#[derive(Args)]
pub struct Script {
    /// The script [default: standard input]
    pub file: Option<PathBuf>,
    /// Print the reply of /v1/script
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PositionFlags {
    /// A board, a transcript such as f5d6, an opening such as Tiger, or a file or folder [default: standard input]
    #[arg(allow_hyphen_values = true)]
    pub input: Option<PathBuf>,
    /// black or white, for a board that does not say
    #[arg(long, value_name = "SIDE")]
    pub to_move: Option<Color>,
}

#[derive(Args)]
pub struct OnPosition<O: Operation> {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub options: Flags<O>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
    /// Print the route's reply, one line for each position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Exploration {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub games: GameFiles,
    #[command(flatten)]
    pub options: Flags<Explore>,
    /// Print the route's reply, one line for each position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub books: BookFlags,
}

#[derive(Args)]
pub struct RandomOpening {
    #[command(flatten)]
    pub options: Flags<Opening>,
    /// Print the route's reply
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Drawing {
    #[command(flatten)]
    pub position: PositionFlags,
    #[command(flatten)]
    pub options: Flags<Svg>,
    /// The kind of picture
    #[arg(long, value_name = "FORMAT", default_value = "svg", value_parser = ["svg", "png"])]
    pub output: String,
    /// Write a file for each position into this folder, as 1.svg, 2.svg and so on
    #[arg(long, value_name = "FOLDER")]
    pub into: Option<PathBuf>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args)]
pub struct Replays {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub options: Flags<Replay>,
    /// Print the route's reply, one line for each file
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
}

#[derive(Args)]
pub struct RecordFlags {
    /// Files or folders of records, a link, or a transcript such as f5d6 [default: standard input]
    pub inputs: Vec<PathBuf>,
    /// That of the input, such as transcript, pgn or ggf [default: told from the content]
    #[arg(long)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args)]
pub struct Reviews {
    #[command(flatten)]
    pub records: RecordFlags,
    /// Only the games of a player whose name has these words, in any order and case
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    pub player: Option<String>,
    #[command(flatten)]
    pub options: Flags<Review>,
    /// Print the route's reply, one line for each game
    #[arg(long, conflicts_with = "output")]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Tables {
    #[command(flatten)]
    pub records: RecordFlags,
    #[command(flatten)]
    pub options: Flags<Positions>,
    /// Add each row's score, best_move and exact, from a search this many moves deep, or a proof near the end
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Puzzles {
    #[command(flatten)]
    pub records: RecordFlags,
    /// The fewest empty squares
    #[arg(long, value_name = "N", default_value_t = 6)]
    pub min_empties: u8,
    /// The most empty squares. Each one more takes twice as long
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u8).range(2..=30))]
    pub max_empties: u8,
    /// Only where the player did not find the move
    #[arg(long)]
    pub missed: bool,
    /// Print JSON Lines instead of OBF
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Args)]
pub struct Batch {
    /// The requests [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub games: GameFiles,
    #[command(flatten)]
    pub engine: EngineFlags,
}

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

#[derive(Args)]
pub struct Opponent {
    /// From 1, a beginner, to 10, full strength
    #[arg(long, value_name = "N", default_value = "10")]
    pub level: Level,
    /// Below level 10, the same seed plays the same moves [default: a new one for each move]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The most for any search [default: 1000, or no limit with a clock or a depth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub time_limit_ms: Option<u32>,
    #[command(flatten)]
    pub engine: EngineFlags,
}

impl Opponent {
    pub fn start(&self) -> io::Result<Thinker> {
        let most = self.time_limit_ms.map(|ms| Duration::from_millis(ms.into()));
        Ok(Thinker::new(self.engine.start()?, self.level, self.seed.map(u64::from), most))
    }
}
