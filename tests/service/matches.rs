//! `othello match`: its games, its table and its statistics.

use std::fs;

use othello::{Color, Status, notation::Records};
use serde_json::{Value, json};

use crate::server::othello;

pub const OURS: &str = env!("CARGO_BIN_EXE_othello");

pub struct Played {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

pub fn play(players: &[impl AsRef<str>], flags: &str) -> Played {
    let players = players.iter().map(AsRef::as_ref);
    let output = othello().arg("match").args(players).args(flags.split_whitespace()).output().unwrap();
    Played {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
pub fn table(players: &[impl AsRef<str>], flags: &str) -> Value {
    let played = play(players, &format!("{flags} --json"));
    assert!(played.succeeded, "{}", played.stderr);
    serde_json::from_str(&played.stdout).unwrap()
}

#[track_caller]
pub fn row<'a>(table: &'a Value, name: &str) -> &'a Value {
    table["players"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[track_caller]
pub fn assert_refused(players: &[&str], flags: &str, message: &str) {
    let played = play(players, flags);
    assert!(
        !played.succeeded && played.stdout.is_empty() && played.stderr.contains(message),
        "{}",
        played.stderr
    );
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_start_is_played_with_both_colours_and_the_table_adds_up() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    let played = play(&["child", "6", "3,name=Ann"], &format!("--games 10 --jobs 2 --pgn {}", pgn.display()));
    let file = Records::open(fs::read(&pgn).unwrap()).unwrap();
    let records: Vec<_> = file.games().map(Result::unwrap).collect();
    assert_eq!(records.len(), 30);
    for [first, second] in records.as_chunks().0 {
        assert_eq!(first.game.turns()[..8], second.game.turns()[..8]);
        assert_eq!(first.player(Color::Black), second.player(Color::White));
        assert_eq!(first.game.position().status(), Status::GameOver);
    }
    let rows = Vec::from_iter(played.stdout.lines().skip(1));
    assert_eq!(rows.len(), 3, "{}", played.stdout);
    for (row, name) in rows.into_iter().zip(["level 6", "Ann", "child"]) {
        let wins = records.iter().filter(|record| {
            record.game.position().leader().is_some_and(|color| record.player(color) == Some(name))
        });
        assert!(row.ends_with(name), "{}", played.stdout);
        assert!(row.split_whitespace().take(2).eq(["20", &wins.count().to_string()]), "{}", played.stdout);
    }

    fs::write(&pgn, fs::read(&pgn).unwrap().trim_ascii_end()).unwrap();
    play(&["1", "1"], &format!("--games 2 --pgn {}", pgn.display()));
    assert_eq!(Records::open(fs::read(&pgn).unwrap()).unwrap().games().flatten().count(), 32);
}

#[test]
fn greedy_takes_the_most_discs_and_random_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    table(&["greedy", "random"], &format!("--games 2 --random-moves 0 --pgn {}", pgn.display()));
    for record in Records::open(fs::read(&pgn).unwrap()).unwrap().games().map(Result::unwrap) {
        for color in Color::BOTH {
            let turns = record.game.positions().zip(record.game.turns());
            let is_greedy = turns.filter(|(_, turn)| turn.player == color).all(|(position, turn)| {
                position.legal_moves().iter().all(|square| position.flips(square).len() <= turn.flips.len())
            });
            assert_eq!(is_greedy, record.player(color) == Some("greedy"));
        }
    }
}

#[test]
fn a_sequential_test_stops_when_the_result_is_clear() {
    let passed = play(&["4", "2"], "--sprt 0,50");
    assert!(passed.stdout.ends_with("Passed: level 4 leads by more than 0 Elo.\n"), "{}", passed.stdout);
    let failed = table(&["2", "4"], "--sprt 0,50");
    assert_eq!(failed["sprt"], json!({"low": 0.0, "high": 50.0, "verdict": "failed"}));
    assert!(number(&failed["pairs"][0]["games"]) < 100.0);
    assert!(play(&["3", "3"], "--sprt --games 4").stdout.contains("Undecided: the games ran out"));
}

#[test]
fn a_repeated_pair_counts_once() {
    let players =
        [2, 3].map(|level| format!("gtp,name=seeded {level}:'{OURS}' gtp --level {level} --seed 9"));
    let played = play(&players, "--sprt --random-moves 0");
    assert!(played.stdout.contains("Undecided: there were no new games"), "{}", played.stdout);

    let [once, often] = [2, 40].map(|games| table(&players, &format!("--random-moves 0 --games {games}")));
    assert_eq!(often["pairs"][0]["repeated"], 38);
    for figure in ["share_error", "elo", "elo_error"] {
        assert_eq!(row(&once, "seeded 2")[figure], row(&often, "seeded 2")[figure]);
    }
    assert!(number(&row(&often, "seeded 2")["share_error"]) > 0.25, "{often}");
}

/// That is what makes them the likeliest. The drawn game that each player is given may leave half a point over.
#[test]
fn the_ratings_predict_the_points_that_each_player_took() {
    let table = table(&["2", "3", "4", "5"], "--games 40");
    assert!(table["pairs"].as_array().unwrap().iter().all(|pair| pair["repeated"] == 0), "{table}");
    let players = table["players"].as_array().unwrap();
    for player in players {
        let points_against = |other: &Value| {
            let lead = number(&player["elo"]) - number(&other["elo"]);
            40.0 / (1.0 + 10_f64.powf(-lead / 400.0))
        };
        let predicted: f64 = players.iter().filter(|&other| other != player).map(points_against).sum();
        let taken = number(&player["won"]) + number(&player["drawn"]) / 2.0;
        assert!((predicted - taken).abs() <= 0.5, "{predicted} for {player}");
    }
}

#[test]
fn a_player_who_wins_every_game_has_a_rating() {
    let table = table(&["7", "random", "1"], "--games 10");
    let best = &table["players"][0];
    assert!(best["name"] == "level 7" && best["won"] == 20, "{table}");
    assert!((200.0..800.0).contains(&number(&best["elo"])) && number(&best["elo_error"]) > 50.0, "{best}");
}

#[test]
fn games_are_not_added_to_a_file_that_they_would_ruin() {
    let folder = tempfile::tempdir().unwrap();
    let book = othello::book::Book::embedded().to_bytes().unwrap();
    let start = "[Event \"start\"]\n1. f5 d6 *\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{start}").encode_utf16().flat_map(u16::to_le_bytes));
    let file = folder.path().join("file");
    for bytes in [&book[..], b"f5d6\n", b"my notes", &utf16] {
        fs::write(&file, bytes).unwrap();
        assert_refused(&["1", "2"], &format!("--pgn {}", file.display()), "other than PGN");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }

    fs::write(&file, start).unwrap();
    let folder = folder.path().display();
    for (starts, pgn) in [("/file", "/./file"), ("", "/file"), ("", "/new.pgn")] {
        assert_refused(
            &["1", "2"],
            &format!("--starts {folder}{starts} --pgn {folder}{pgn}"),
            "the starts are read",
        );
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), start);
    assert_eq!(fs::read_dir(folder.to_string()).unwrap().count(), 1);
}

#[test]
fn a_mistake_in_the_command_is_named_before_any_game() {
    for (players, flags, message) in [
        (&["11", "1"][..], "", "a level from 1 to 10"),
        (&["./bot", "1"], "", "line:COMMAND"),
        (&["4,ms=50", "1"], "", "level 10 ms=N"),
        (&["https://localhost/move", "1"], "", "https is not spoken"),
        (&["gtp:no-such-bot", "1"], "--sprt", "could not be started: no-such-bot"),
        (&["1"], "", "two players or more"),
        (&["1", "2"], "--starts d3c3b3d2e1d6d7e3f4", "game 1 is over"),
        (&["1", "2", "3"], "--sprt", "two players"),
        (&["1", "2"], "--games 5", "even number"),
        (&["1", "2"], "--clock 5:00", "10+0.5"),
        (&["1", "2"], "--starts no-such-file", "no-such-file"),
    ] {
        assert_refused(players, flags, message);
    }
}
