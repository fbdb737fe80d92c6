//! Fits the winning chances behind a review's judgements to games between equal levels. See `docs/study.md`.

use clap::Parser;
use othello::{
    Color, Game,
    search::{Engine, EngineOptions, Judgement, Level, Limits, Review, winning_chances},
};
use rayon::prelude::*;

#[derive(Parser)]
struct Arguments {
    /// For each level
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// Of the reviews
    #[arg(long, default_value_t = 8)]
    depth: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// From a casual player to a strong one.
const LEVELS: std::ops::RangeInclusive<u8> = 4..=8;

/// A position's score and empties, and the points that its player went on to take.
struct Sample {
    score: i32,
    empties: usize,
    points: f64,
}

fn reviewed_game(engine: &Engine, level: Level, seed: u64, depth: u32) -> (Game, Review) {
    let mut game = Game::default();
    let limits = Limits::default();
    while let Some(chosen) = engine.move_at(level, seed, game.position(), &limits) {
        game.play(chosen.action).expect("the move is legal");
    }
    let review = engine.review_to_depth(&game, depth, &limits);
    (game, review)
}

/// The mean log loss, which is 0.693 for a guess.
fn surprise(samples: &[Sample], chances: impl Fn(&Sample) -> f64) -> f64 {
    let of = |sample: &Sample| {
        let chances = chances(sample).clamp(1e-9, 1.0 - 1e-9);
        -sample.points * chances.ln() - (1.0 - sample.points) * (1.0 - chances).ln()
    };
    samples.iter().map(of).sum::<f64>() / samples.len() as f64
}

fn main() {
    let Arguments { games, depth, .. } = Arguments::parse();
    let engine = Engine::new(EngineOptions::default()).expect("the tables fit in memory");
    let mut samples = Vec::new();

    println!("level  accuracy  for a player in a game: inaccuracies  mistakes  blunders");
    for level in (1..=9).filter_map(Level::new) {
        let reviewed: Vec<_> =
            (0..games).into_par_iter().map(|seed| reviewed_game(&engine, level, seed, depth)).collect();
        let mean = |of: &dyn Fn(&Review) -> f64| {
            reviewed.iter().map(|(_, review)| of(review)).sum::<f64>() / (2 * games) as f64
        };
        let [inaccuracies, mistakes, blunders] =
            [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder].map(|kind| {
                mean(&|review| review.turns.iter().filter(|turn| turn.judgement() == kind).count() as f64)
            });
        let accuracy = mean(&|review| review.accuracy(Color::Black) + review.accuracy(Color::White));
        println!("{level:5}  {accuracy:8.1}  {inaccuracies:36.1}  {mistakes:8.1}  {blunders:8.1}");

        for (game, review) in reviewed.iter().filter(|_| LEVELS.contains(&level.number())) {
            samples.extend(review.turns.iter().map(|turn| Sample {
                score: turn.best_score,
                empties: turn.before.board.empties().len(),
                points: f64::from(1 + game.position().score_for(turn.turn.player).signum()) / 2.0,
            }));
        }
    }

    let fit = |(base, slope): (f64, f64)| {
        let lead = |sample: &Sample| f64::from(sample.score) / (base + slope * sample.empties as f64);
        (surprise(&samples, |sample| 1.0 / (1.0 + (-lead(sample)).exp())), base, slope)
    };
    let grid = (1..=20)
        .flat_map(|base| (0..=60).map(move |slope| (f64::from(base) / 4.0, f64::from(slope) / 100.0)));
    let (loss, base, slope) =
        grid.par_bridge().map(fit).min_by(|a, b| a.0.total_cmp(&b.0)).expect("the grid has points");
    let in_use = |sample: &Sample| winning_chances(sample.score, sample.empties);
    println!("\nbest fit: a decisive lead is {base} + {slope} x empties, with a log loss of {loss:.4}");
    println!("in use: {:.4}\n\nchances  positions  points taken", surprise(&samples, in_use));
    for tenth in 5..10 {
        let points: Vec<_> = samples
            .iter()
            .filter(|sample| (in_use(sample) * 9.999) as u8 == tenth)
            .map(|sample| sample.points)
            .collect();
        let taken = 100.0 * points.iter().sum::<f64>() / points.len() as f64;
        println!("{:>3}-{:<3}  {:9}  {taken:11.0}%", 10 * tenth, 10 * tenth + 10, points.len());
    }
}
