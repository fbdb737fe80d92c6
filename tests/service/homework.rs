//! Cases for the two contest problems, and marking a program's output.

use std::fs;

use othello::{Color, Position, Status};

use crate::{
    command_line::{failure_of, output_of},
    fixtures::{START_ROWS, as_people_save},
};

/// The positions in an input of either problem.
fn positions_in(input: &str) -> Vec<Position> {
    let lines = Vec::from_iter(input.lines());
    let cases = lines.windows(9).filter(|case| case[..8].iter().all(|row| row.len() == 8));
    let parse =
        |case: &[&str]| format!("{} {}", case[..8].concat().replace('e', "-"), case[8]).parse().unwrap();
    cases.map(parse).collect()
}

/// Whether a program that steps through the 64 cells with no regard for the edges would list other moves.
fn catches_wrapping(position: Position) -> bool {
    let has = |color: Color, index: i32| {
        (0..64).contains(&index) && position.board.discs(color).bits() >> index & 1 == 1
    };
    let flips = |from: i32, step: i32| {
        let run = (1..).take_while(|count| has(!position.to_move, from + count * step)).count() as i32;
        run > 0 && has(position.to_move, from + (run + 1) * step)
    };
    position.board.empties().iter().any(|square| {
        let seems_legal =
            [-9, -8, -7, -1, 1, 7, 8, 9].into_iter().any(|step| flips(square.index() as i32, step));
        seems_legal != position.legal_moves().contains(square)
    })
}

#[test]
fn cases_are_seeded_and_have_what_catches_wrong_programs() {
    for (problem, command) in [("script", "script"), ("endgames", "solve")] {
        let generate = |count, seed| output_of(&["generate", count, "--output", problem, "--seed", seed], "");
        let input = generate("16", "1");
        assert!(input == generate("16", "1") && input != generate("16", "2"));
        let positions = positions_in(&input);
        assert_eq!(positions.len(), 16);
        assert_eq!(positions_in(&generate("5", "1")), positions[..5]);

        let has = |is_wanted: fn(Position) -> bool| positions.iter().copied().any(is_wanted);
        assert!(has(|position| position.status() == Status::MustPass));
        assert!(
            has(|position| position.status() == Status::GameOver && !position.board.empties().is_empty())
        );
        assert!(has(|position| position.board.empties().is_empty() && position.leader().is_none()));
        assert!(has(catches_wrapping));

        output_of(&[command], generate("0", "1"));
        let answer = output_of(&[command], generate("500", "1"));
        let lines = if problem == "script" {
            ["No legal move.", "Black -  4 White -  1", ""]
        } else {
            ["Black", "White", "Draw"]
        };
        assert!(lines.iter().all(|wanted| answer.lines().any(|line| line == *wanted)));
    }
    failure_of(&["generate", "3", "--output", "script", "--level", "3"], "", "are for games");
}

struct Marker {
    folder: tempfile::TempDir,
    command: &'static [&'static str],
}

impl Marker {
    fn new(command: &'static [&'static str], input: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input"), input).unwrap();
        Self { folder, command }
    }

    /// The exit status, and what it printed.
    fn mark(&self, answer: impl AsRef<[u8]>) -> (i32, String) {
        fs::write(self.folder.path().join("ann"), answer).unwrap();
        let mut command = crate::server::othello();
        let output = command
            .current_dir(&self.folder)
            .args(self.command)
            .args(["input", "--check", "ann"])
            .output()
            .unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn assert_wrong(&self, answer: impl AsRef<[u8]>, start: &str) {
        let (status, said) = self.mark(answer);
        assert!(status == 1 && said.starts_with(start), "{said}");
    }
}

#[test]
fn the_first_difference_in_a_script_has_its_case_its_command_and_the_board() {
    let input = format!("2\n{START_ROWS}B\nL\nQ\n{START_ROWS}B\nM34\nL\nQ\n");
    let right = output_of(&["script"], &*input);
    let marker = Marker::new(&["script"], &input);
    assert_eq!(marker.mark(&right), (0, "ann: right in 2 cases\n".into()));

    let board = "--------\n--------\n---B----\n---BB---\n---BW---\n--------\n--------\n--------\nW\n";
    let said = "ann: line 12 is wrong, in case 2, command 2 (L)\nexpected  \"(3,3) (3,5) (5,3)\"\nfound     \"(3,3) (5,3)\"\n";
    assert_eq!(marker.mark(right.replace("(3,5) ", "")), (1, format!("{said}the board there\n{board}")));
    marker.assert_wrong(right.replace("-  4", "- 4"), "ann: line 11 is wrong, in case 2, command 1 (M34)");
    marker.assert_wrong(
        right.replace("\n\n", "\n"),
        "ann: line 10 is wrong, in case 2\nexpected  an empty line",
    );
    marker.assert_wrong(format!(" {right}"), "ann: line 1 is wrong");
    marker.assert_wrong(format!("{right}\ndone"), "ann: line 22 is wrong, after the last case");
    assert!(marker.mark("").1.contains("found     the end of the output"));
    assert!(marker.mark(b"\x1b[2J\xff").1.contains("found     \"\\u{1b}[2J\u{fffd}\""));
}

#[test]
fn line_ends_and_trailing_spaces_are_forgiven_aloud() {
    let input = output_of(&["generate", "8", "--output", "script"], "");
    let right = output_of(&["script"], &*input);
    let marker = Marker::new(&["script"], &input);
    for answer in [
        right.replace('\n', "\r\n"),
        right.replace('\n', " \t\n"),
        right.trim_end().into(),
        format!("{right}\n"),
    ] {
        assert_eq!(
            marker.mark(answer),
            (0, "ann: right in 8 cases, with its line ends or trailing spaces forgiven\n".into())
        );
    }
    // The last but one has blank lines put in, which the problem does not allow.
    let statuses = Vec::from_iter(as_people_save(&right).iter().map(|answer| marker.mark(answer).0));
    assert_eq!(statuses, [0, 0, 0, 0, 0, 1, 0]);
}

#[test]
fn endgames_are_marked_by_the_policy_that_is_asked_for() {
    let input = output_of(&["generate", "100", "--output", "endgames"], "");
    let [perfect, greedy] =
        ["perfect", "greedy"].map(|policy| output_of(&["solve", "--policy", policy], &*input));
    let marker = Marker::new(&["solve", "--policy", "perfect"], &input);
    assert_eq!(marker.mark(&perfect), (0, "ann: right in 100 cases\n".into()));

    let index = perfect.lines().zip(greedy.lines()).position(|(one, other)| one != other).unwrap();
    marker.assert_wrong(&greedy, &format!("ann: line {0} is wrong, in case {0}\n", index + 1));
    assert_eq!(positions_in(&marker.mark(&greedy).1.replace("expected", "")), [positions_in(&input)[index]]);
    assert!(Marker::new(&["solve"], &input).mark(&perfect).1.ends_with("add --policy perfect\n"));
    crate::command_line::failure_of(&["solve", "--check", "-"], &*input, "standard input has no answer");
    Marker::new(&["solve"], "f5d6").assert_wrong("Black", "othello: --check is for one list of endgames");
}

/// Runs the page's blocks of shell in one folder. A block of text after one is what it must print.
#[cfg(unix)]
#[test]
#[ignore = "it needs python3"]
fn the_teachers_page_works_as_written() {
    let page = include_str!("../../docs/teaching.md");
    let blocks =
        Vec::from_iter(page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()));
    let folder = tempfile::tempdir().unwrap();
    let programs = std::path::Path::new(crate::matches::OURS).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut compared = 0;
    for (index, (_, script)) in blocks.iter().enumerate().filter(|(_, (language, _))| *language == "sh") {
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", script]).current_dir(&folder).env("PATH", &path).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let Some(("text", shown)) = blocks.get(index + 1) else {
            assert!(output.status.success(), "{script}\n{output:?}");
            continue;
        };
        assert!(
            crate::readme::fits(&printed, shown),
            "{script}\n{printed}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        compared += 1;
    }
    assert!(compared >= 3);
}
