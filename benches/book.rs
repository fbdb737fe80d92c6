//! The figures of the embedded book. See `docs/book.md`. Needs Linux.

mod common;

use std::{fs, path::PathBuf, process::Command, time::Instant};

use clap::Parser;
use othello::{book::Book, notation::Records};

use self::common::{mean_and_error, server::Server};

#[derive(Parser)]
struct Arguments {
    /// Files of games that the book has not seen
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// Under a heading, lines of moves, a tab, and the value for the player to move
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// The program to ask
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_othello"))]
    program: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { games, values, program, .. } = Arguments::parse();
    let began = Instant::now();
    let book = Book::embedded();
    let time = began.elapsed();
    let bytes = book.to_bytes().expect("it is our own").len();
    println!("{} positions, {bytes} bytes, read in {time:.1?}", book.positions().len());
    coverage(&book, &games);
    let server = Server::launch(Command::new(program).args(["--listen", "127.0.0.1:0"]));
    processor_time(&server);
    values.iter().for_each(|file| errors(&server, &fs::read_to_string(file).expect("the file of values")));
}

fn coverage(book: &Book, files: &[PathBuf]) {
    let open = |path| Records::open(fs::read(path).expect("a file")).expect("a file of games");
    let games = Vec::from_iter(files.iter().flat_map(|path| Vec::from_iter(open(path).games().flatten())));
    for moves in [8, 12, 16].into_iter().filter(|_| !games.is_empty()) {
        let has_stayed =
            |game: &othello::Game| game.positions().nth(moves).is_some_and(|at| book.contains(at));
        let share =
            games.iter().filter(|record| has_stayed(&record.game)).count() as f64 / games.len() as f64;
        println!("in the book after {moves:2} moves: {:.1}% of {} games", 100.0 * share, games.len());
    }
}

/// The server's own, for the same positions, in short turns so that a noisy machine slows both alike.
fn processor_time(server: &Server) {
    let used = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", server.process.id())).expect("Linux");
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().expect("a number")).sum::<f64>()
    };
    let routes = ["legal-moves", "analyze", "move"];
    let mut ticks = [0.0; 3];
    for (route, index) in routes.iter().zip(0..).cycle().take(30) {
        let before = used();
        for moves in ["f5", "f5d6c3", "f5d6c3d3c4f4", "f5f6e6f4e3c5c4"].iter().cycle().take(3000) {
            assert_eq!(server.get(&format!("/v1/{route}?moves={moves}")).status, 200);
        }
        ticks[index] += used() - before;
    }
    println!(
        "CPU time beside legal-moves: analyze {:.1}, move {:.1}",
        ticks[1] / ticks[0],
        ticks[2] / ticks[0]
    );
}

/// Only the positions that are in the book are compared, since the others are searched either way.
fn errors(server: &Server, table: &str) {
    let mut errors = Vec::new();
    for (moves, value) in table.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        let ask = |options| server.get(&format!("/v1/analyze?moves={moves}&{options}")).json();
        let error = |reply: serde_json::Value| {
            (reply["ranking"][0]["estimate"].as_f64().expect("an estimate")
                - value.parse::<f64>().expect("a value"))
            .abs()
        };
        if ask("time_limit_ms=1")["source"] == "book" {
            errors.push([error(ask("book=true")), error(ask("book=false"))]);
        }
    }
    let [book, search] = [0, 1].map(|column| mean_and_error(errors.iter().map(|pair| pair[column])).0);
    let (gap, noise) = mean_and_error(errors.iter().map(|[book, search]| book - search));
    println!(
        "mean error on {} positions: book {book:.2}, a second's search {search:.2}; {gap:+.2} ± {noise:.2}",
        errors.len()
    );
}
