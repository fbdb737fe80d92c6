//! Long searches on the command line: Ctrl-C, and `--resume`.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command},
};

use serde_json::Value;

use crate::{
    command_line::{failure_of, json_of, output_of, spawn},
    fixtures::{ENDGAME, MUST_PASS},
    server::wait_until,
    solve::list_of,
};

/// Position 45 of the French Othello Federation's test suite. Its score is +6, and its proof takes seconds.
const LONG: &str = "---XXXX-X-XXXO--XXOXOO--XXXOXO--XXOXXO---OXXXOO-O-OOOO------OO-- X";

/// Position 57 of the same, which takes minutes.
const HARD: &str = "-------------------XXOOO--XXXOOO--XXOXOO-OOOXXXO--OXOO-O-OOOOO-- X";

fn solve_resuming(file: &Path) -> [&str; 7] {
    ["solve", "--policy", "perfect", "--threads", "1", "--resume", file.to_str().unwrap()]
}

fn size_of(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |about| about.len())
}

/// Waits until a proof has saved some more of its work.
fn await_growth(file: &Path, beyond: u64) {
    wait_until("a save", || size_of(file) > beyond);
}

/// Checks the exit status, and returns the rest of the output.
fn interrupt(child: Child) -> String {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(130), ""));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_proof_that_is_killed_five_times_ends_with_the_right_score() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.proof");
    let arguments = [&solve_resuming(&file)[..], &["--json"]].concat();
    for _ in 0..5 {
        let saved = size_of(&file);
        let mut child = spawn(&arguments, LONG);
        await_growth(&file, saved.max(100));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = json_of(&arguments, LONG);
    assert_eq!(resumed["score"], 6);

    let again = json_of(&arguments, LONG);
    assert_eq!((&again["played"], &again["nodes"]), (&resumed["played"], &Value::from(0)));
}

#[test]
fn ctrl_c_prints_what_is_known_and_a_file_of_positions_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("set.proof");
    let arguments = [&solve_resuming(&file)[..], &["--json"]].concat();
    let child = spawn(&arguments, format!("{ENDGAME}\n{HARD}\n"));
    await_growth(&file, 1000);
    let output = interrupt(child);
    let lines = Vec::from_iter(output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let [first, second] = &lines[..] else { panic!("{output}") };
    assert_eq!(first["score"], 32);
    assert_eq!((&second["finished"], &second["score"]), (&Value::from(false), &Value::Null));
    assert!(second["likely_move"].is_string() && second["bounds"]["lower"].is_i64(), "{second}");

    let resumed = json_of(&arguments, ENDGAME);
    assert_eq!((&resumed["score"], &resumed["nodes"]), (&Value::from(32), &Value::from(0)));
    assert!(size_of(&file) > 1000, "the work on the other position is still there");
}

#[test]
fn ctrl_c_marks_what_is_not_proven() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = |name: &str, command: &[&str], input: &str| {
        let file = folder.path().join(name);
        let child = spawn(&[command, &["--resume", file.to_str().unwrap()]].concat(), input);
        await_growth(&file, 1000);
        let output = interrupt(child);
        for row in ["\nmove    ~", "\nscore   ~", "\nproven  ", " first moves\n"] {
            assert!(output.contains(row), "{output}");
        }
        output
    };
    stopped("score", &["solve", "--policy", "perfect"], HARD);
    stopped("outcome", &["outcome"], HARD);
    let list = stopped("list", &["solve", "--policy", "perfect"], &list_of(&[ENDGAME, MUST_PASS, HARD]));
    assert!(list.starts_with("Black\nWhite\n\n"), "{list}");
}

#[test]
fn ctrl_c_prints_an_analysis_as_it_stands() {
    let positions = format!("{MUST_PASS}\n{HARD}\n{HARD}\n");
    let mut child = spawn(&["analyze", "--no-book", "--depth", "60"], positions);
    // Once the first is answered, Ctrl-C is being caught.
    let mut output = BufReader::new(child.stdout.take().unwrap());
    (&mut output).lines().find(|line| line.as_ref().unwrap().starts_with("search"));
    // The signal must find the second under way, which nothing but its processor time shows.
    let began = ticks_of(&child);
    wait_until("the second analysis", || ticks_of(&child) > began + 2);
    interrupt(child);
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    assert!(
        rest.contains("# line 2") && rest.contains(" ~") && rest.ends_with("stopped by Ctrl-C\n"),
        "{rest}"
    );
}

fn ticks_of(child: &Child) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    stat.split(' ').nth(13).unwrap().parse().unwrap()
}

#[test]
fn a_file_that_is_damaged_or_not_ours_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    fs::write(&file, "").unwrap();
    output_of(&solve_resuming(&file), ENDGAME);
    let whole = fs::read(&file).unwrap();
    let newer = [&whole[..8], &[2], &whole[9..]].concat();
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "saved: the saved proofs are damaged"),
        (&newer, "format version 2"),
        (ENDGAME.as_bytes(), "not a file of saved proofs"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(failure_of(&solve_resuming(&file), ENDGAME, cause), "");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    failure_of(&solve_resuming(folder.path()), ENDGAME, "not a file of saved proofs");
    failure_of(&solve_resuming(&folder.path().join("missing/saved")), ENDGAME, "missing/saved");
    failure_of(&["solve", "--resume", file.to_str().unwrap()], ENDGAME, "add --policy perfect");
}

#[test]
fn two_commands_cannot_keep_their_proofs_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shared");
    let first = spawn(&solve_resuming(&file), HARD);
    await_growth(&file, 1000);
    let second = spawn(&solve_resuming(&file), ENDGAME).wait_with_output().unwrap();
    interrupt(first);
    assert!(String::from_utf8_lossy(&second.stderr).contains("another command"), "{second:?}");
}
