//! `othello match`, with our levels, our own protocols, and programs that misbehave.

use std::fs;

use othello::{Color, Status, notation::Records};

use crate::server::othello;

const OURS: &str = env!("CARGO_BIN_EXE_othello");

struct Played {
    succeeded: bool,
    /// Each row's words.
    rows: Vec<Vec<String>>,
    stdout: String,
    stderr: String,
}

fn play(players: &[&str], flags: &str) -> Played {
    let output = othello().arg("match").args(players).args(flags.split_whitespace()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let rows = stdout.lines().skip(1).take_while(|line| !line.is_empty());
    let rows = rows.map(|row| row.split_whitespace().map(String::from).collect()).collect();
    Played { succeeded: output.status.success(), rows, stdout, stderr }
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
        assert!(
            first.player(Color::Black) == second.player(Color::White)
                && first.game.position().status() == Status::GameOver
        );
    }
    for (row, name) in played.rows.iter().zip(["level 6", "Ann", "child"]) {
        let wins = records.iter().filter(|record| {
            record.game.position().leader().is_some_and(|color| record.player(color) == Some(name))
        });
        assert!(
            row.join(" ").ends_with(name) && row[0] == "20" && row[1] == wins.count().to_string(),
            "{}",
            played.stdout
        );
    }

    play(&["1", "1"], &format!("--games 2 --pgn {}", pgn.display()));
    assert_eq!(Records::open(fs::read(&pgn).unwrap()).unwrap().games().flatten().count(), 32);
}

#[test]
fn programs_play_whole_games_through_both_protocols_on_a_clock() {
    let folder = tempfile::tempdir().unwrap();
    let starts = folder.path().join("starts.txt");
    // After the first, black must pass.
    fs::write(&starts, "d3c3b3b2f5a3a1c1\n\nf5d6c3\n").unwrap();
    let players = [format!("gtp:'{OURS}' gtp --level 5"), format!("nboard,depth=2:'{OURS}' nboard")];
    let played =
        play(&[&players[0], &players[1]], &format!("--games 8 --clock 60+1 --starts {}", starts.display()));
    assert!(played.succeeded && played.stderr.is_empty(), "{}", played.stderr);
    assert!(
        played.rows.len() == 2 && played.rows.iter().all(|row| row[0] == "8" && row[4] == "0"),
        "{}",
        played.stdout
    );
}

#[cfg(unix)]
#[test]
fn an_illegal_move_a_crash_and_a_timeout_each_lose() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    for (on_genmove, flags, offence) in [
        ("echo = a1", "", "made an illegal move: a1 flips nothing"),
        ("echo = pass", "", "made an illegal move"),
        ("echo = hello", "", "answered \"hello\" to \"genmove"),
        ("echo = resign", "", "resigned"),
        ("exit 3", "", "crashed"),
        (":", "--timeout-ms 1000", "ran out of time"),
        (":", "--clock 1", "ran out of time"),
    ] {
        let bot = format!(
            "gtp,name=bot:sh -c 'while read a b; do case $a in genmove) {on_genmove};; quit) exit;; *) echo =;; esac; done'"
        );
        let played =
            play(&[&bot, "1"], &format!("--games 2 --random-moves 0 --pgn {} {flags}", pgn.display()));
        assert!(played.succeeded && played.rows[1][..5] == ["2", "0", "0", "2", "2"], "{}", played.stdout);
        assert_eq!(played.stderr.matches(&format!("bot {offence}")).count(), 2, "{}", played.stderr);
    }
    let file = Records::open(fs::read(&pgn).unwrap()).unwrap();
    let last = file.games().last().unwrap().unwrap();
    assert_eq!([last.tag("Result"), last.tag("Termination")], [Some("64-0"), Some("white ran out of time")]);
}

#[test]
fn a_sequential_test_stops_when_the_result_is_clear() {
    let [passed, failed] = [["4", "2"], ["2", "4"]].map(|players| play(&players, "--sprt 0,50"));
    assert!(passed.stdout.ends_with("Passed: level 4 leads by more than 0 Elo.\n"), "{}", passed.stdout);
    assert!(failed.stdout.contains("Failed: level 2") && failed.rows[0][0].parse::<u32>().unwrap() < 100);
    assert!(play(&["3", "3"], "--sprt --games 4").stdout.contains("Undecided"));
}

#[test]
fn a_mistake_in_the_command_is_named_before_any_game() {
    let not_gtp = format!("gtp:'{OURS}' perft 1");
    for (players, flags, message) in [
        (&["11", "1"][..], "", "a level from 1 to 10"),
        (&["./bot", "1"], "", "gtp:COMMAND"),
        (&["4,ms=50", "1"], "", "level 10 ms=N"),
        (&["gtp:no-such-bot", "1"], "", "cannot start no-such-bot"),
        (&[&not_gtp, "1"], "", "speaks the protocol"),
        (&["1"], "", "two players or more"),
        (&["1", "2"], "--starts d3c3b3d2e1d6d7e3f4", "game 1 is over"),
        (&["1", "2", "3"], "--sprt", "two players"),
        (&["1", "2"], "--games 5", "even number"),
        (&["1", "2"], "--clock 5:00", "10+0.5"),
        (&["1", "2"], "--starts no-such-file", "no-such-file"),
    ] {
        let played = play(players, flags);
        assert!(
            !played.succeeded && played.stdout.is_empty() && played.stderr.contains(message),
            "{}",
            played.stderr
        );
    }
}
