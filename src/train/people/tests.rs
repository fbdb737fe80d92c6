use std::{fs, path::Path};

use super::{
    command::{Training, moves_named},
    lessons::lessons_of,
};
use crate::{
    eval::people::People,
    notation::Record,
    rules::{Game, Square},
    search::{Engine, EngineOptions},
};

/// The start of a game between players who take the square nearest to a corner, after four moves at random.
fn game(seed: u64) -> Game {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut game = Game::default();
    for turn in 0..24 {
        let legal = game.position().legal_moves();
        let inwards = |line: u8| line.min(9 - line);
        let habit = |square: &Square| (inwards(square.row()) + inwards(square.col()), dice.u8(..));
        let choice = if turn < 4 { dice.choice(legal) } else { legal.iter().min_by_key(habit) };
        let Some(square) = choice else { break };
        game.play(square.into()).unwrap();
    }
    game
}

fn write_games(folder: &Path, year: u16, seeds: impl Iterator<Item = u64>) {
    let row = |seed| format!("{year}-01-01,Ann,Bo,{}\n", game(seed).transcript());
    let rows: String = seeds.map(row).collect();
    fs::write(folder.join(format!("{year}.csv")), format!("Date,Black,White,moves\n{rows}")).unwrap();
}

fn train(games: &Path, seed: u32) -> anyhow::Result<Vec<u8>> {
    let place = tempfile::tempdir()?;
    let output = place.path().join("people.bin");
    Training { games: games.into(), since: 2000, until: 2010, output: output.clone() }.run(seed)?;
    Ok(fs::read(output)?)
}

fn engine() -> Engine {
    Engine::new(EngineOptions::default()).unwrap()
}

#[test]
fn it_learns_a_habit_that_tournament_players_do_not_have() {
    let folder = tempfile::tempdir().unwrap();
    write_games(folder.path(), 2010, 0..150);
    let file = train(folder.path(), 1).unwrap();

    let unseen: Vec<Record> = (1000..1030).map(|seed| game(seed).transcript().parse().unwrap()).collect();
    let lessons = lessons_of(&engine(), &unseen);
    let learned = moves_named(People::new(&file), &lessons);
    let embedded = moves_named(People::embedded(), &lessons);
    assert!(learned > 0.5 && embedded < 0.2, "{learned} and {embedded}");
}

#[test]
fn the_seed_and_the_games_up_to_the_last_year_decide_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    write_games(folder.path(), 2009, 0..5);
    write_games(folder.path(), 2010, 5..10);
    let file = train(folder.path(), 1).unwrap();
    assert!(file != train(folder.path(), 2).unwrap());

    write_games(folder.path(), 2011, 10..15);
    write_games(folder.path(), 2012, 15..20);
    assert!(file == train(folder.path(), 1).unwrap());
}

#[test]
fn a_program_teaches_nothing() {
    let mut record: Record = "f5d6c3d3c4".parse().unwrap();
    assert_eq!(lessons_of(&engine(), &[record.clone()]).len(), 4);
    record.tags.push(("White".into(), "Thor (quin)".into()));
    let lessons = lessons_of(&engine(), &[record]);
    assert_eq!(Vec::from_iter(lessons.iter().map(|lesson| lesson.sides.empty_count())), [58, 56]);
}

#[test]
fn a_folder_with_no_game_of_those_years_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    write_games(folder.path(), 1999, 0..2);
    let refusal = train(folder.path(), 1).unwrap_err().to_string();
    assert!(refusal.ends_with("holds no game of people that is dated from 2000 to 2010"), "{refusal}");
}
