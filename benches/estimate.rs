//! Sets quick estimates beside the exact scores of an OBF file. See `docs/performance.md`.

mod common;

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::Parser;

use self::common::{
    builds::{Build, Opinion},
    mean_and_error,
    problems::{self, Problem},
};

#[derive(Parser)]
struct Arguments {
    /// Positions with the scores of their moves. Discs lost are given only if every move has one
    file: PathBuf,
    /// The time for each position. With 0, the library looks one move ahead
    #[arg(long, default_value_t = 100)]
    ms: u64,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    /// Another othello program to ask. The ratios are to the first of these
    #[arg(long, value_name = "PATH")]
    rival: Vec<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { file, ms, threads, rival: mut programs, .. } = Arguments::parse();
    let problems = problems::read(&file);
    programs.push(env!("CARGO_BIN_EXE_othello").into());
    let programs = programs.iter().map(|path| (path.display().to_string(), Build::new(Some(path), threads)));
    let builds: Vec<_> = programs.chain([("Engine::best_move".into(), Build::new(None, threads))]).collect();

    // In turn for each position, so that a change in the machine's speed touches all alike.
    let ask = |problem: &Problem| -> Vec<_> {
        builds.iter().map(|(_, build)| build.opinion(problem.position, Duration::from_millis(ms))).collect()
    };
    let opinions: Vec<_> = problems.iter().map(ask).collect();

    println!("  mean error  ratio    discs lost  best move  depth  proven");
    let mut first_error = None;
    for (index, (name, _)) in builds.iter().enumerate() {
        let rows = || problems.iter().zip(opinions.iter().map(|opinions| &opinions[index]));
        rows()
            .filter(|(_, opinion)| opinion.exact)
            .for_each(|(problem, opinion)| problem.check(name, opinion.score));
        let mean = |measure: fn(&Problem, &Opinion) -> Option<i32>| {
            mean_and_error(
                rows().map(|(problem, opinion)| measure(problem, opinion).map_or(f64::NAN, f64::from)),
            )
        };
        let error = mean(|problem, opinion| Some((opinion.score - problem.best_score()).abs()));
        let lost = mean(|problem, opinion| problem.loss_of(opinion.action));
        println!(
            "{:5.2} ± {:.2}  {:5.2}  {:5.2} ± {:4.2}  {:8.0}%  {:5.1}  {:5.0}%  {name}",
            error.0,
            error.1,
            error.0 / *first_error.get_or_insert(error.0),
            lost.0,
            lost.1,
            mean(|problem, opinion| Some(100 * i32::from(problem.loss_of(opinion.action)? == 0))).0,
            mean(|_, opinion| Some(opinion.depth as i32)).0,
            mean(|_, opinion| Some(100 * i32::from(opinion.exact))).0,
        );
    }
}
