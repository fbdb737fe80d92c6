//! Matches between levels, from the usual start and with each colour in turn.

use std::{
    io::Write,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use othello::{
    Color, Move, Position, Status,
    search::{Engine, Level, Limits},
};
use rayon::prelude::*;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
enum Player<'a> {
    Ours(&'a Engine, Level),
    Program(&'a Path, Level),
}

/// A game in progress. Its number is also its seed.
struct Table {
    number: u64,
    position: Position,
}

impl Table {
    fn first_players_color(&self) -> Color {
        if self.number.is_multiple_of(2) { Color::Black } else { Color::White }
    }
}

pub fn report(engine: &Engine, games: u64, rival: Option<&Path>) -> anyhow::Result<()> {
    println!("level  games  points against the level below  the half step's  against the rival  ms a move");
    for level in (1..=9).filter_map(Level::new) {
        let games = if level.number() <= 7 { games } else { games.div_ceil(4) };
        let ours = |level| Player::Ours(engine, level);
        let points = |pair: Option<[Player<'_>; 2]>| match pair {
            Some(pair) => play_match(pair, games).map(|points| format!("{points:.1}%")),
            None => Ok(String::new()),
        };
        let below = Level::new(level.number() - 1);
        let half_step = Level::from_tenths(level.tenths() - 5);
        println!(
            "{level:5}  {games:5}  {:>30}  {:>15}  {:>17}  {:9.3}",
            points(below.map(|below| [ours(level), ours(below)]))?,
            points(half_step.zip(below).map(|(half_step, below)| [ours(half_step), ours(below)]))?,
            points(rival.map(|program| [ours(level), Player::Program(program, level)]))?,
            1000.0 * time_a_move(engine, level).as_secs_f64(),
        );
    }
    Ok(())
}

/// The first player's points, in percent. The games advance together, so a program gets many moves to a batch.
fn play_match(players: [Player<'_>; 2], games: u64) -> anyhow::Result<f64> {
    let mut tables: Vec<_> = (0..games).map(|number| Table { number, position: Position::START }).collect();
    let goes_on = |table: &Table| table.position.status() != Status::GameOver;
    while tables.iter().any(goes_on) {
        for (player, is_first) in players.into_iter().zip([true, false]) {
            let is_waiting = |table: &&mut Table| {
                goes_on(table) && (table.position.to_move == table.first_players_color()) == is_first
            };
            let waiting: Vec<_> = tables.iter_mut().filter(is_waiting).collect();
            let moves = player.moves(&waiting)?;
            for (table, action) in waiting.into_iter().zip(moves) {
                table.position.play(action)?;
            }
        }
    }
    let lead: i32 =
        tables.iter().map(|table| table.position.score_for(table.first_players_color()).signum()).sum();
    Ok(50.0 + 50.0 * f64::from(lead) / games as f64)
}

impl Player<'_> {
    fn moves(self, tables: &[&mut Table]) -> anyhow::Result<Vec<Move>> {
        match self {
            _ if tables.is_empty() => Ok(Vec::new()),
            Self::Ours(engine, level) => {
                let choose =
                    |table: &Table| engine.move_at(level, table.number, table.position, &Limits::default());
                tables.par_iter().map(|table| Ok(choose(table).context("the game is over")?.action)).collect()
            }
            Self::Program(program, level) => ask(program, level, tables),
        }
    }
}

fn ask(program: &Path, level: Level, tables: &[&mut Table]) -> anyhow::Result<Vec<Move>> {
    let mut requests = tempfile::NamedTempFile::new()?;
    for Table { number, position } in tables.iter().map(|table| &**table) {
        let board = position.to_string();
        let request = json!({"op": "move", "board": board, "level": level.number(), "seed": number});
        requests.write_all(format!("{request}\n").as_bytes())?;
    }
    let output = Command::new(program).arg("batch").arg(requests.path()).output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read = |line: &str| {
        let reply: Value = serde_json::from_str(line)?;
        Ok(reply["result"]["move"].as_str().with_context(|| format!("this is no move: {line}"))?.parse()?)
    };
    String::from_utf8(output.stdout)?.lines().map(read).collect()
}

/// In games against itself, on one thread.
fn time_a_move(engine: &Engine, level: Level) -> Duration {
    let began = Instant::now();
    let mut moves = 0;
    for seed in 0..20 {
        let mut position = Position::START;
        while let Some(chosen) = engine.move_at(level, seed, position, &Limits::default()) {
            position.play(chosen.action).expect("the move is legal");
            moves += 1;
        }
    }
    began.elapsed() / moves
}
