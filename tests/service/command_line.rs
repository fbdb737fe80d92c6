use std::{
    io::{Read, Write},
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::{
    fixtures::*,
    script::two_games,
    server::{Server, othello},
    solve::list_of,
};

pub fn spawn(arguments: &[&str], input: impl Into<Vec<u8>>) -> Child {
    let mut child = othello()
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that takes its input as an argument may be gone before this is written.
    child.stdin.take().unwrap().write_all(&input.into()).ok();
    child
}

#[track_caller]
pub fn output_of(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let output = spawn(arguments, input).wait_with_output().unwrap();
    assert_eq!((String::from_utf8_lossy(&output.stderr).as_ref(), output.status.code()), ("", Some(0)));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that the command fails with an error that `mentions` something, and returns its output.
#[track_caller]
pub fn failure_of(arguments: &[&str], input: impl Into<Vec<u8>>, mentions: &str) -> String {
    let output = spawn(arguments, input).wait_with_output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(mentions), "{error}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that the command succeeds with a warning that `mentions` something, and returns its output.
#[track_caller]
pub fn warned(arguments: &[&str], input: impl Into<Vec<u8>>, mentions: &str) -> String {
    let output = spawn(arguments, input).wait_with_output().unwrap();
    let warning = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && warning.contains(mentions), "{warning}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn json_of(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&output_of(arguments, input)).unwrap()
}

#[test]
fn scripts_and_lists_print_exactly_the_judges_text() {
    let (script, expected) = two_games();
    for input in as_people_save(&script) {
        assert_eq!(output_of(&["script"], input), expected);
    }
    assert_eq!(
        output_of(&["solve", "--policy", "perfect"], list_of(&[ENDGAME, MUST_PASS])),
        "Black\nWhite\n"
    );
    assert_eq!(output_of(&["solve"], list_of(&[MUST_PASS])), "White\n");
}

#[test]
fn json_is_the_routes_reply() {
    let server = Server::start();
    let (script, _) = two_games();
    assert_eq!(
        json_of(&["script", "--json"], &script),
        server.ask("/v1/script", json!({"script": script})).json()
    );
    assert_eq!(
        json_of(&["solve", "--json", ENDGAME], ""),
        server.ask("/v1/solve", json!({"board": ENDGAME})).json()
    );
    assert_eq!(json_of(&["replay", "--json"], WIPEOUT), server.post("/v1/replay", WIPEOUT).json());
    let line = r#"{"id": 1, "op": "play", "board": "start", "move": "f5"}"#;
    assert_eq!(json_of(&["batch"], line), server.post("/v1/batch", line).json());
}

#[test]
fn a_position_can_be_a_board_a_transcript_or_a_drawn_board_read_back() {
    let position = |arguments: &[&str], input: &str| {
        json_of(&[&["analyze", "--json", "--depth", "1"], arguments].concat(), input)["position"].clone()
    };
    let (transcript, obf) = random_game(2, 40);
    let expected = position(&[&obf], "");
    assert_eq!(position(&[&transcript], ""), expected);
    assert_eq!(position(&[], &transcript), expected);
    assert_eq!(position(&["--to-move", &obf[65..], &obf[..64]], ""), expected);
    let drawn = output_of(&["analyze", "--depth", "1", &obf], "");
    assert_eq!(position(&["--to-move", &obf[65..]], drawn.split("\n\n").next().unwrap()), expected);
    assert_eq!(position(&[], &drawn), expected);
    assert_eq!(position(&[&format!("https://example.org/?moves={transcript}")], ""), expected);
    for board in [MUST_PASS, &format!("O{} O", "-".repeat(63))] {
        let drawn = output_of(&["analyze", board], "");
        assert_eq!(json_of(&["solve", "--json"], &drawn), json_of(&["solve", "--json", board], ""));
    }
    let diagram = drawn.split("\n\n").next().unwrap();
    assert_eq!(position(&[], &format!("{transcript}\n{diagram}")), expected);
    assert_eq!(position(&[], &format!("{START_ROWS}Black to move\n{transcript}")), expected);
    failure_of(
        &["analyze"],
        format!("{diagram}\nBlack to move\nf5d6"),
        "neither lead to it nor go on from it",
    );
    let stated = format!("{}White to move\n", rows(MOST_MOVES));
    assert_eq!(position(&[], &stated)["to_move"], "white");
    failure_of(&["analyze", &obf[..64]], "", "--to-move");
    failure_of(&["analyze", &obf[1..]], "", "63 cells");
    failure_of(&["analyze", "f5f5"], "", "f5 is taken");
}

#[test]
fn an_obf_file_gives_a_row_for_each_position() {
    let table =
        output_of(&["solve", "--policy", "perfect"], format!("% a set\n{ENDGAME}; G7:+32;\n\n{MUST_PASS}\n"));
    let rows: Vec<Vec<_>> =
        table.lines().skip(3).map(|row| row.split_whitespace().take(4).collect()).collect();
    assert_eq!(rows, [["2", "15", "black", "+32"], ["4", "2", "black", "-48"]]);
}

#[test]
fn solve_takes_comments_scores_and_games() {
    let scores = |arguments: &[&str], input: String| -> Vec<Value> {
        let lines = output_of(&[&["solve", "--policy", "perfect", "--json"], arguments].concat(), input);
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["score"].clone()).collect()
    };
    let first = &ENDGAME[..64];
    let second = &MUST_PASS[..64];
    assert_eq!(scores(&[], format!("{ENDGAME} % g7; best\n{MUST_PASS}\t% lost\n")), [32, -48]);
    assert_eq!(scores(&["--to-move", "x"], format!("{first} +32\n{second},-48.0\n")), [32, -48]);
    assert_eq!(scores(&["--to-move", "x"], format!("{second} -48")), [-48]);
    assert_eq!(
        scores(&[], format!("{WIPEOUT}\n{MUST_PASS} g5\n")),
        [-64, scores(&[], format!("{MUST_PASS} g5"))[0].as_i64().unwrap()]
    );
    failure_of(&["solve"], format!("{first} +32\n{second} -48\n"), "line 1: the side to move is missing");
    failure_of(&["solve"], format!("{WIPEOUT}\nf5d6a1\n"), "game 2");
    failure_of(&["solve"], format!("{ENDGAME}\n{}\n{MUST_PASS}\n", &ENDGAME[..30]), "line 2");
    failure_of(&["solve"], b"GIF89a\x01\0\x01\0", "a picture");
}

#[test]
fn a_review_is_a_table_of_turns() {
    let table = output_of(&["review", "--time-limit-ms", "50"], WIPEOUT);
    assert!(table.lines().any(|row| row.starts_with("   9  black   f4") && row.ends_with("+64")), "{table}");
}

#[test]
fn an_operation_with_no_table_has_a_command_that_prints_its_reply() {
    let server = Server::start();
    assert_eq!(json_of(&["legal-moves", "f5d6"], ""), server.get("/v1/legal-moves?moves=f5d6").json());
    let played = server.ask("/v1/play", json!({"board": ENDGAME, "move": "g7"})).json();
    assert_eq!(json_of(&["play", "--move", "g7"], ENDGAME), played);
    assert_eq!(json_of(&["play", "f5d6"], ""), server.get("/v1/play?moves=f5d6").json());
    failure_of(&["play", "f5", "--move", "a1"], "", "a1 flips nothing for white");
}

#[test]
fn one_file_and_several_give_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let whole = format!("f5a1\n\n{WIPEOUT}\n\nf5f6\n");
    std::fs::write(folder.path().join("a.txt"), whole.trim_end_matches("f5f6\n")).unwrap();
    std::fs::write(folder.path().join("b.txt"), "f5f6\n").unwrap();
    let path = folder.path().to_str().unwrap();
    for command in [&["replay"][..], &["replay", "--output", "pgn"], &["review", "--depth", "1"]] {
        let of_folder = failure_of(&[command, &[path]].concat(), "", "a1 flips nothing");
        assert_eq!(failure_of(command, whole.clone(), "a1 flips nothing"), of_folder, "{command:?}");
    }
    let third = ["review", "--depth", "1", "--game", "3"];
    assert_eq!(output_of(&third, whole), output_of(&[&third[..], &[path]].concat(), ""));
    failure_of(&["review", "--game", "4", path], "", "from 1 to 3");
}

#[test]
fn errors_name_the_file_and_the_line() {
    let mut file = tempfile::Builder::new().suffix(".in").tempfile().unwrap();
    write!(file, "1\n{START_ROWS}B\nL\nZ\nQ\n").unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(failure_of(&["script", path], "", &format!("{path}: line 12")), "");
    failure_of(&["solve", "missing.obf"], "", "cannot read missing.obf");
    failure_of(&["solve"], format!("{ENDGAME}\n{}\n", &ENDGAME[1..]), "standard input: line 2");
    failure_of(&["solve"], list_of(&[ENDGAME, MUST_PASS]).replacen("wwwwbwbb", "www", 1), "line 13");
}

#[test]
fn bad_games_and_lines_fail_the_run_but_keep_the_rest() {
    assert!(failure_of(&["replay"], format!("{WIPEOUT}\nf5d6a1c3\n"), "line 2").contains(WIPEOUT));
    assert!(
        failure_of(&["batch"], "{\n{\"op\": \"legal-moves\", \"board\": \"start\"}", "1 of the lines")
            .contains("playing")
    );
}

#[test]
fn a_records_text_cannot_command_the_terminal() {
    let output = output_of(&["replay"], "[Black \"\u{1b}[2Jname\"]\n\n1. f5 d6 *\n");
    assert!(output.contains("name") && !output.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&["script"], listing_script(100_000));
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn perft_prints_the_count_and_help_has_examples() {
    assert_eq!(output_of(&["perft", "7"], ""), "55092\n");
    for command in [
        "serve",
        "script",
        "solve",
        "analyze",
        "replay",
        "review",
        "batch",
        "perft",
        "move",
        "outcome",
        "generate",
        "positions",
        "puzzles",
        "explorer",
        "board",
        "gtp",
        "nboard",
    ] {
        assert!(
            output_of(&[command, "--help"], "")
                .split_once("Example")
                .unwrap()
                .1
                .contains(&format!("othello {command}"))
        );
    }
}

#[test]
fn a_move_and_an_outcome_are_printed() {
    assert!(
        output_of(&["move", ENDGAME, "--time-limit-ms", "60000"], "")
            .starts_with("black plays g7, for +32\n")
    );
    assert!(
        output_of(&["outcome", MUST_PASS], "")
            .starts_with("result  white wins with perfect play\nmove    pass\n")
    );
}

#[test]
fn generated_games_are_whole_and_follow_from_the_seed() {
    for level in [&[][..], &["--level", "4"], &["--level", "2", "--random-moves", "6"]] {
        let generate = |flags: &[&str]| output_of(&[&["generate", "30"], level, flags].concat(), "");
        let games = generate(&["--threads", "3"]);
        assert!(games == generate(&["--threads", "1"]) && games != generate(&["--seed", "1"]));
        assert_eq!(games.lines().collect::<std::collections::HashSet<_>>().len(), 30);
        let replayed = json_of(&["replay", "--json"], &games)["games"].take();
        assert!((0..30).all(|game| replayed[game]["final"]["status"] == "game_over"));
    }
}
