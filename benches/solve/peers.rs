//! Times other engines on one thread, through their own command lines.

use std::{fs, path::PathBuf, process::Command, time::Instant};

use othello::Color;

use crate::common::problems::Problem;

pub enum Peer {
    Zebra(PathBuf),
    Edax(PathBuf),
    NeuralReversi(PathBuf),
}

impl Peer {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Zebra(_) => "Zebra",
            Self::Edax(_) => "Edax",
            Self::NeuralReversi(_) => "neural-reversi",
        }
    }

    /// The seconds that solving takes, not counting the peer's start-up.
    pub fn time(&self, problems: &[Problem], hash_bits: u32) -> f64 {
        let one_move_left = format!("XO-{} X", "X".repeat(61));
        let start_up = (0..3).map(|_| self.run(&[&one_move_left], hash_bits).0).fold(f64::MAX, f64::min);
        let lines: Vec<_> = problems.iter().map(|problem| problem.text.as_str()).collect();
        let (seconds, report) = self.run(&lines, hash_bits);

        let scores: Vec<_> = report.lines().filter_map(|line| self.score_on(line)).collect();
        assert_eq!(scores.len(), problems.len(), "{} did not solve every position:\n{report}", self.name());
        for (problem, score) in problems.iter().zip(scores) {
            let is_for_opponent = matches!(self, Self::Zebra(_)) && problem.position.to_move == Color::White;
            problem.check(self.name(), if is_for_opponent { -score } else { score });
        }
        // neural-reversi clears its tables for each position, and leaves that out of the time that it reports.
        let reported = report.split_once("Total: time ").and_then(|(_, rest)| {
            let mut fields = rest.split_once(',')?.0.split(':');
            fields.try_fold(0.0, |total, field| Some(60.0 * total + field.parse::<f64>().ok()?))
        });
        reported.unwrap_or(seconds - start_up)
    }

    /// Returns the seconds that the process took, and its report.
    fn run(&self, lines: &[&str], hash_bits: u32) -> (f64, String) {
        let (Self::Zebra(program) | Self::Edax(program) | Self::NeuralReversi(program)) = self;
        let program = program.canonicalize().expect("the peer exists");
        let folder = tempfile::tempdir().expect("a scratch folder");
        let input = folder.path().join("in");
        let report = folder.path().join("out");
        fs::write(&input, lines.join("\n") + "\n").expect("the scratch folder is writable");

        // They look for their weights beside themselves.
        let mut command = Command::new(&program);
        command.current_dir(program.with_file_name(""));
        let bits = hash_bits.to_string();
        let mib = (32_u64 << hash_bits >> 20).max(1).to_string();
        match self {
            Self::Zebra(_) => command
                .args(["-n", "1", "-h", &bits, "-e", "0", "-b", "0", "-script"])
                .args([&input, &report]),
            Self::Edax(_) => command.args(["-n", "1", "-h", &bits, "-l", "60", "-solve"]).arg(&input),
            Self::NeuralReversi(_) => command
                .args(["solve", "--exact", "--selectivity", "3", "--threads", "1", "--hash-size", &mib])
                .arg(&input),
        };
        let began = Instant::now();
        let output = command.output().expect("the peer starts");
        let seconds = began.elapsed().as_secs_f64();
        (seconds, String::from_utf8_lossy(&fs::read(report).unwrap_or(output.stdout)).into())
    }

    /// Zebra writes `26 - 38`, black first. Edax writes `  1|   14   -12 ...`, for the side to move, and
    /// neural-reversi `| 1 | 14 | -12 | ...`.
    fn score_on(&self, line: &str) -> Option<i32> {
        match self {
            Self::Zebra(_) => {
                let mut words = line.split_whitespace();
                Some(words.next()?.parse::<i32>().ok()? - words.nth(1)?.parse::<i32>().ok()?)
            }
            Self::Edax(_) => line.split_once('|')?.1.split_whitespace().nth(1)?.parse().ok(),
            Self::NeuralReversi(_) => line.split('|').nth(3)?.trim().parse().ok(),
        }
    }
}
