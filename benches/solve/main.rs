//! Solves an OBF file, checks every score against it, and compares the time with other engines'.
//! See `docs/performance.md`.

mod peers;
mod problems;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/service/server.rs"]
mod server;

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use othello::search::{Engine, EngineOptions, Limits};

use self::{peers::Peer, problems::Problem, server::Server};

#[derive(Parser)]
struct Arguments {
    /// Positions with the scores of their moves, the best first
    file: PathBuf,
    /// Use only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// With several counts, each is timed and compared with the first
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<NonZeroUsize>,
    #[arg(long, default_value_t = 64)]
    hash_mb: usize,
    /// Time one request to /v1/batch of a fresh server, instead of the library
    #[arg(long)]
    batch: bool,
    /// Instead of solving, report the discs that the best move of an analysis this long loses
    #[arg(long, value_name = "MS")]
    analyze: Option<u64>,
    /// The path of Zebra's scrzebra
    #[arg(long)]
    zebra: Option<PathBuf>,
    /// The path of Edax
    #[arg(long)]
    edax: Option<PathBuf>,
    /// The peers' table sizes to try, as powers of two. The best time counts
    #[arg(long, value_delimiter = ',', default_value = "22")]
    peer_hash_bits: Vec<u32>,
    /// Run everything this many times in turn, and keep each engine's best time
    #[arg(long, default_value = "1")]
    rounds: NonZeroUsize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let mut problems = problems::read(&arguments.file);
    problems.truncate(arguments.first.unwrap_or(usize::MAX));
    if let Some(milliseconds) = arguments.analyze {
        return analyze(
            &arguments.engine(arguments.threads[0]),
            &problems,
            Duration::from_millis(milliseconds),
        );
    }

    let peers = [arguments.zebra.clone().map(Peer::Zebra), arguments.edax.clone().map(Peer::Edax)];
    let mut best: Vec<(String, f64)> = Vec::new();
    for _ in 0..arguments.rounds.get() {
        let ours = arguments.threads.iter().map(|&threads| {
            let seconds = match arguments.batch {
                true => {
                    solve_in_batch(&format!("--threads {threads} --hash-mb {}", arguments.hash_mb), &problems)
                }
                false => solve(&arguments.engine(threads), &problems),
            };
            (format!("othello, {threads} thread(s)"), seconds)
        });
        let theirs = peers.iter().flatten().flat_map(|peer| {
            let time = |&bits| (format!("{}, {bits} hash bits", peer.name()), peer.time(&problems, bits));
            arguments.peer_hash_bits.iter().map(time).collect::<Vec<_>>()
        });
        for (name, seconds) in ours.chain(theirs) {
            match best.iter_mut().find(|entry| entry.0 == name) {
                Some(entry) => entry.1 = entry.1.min(seconds),
                None => best.push((name, seconds)),
            }
        }
    }
    println!(
        "\n{} positions, every score right\n\n{:24} {:>9} {:>7}",
        problems.len(),
        "engine",
        "seconds",
        "ratio"
    );
    for (name, seconds) in &best {
        println!("{name:24} {seconds:9.3} {:7.2}", seconds / best[0].1);
    }
}

impl Arguments {
    fn engine(&self, threads: NonZeroUsize) -> Engine {
        let mut options = EngineOptions::default();
        (options.threads, options.table_bytes) = (threads, self.hash_mb << 20);
        Engine::new(options).expect("the tables fit in memory")
    }
}

/// Returns the seconds taken.
fn solve(engine: &Engine, problems: &[Problem]) -> f64 {
    const MOST_ROWS: usize = 40;
    let (mut nodes, mut seconds) = (0, 0.0);
    println!("{:>5} {:>8} {:>6} {:>14} {:>9}", "", "empties", "score", "nodes", "seconds");
    for (problem, number) in problems.iter().zip(1..) {
        let began = Instant::now();
        let solution = engine.solve(problem.position, &Limits::default()).expect("there is no limit");
        let taken = began.elapsed().as_secs_f64();
        problem.check("othello", solution.score);
        (nodes, seconds) = (nodes + solution.nodes, seconds + taken);
        if problems.len() <= MOST_ROWS {
            let empties = problem.position.board.empties().len();
            println!("{number:5} {empties:8} {:+6} {:14} {taken:9.3}", solution.score, solution.nodes);
        }
    }
    println!("{:21} {nodes:14} {seconds:9.3}", "total");
    seconds
}

/// Returns the seconds from sending the request to having the whole reply.
fn solve_in_batch(flags: &str, problems: &[Problem]) -> f64 {
    let line = |problem: &Problem| {
        format!("{{\"op\":\"solve\",\"policy\":\"perfect\",\"board\":\"{}\"}}\n", problem.text)
    };
    let (server, body) = (Server::with(flags), problems.iter().map(line).collect::<String>());
    let began = Instant::now();
    let reply = server.post("/v1/batch", body);
    let seconds = began.elapsed().as_secs_f64();
    let lines = reply.json_lines();
    assert_eq!(lines.len(), problems.len());
    for (problem, line) in problems.iter().zip(lines) {
        problem.check("othello", line["result"]["score"].as_i64().unwrap_or_else(|| panic!("{line}")) as i32);
    }
    seconds
}

fn analyze(engine: &Engine, problems: &[Problem], time: Duration) {
    println!("empties depth exact move loss");
    let loss = |problem: &Problem| {
        let analysis = engine.analyze(problem.position, None, &Limits::within(time));
        if analysis.exact {
            problem.check("othello", analysis.score);
        }
        let (empties, action) = (problem.position.board.empties().len(), analysis.line[0]);
        let loss = problem.best_score() - problem.score_of(action);
        println!("{empties:7} {:5} {:5} {action:4} {loss:4}", analysis.depth, analysis.exact);
        loss
    };
    println!(
        "mean discs lost: {:.2}",
        f64::from(problems.iter().map(loss).sum::<i32>()) / problems.len() as f64
    );
}
