//! Solves an OBF file, checks every score against it, and compares the time with other engines'.
//! See `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;
mod peers;

use std::{num::NonZeroUsize, path::PathBuf, process::Command, time::Instant};

use clap::Parser;
use othello::search::{Engine, EngineOptions, Limits};
use serde_json::{Value, json};

use self::{
    common::{
        problems::{self, Problem},
        server::{self, Server},
    },
    peers::Peer,
};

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
    /// The path of another othello program, to time in the same way
    #[arg(long, value_name = "PATH", requires = "batch")]
    rival: Option<PathBuf>,
    /// Also time proving only who wins, in the same way
    #[arg(long, requires = "batch")]
    outcomes: bool,
    /// The path of Zebra's scrzebra
    #[arg(long)]
    zebra: Option<PathBuf>,
    /// The path of Edax
    #[arg(long)]
    edax: Option<PathBuf>,
    /// The path of neural-reversi's command line
    #[arg(long, value_name = "PATH")]
    neural_reversi: Option<PathBuf>,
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

    let peers = [
        arguments.zebra.clone().map(Peer::Zebra),
        arguments.edax.clone().map(Peer::Edax),
        arguments.neural_reversi.clone().map(Peer::NeuralReversi),
    ];
    let mut best: Vec<(String, f64)> = Vec::new();
    for _ in 0..arguments.rounds.get() {
        let ours = arguments.threads.iter().map(|&threads| {
            let seconds = match arguments.batch {
                true => solve_in_batch(&arguments.server(server::othello(), threads), &problems),
                false => solve(&arguments.engine(threads), &problems),
            };
            (format!("othello, {threads} thread(s)"), seconds)
        });
        let rival = arguments.rival.iter().map(|program| {
            let server = arguments.server(Command::new(program), arguments.threads[0]);
            ("the rival".into(), solve_in_batch(&server, &problems))
        });
        let outcomes = arguments.threads.iter().filter(|_| arguments.outcomes).map(|&threads| {
            let server = arguments.server(server::othello(), threads);
            (format!("outcomes, {threads} thread(s)"), outcomes_in_batch(&server, &problems))
        });
        let theirs = peers.iter().flatten().flat_map(|peer| {
            let time = |&bits| (format!("{}, {bits} hash bits", peer.name()), peer.time(&problems, bits));
            arguments.peer_hash_bits.iter().map(time).collect::<Vec<_>>()
        });
        for (name, seconds) in ours.chain(outcomes).chain(rival).chain(theirs) {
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
        options.threads = threads;
        options.table_bytes = self.hash_mb << 20;
        Engine::new(options).expect("the tables fit in memory")
    }

    fn server(&self, mut program: Command, threads: NonZeroUsize) -> Server {
        let flags = format!("--listen 127.0.0.1:0 --threads {threads} --hash-mb {}", self.hash_mb);
        Server::launch(program.args(flags.split(' ')))
    }
}

/// Returns the seconds taken.
fn solve(engine: &Engine, problems: &[Problem]) -> f64 {
    const MOST_ROWS: usize = 40;
    let mut nodes = 0;
    let mut seconds = 0.0;
    println!("{:>5} {:>8} {:>6} {:>14} {:>9}", "", "empties", "score", "nodes", "seconds");
    for (problem, number) in problems.iter().zip(1..) {
        let began = Instant::now();
        let solution = engine.solve(problem.position, &Limits::default()).expect("there is no limit");
        let taken = began.elapsed().as_secs_f64();
        problem.check("othello", solution.score);
        nodes += solution.nodes;
        seconds += taken;
        if problems.len() <= MOST_ROWS {
            let empties = problem.position.board.empties().len();
            println!("{number:5} {empties:8} {:+6} {:14} {taken:9.3}", solution.score, solution.nodes);
        }
    }
    println!("{:21} {nodes:14} {seconds:9.3}", "total");
    seconds
}

fn solve_in_batch(server: &Server, problems: &[Problem]) -> f64 {
    time_batch(server, problems, &json!({"op": "solve", "policy": "perfect"}), |problem, result| {
        problem.check("othello", result["score"].as_i64().expect("it was solved") as i32);
    })
}

fn outcomes_in_batch(server: &Server, problems: &[Problem]) -> f64 {
    time_batch(server, problems, &json!({"op": "outcome"}), |problem, result| {
        let expected = ["loss", "draw", "win"][(1 + problem.best_score().signum()) as usize];
        assert_eq!(result["outcome"], expected, "{}", problem.text);
    })
}

/// Returns the seconds from sending `request` for each problem to having the whole reply.
fn time_batch(
    server: &Server,
    problems: &[Problem],
    request: &Value,
    check: impl Fn(&Problem, &Value),
) -> f64 {
    let line = |problem: &Problem| {
        let mut request = request.clone();
        request["board"] = json!(problem.text);
        request["time_limit_ms"] = json!(60_000);
        format!("{request}\n")
    };
    let body: String = problems.iter().map(line).collect();
    let began = Instant::now();
    let reply = server.post("/v1/batch", body);
    let seconds = began.elapsed().as_secs_f64();
    let lines = reply.json_lines();
    assert_eq!(lines.len(), problems.len());
    problems.iter().zip(lines).for_each(|(problem, line)| check(problem, &line["result"]));
    seconds
}
