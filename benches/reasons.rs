//! How many bad moves get a reason, whether each kind passes the swap test, and what that costs. See `docs/study.md`.

use std::{
    fs,
    hint::black_box,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::Parser;
use othello::{
    Game, Move,
    notation::Records,
    search::{Engine, EngineOptions, Level, Limits, ReviewedTurn},
    study::{ReasonCode, Shares, reasons_between, reasons_for},
};
use rayon::prelude::*;

/// In discs.
const BAD_LOSS: i32 = 6;
const ENDGAME_EMPTIES: usize = 20;

#[derive(Parser)]
struct Arguments {
    /// A file of people's games, such as WTH_2024.wtb with WTH.JOU beside it. Without one, only level 2 plays
    file: Option<PathBuf>,
    /// About how many are taken from the file, evenly. Level 2 plays a quarter as many, since it errs far more
    #[arg(long, default_value_t = 800)]
    games: usize,
    /// Of the reviews
    #[arg(long, default_value_t = 12)]
    depth: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Reviewed {
    bad_turns: Vec<ReviewedTurn>,
    searching: Duration,
    explaining: Duration,
}

fn main() -> anyhow::Result<()> {
    let Arguments { file, games, depth, .. } = Arguments::parse();
    let engine = Engine::new(EngineOptions::default())?;
    if let Some(file) = file {
        report("Tournament games", &peoples_games(&file, games)?, depth, &engine);
    }
    let beginners_games = Vec::from_iter((0..games as u64 / 4).map(|seed| beginners_game(seed, &engine)));
    report("Games of level 2", &beginners_games, depth, &engine);
    Ok(())
}

/// WTHOR names a program with its author in brackets.
fn peoples_games(file: &Path, wanted: usize) -> anyhow::Result<Vec<Game>> {
    let mut games = Vec::new();
    for record in Records::open(fs::read(file)?)?.with_names_beside(file)?.games() {
        let record = record?;
        if othello::Color::BOTH.iter().all(|&color| !record.player(color).unwrap_or_default().contains('(')) {
            games.push(record.game);
        }
    }
    let step = games.len().div_ceil(wanted).max(1);
    Ok(games.into_iter().step_by(step).collect())
}

fn beginners_game(seed: u64, engine: &Engine) -> Game {
    let level = Level::new(2).expect("there is such a level");
    let mut game = Game::default();
    while let Some(chosen) = engine.move_at(level, seed, game.position(), &Limits::default()) {
        game.play(chosen.action).expect("the move is legal");
    }
    game
}

fn review(game: &Game, depth: u32, engine: &Engine) -> Reviewed {
    let began = Instant::now();
    let review = engine.review_to_depth(game, depth, &Limits::default());
    let searching = began.elapsed();
    for turn in &review.turns {
        black_box((Shares::new(turn.before, engine).of_best(turn), reasons_for(turn)));
    }
    let explaining = began.elapsed() - searching;
    let bad_turns = review.turns.into_iter().filter(|turn| turn.loss() >= BAD_LOSS).collect();
    Reviewed { bad_turns, searching, explaining }
}

fn report(title: &str, games: &[Game], depth: u32, engine: &Engine) {
    let reviews: Vec<_> = games.par_iter().map(|game| review(game, depth, engine)).collect();
    let searching: Duration = reviews.iter().map(|reviewed| reviewed.searching).sum();
    let explaining: Duration = reviews.iter().map(|reviewed| reviewed.explaining).sum();
    let turns = Vec::from_iter(reviews.iter().flat_map(|reviewed| &reviewed.bad_turns));
    let explained = turns.iter().filter(|turn| !reasons_for(turn).is_empty()).count();

    println!("{title}: {}, with {} moves that lose {BAD_LOSS} discs or more", games.len(), turns.len());
    println!("{:.1}% of those get a reason", percent(explained, turns.len()));
    println!("reasons and shares add {:.1}% to the search\n", 100.0 * explaining.div_duration_f64(searching));

    let (late, early): (Vec<_>, Vec<_>) =
        turns.iter().partition(|turn| turn.before.board.empties().len() <= ENDGAME_EMPTIES);
    println!("{:12}  {:>25}  {:>25}", "it fits", "over 20 empties", "up to 20");
    println!("{:12}  {heads:>25}  {heads:>25}", "", heads = "bad    good   times");
    for &code in ReasonCode::ALL {
        println!("{code:12}  {:>25}  {:>25}", swap_test(code, &early), swap_test(code, &late));
    }
    println!();
}

/// How often `code` fits the bad move, and how often the good one, with the two exchanged.
fn swap_test(code: ReasonCode, turns: &[&ReviewedTurn]) -> String {
    let mut fits_bad = 0;
    let mut fits_good = 0;
    for turn in turns {
        let played = [&[turn.turn.action], &turn.refutation[..]].concat();
        let fits = |worse: &[Move], better: &[Move]| {
            reasons_between(turn.before, worse, better).iter().any(|reason| reason.code == code)
        };
        fits_bad += usize::from(fits(&played, &turn.line));
        fits_good += usize::from(fits(&turn.line, &played));
    }
    let times =
        if fits_good == 0 { "-".into() } else { format!("{:.1}", fits_bad as f64 / fits_good as f64) };
    format!("{:5.1}%  {:5.1}%  {times:>6}", percent(fits_bad, turns.len()), percent(fits_good, turns.len()))
}

fn percent(count: usize, all: usize) -> f64 {
    100.0 * count as f64 / all as f64
}
