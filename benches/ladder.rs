//! Plays each level against the one below it, and level 1 against a child. See `docs/play.md`.

mod common;

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use clap::Parser;
use fastrand::Rng;
use othello::{
    Color, Move, Position, SquareSet,
    search::{Engine, EngineOptions, Level, Limits},
};

use self::common::mean_and_error;

const CORNERS: SquareSet = SquareSet::from_bits(0x8100_0000_0000_0081);

#[derive(Parser)]
struct Arguments {
    /// The levels to play [default: all]
    levels: Vec<Level>,
    /// For each level, with the colours in turn
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// The time for each move of level 10
    #[arg(long, default_value_t = 100)]
    ms: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Takes a corner if there is one, or else the most discs, but moves at random three times in ten.
fn childs_move(position: Position, dice: &mut Rng) -> Move {
    let mut moves: Vec<_> = position.legal_moves().iter().collect();
    dice.shuffle(&mut moves);
    if dice.u8(..10) >= 3 {
        moves.sort_by_key(|&square| (CORNERS.contains(square), position.flips(square).len()));
    }
    moves.pop().map_or(Move::Pass, Move::Place)
}

fn main() {
    let Arguments { mut levels, games, ms, seed, .. } = Arguments::parse();
    if levels.is_empty() {
        levels.extend((1..).map_while(Level::new));
    }
    let mut options = EngineOptions::default();
    options.threads = NonZeroUsize::MIN;
    let (engine, mut dice) = (Engine::new(options).expect("the tables fit in memory"), Rng::with_seed(seed));

    println!(
        "level  against  {:>13}  {:>12}  {:>10}  {:>10}",
        "points", "discs a game", "mean, ms", "most, ms"
    );
    for level in levels {
        let (below, mut times) = (Level::new(level.number() - 1), Vec::new());
        let mut play = |us: Color| {
            let mut position = Position::START;
            while position.status() != othello::Status::GameOver {
                let (is_ours, began) = (position.to_move == us, Instant::now());
                let action = match if is_ours { Some(level) } else { below } {
                    Some(level) => {
                        let time =
                            if level == Level::STRONGEST { Duration::from_millis(ms) } else { Duration::MAX };
                        engine
                            .move_at(level, dice.u64(..), position, &Limits::within(time))
                            .expect("the game goes on")
                            .action
                    }
                    None => childs_move(position, &mut dice),
                };
                times.extend(is_ours.then(|| began.elapsed().as_secs_f64() * 1000.0));
                position.play(action).expect("the move is legal");
            }
            position.score_for(us)
        };
        let scores: Vec<_> =
            [Color::Black, Color::White].into_iter().cycle().take(games as usize).map(&mut play).collect();
        let (points, error) = mean_and_error(scores.iter().map(|score| f64::from(50 + 50 * score.signum())));
        let (discs, _) = mean_and_error(scores.into_iter().map(f64::from));
        let (most, (mean, _)) = (times.iter().copied().fold(0.0, f64::max), mean_and_error(times));
        let against = below.map_or("child".into(), |below| below.to_string());
        println!(
            "{level:5}  {against:>7}  {points:6.1}% ± {error:3.1}  {discs:+12.1}  {mean:10.2}  {most:10.1}"
        );
    }
}
