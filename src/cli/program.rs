//! The subcommands. Doc comments here are the text of `--help`.

use clap::{Parser, Subcommand, value_parser};

use super::{
    arguments::{
        Batch, Drawing, Explaining, Exploration, Listings, NewPuzzle, OnPosition, Opponent, Outcomes,
        Puzzles, RandomOpening, Replays, Reviews, Script, Solving, Tables,
    },
    engine::{EngineFlags, KernelFlag},
    generate::Generate,
    operation::AnyOperation,
};
use crate::{
    api::{Analyze, Choose},
    http::{Listen, Settings},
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
    pub command: Option<AnyCommand>,
    #[command(flatten)]
    pub serve: Settings,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Subcommand)]
pub enum AnyCommand {
    #[command(flatten)]
    Own(Command),
    // This comes last, since it is for the operations that have no command so far.
    #[command(flatten)]
    Operation(AnyOperation),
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
    #[command(
        after_help = "Examples:\n  othello script < games.in > games.out\n  othello script games.in --check ann.out"
    )]
    Script(Script),
    /// Play a position, or each in a file, to the end
    #[command(after_help = "\
Examples:
  othello solve start
  othello solve --policy perfect '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'
  othello solve --policy perfect positions.obf
  othello solve --policy perfect hard.obf --resume hard.proof
  othello solve --policy greedy_no_pass < endgames.in")]
    Solve(Solving),
    /// Score every move of a position
    #[command(
        after_help = "Examples:\n  othello analyze f5d6c3\n  othello analyze board.txt --to-move white --json"
    )]
    Analyze(OnPosition<Analyze>),
    /// Choose the engine's move, at a level from 1 to 10
    #[command(after_help = "Example:\n  othello move f5d6c3 --level 4")]
    Move(OnPosition<Choose>),
    /// Prove who wins, which is quicker than by how much
    #[command(after_help = "Example:\n  othello outcome position.obf --time-limit-ms 60000")]
    Outcome(Outcomes),
    /// Say how good a move is, and why
    #[command(after_help = "Example:\n  othello explain f5d6c3d3c4 --move g6")]
    Explain(Explaining),
    /// Replay files of game records, or convert them
    #[command(
        after_help = "Examples:\n  othello replay games.pgn\n  othello replay archive.wtb --output pgn > archive.pgn"
    )]
    Replay(Replays),
    /// List who played the games of some files, and how they ended
    #[command(after_help = "Example:\n  othello games archive.wtb --player 'Ann Smith'")]
    Games(Listings),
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
    /// Set an endgame puzzle
    #[command(after_help = "Example:\n  othello puzzle --empties 10 --difficulty hard")]
    Puzzle(NewPuzzle),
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
    /// Print games as transcripts, played at random or at a level; or inputs for the contest problems
    #[command(
        after_help = "Examples:\n  othello generate 1000000 > random.txt\n  othello generate 100 --level 7 --seed 2\n  othello generate 50 --output script > cases.in"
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
