//! Compares a program's output with the right one.

use crate::{
    notation::contest::{
        endgame_list::verdict,
        script::{Command, Game, Script},
    },
    rules::{Color, Position},
};

pub enum Mark {
    Right {
        cases: usize,
        /// Whether it is right only with its line ends and trailing spaces forgiven.
        is_untidy: bool,
    },
    Wrong(Difference),
}

/// The first line that is wrong.
pub struct Difference {
    /// From 1.
    pub line_number: usize,
    /// `None` if the output should have ended.
    pub expected: Option<RightLine>,
    /// `None` if it has ended.
    pub found: Option<String>,
}

pub struct RightLine {
    pub text: String,
    /// From 1.
    pub case: usize,
    /// The one that prints this line, with its number in the case, from 1.
    pub command: Option<(usize, Command)>,
    /// Before that command.
    pub position: Position,
}

pub fn mark_script(script: &Script, answer: &str) -> Mark {
    mark(script.0.iter().zip(1..).flat_map(|(game, case)| lines_of(game, case)), answer)
}

fn lines_of(game: &Game, case: usize) -> impl Iterator<Item = RightLine> {
    let start = game.start();
    let gap = (case > 1).then(|| RightLine { text: String::new(), case, command: None, position: start });
    let positions_before = [start].into_iter().chain(game.steps().map(|step| step.position));
    let printed = game.steps().zip(positions_before).zip(1..).flat_map(move |((step, position), number)| {
        let line = |text: &str| RightLine {
            text: text.into(),
            case,
            command: Some((number, step.command)),
            position,
        };
        Vec::from_iter(step.to_string().lines().map(line))
    });
    gap.into_iter().chain(printed)
}

/// Each of the `cases` comes with its winner, or `None` for a draw.
pub fn mark_endgames(cases: impl Iterator<Item = (Position, Option<Color>)>, answer: &str) -> Mark {
    let line = |((position, winner), case)| RightLine {
        text: verdict(winner).trim_end().into(),
        case,
        command: None,
        position,
    };
    mark(cases.zip(1..).map(line), answer)
}

fn mark(right: impl Iterator<Item = RightLine>, answer: &str) -> Mark {
    let with_one_line_end = answer.replace("\r\n", "\n").replace('\r', "\n");
    let mut found = with_one_line_end.trim_end().lines().map(str::trim_end);
    let mut cases = 0;
    let mut line_number = 1;
    let mut rest_if_exact = Some(answer);
    for expected in right {
        let line = found.next();
        if line != Some(&expected.text) {
            return Mark::Wrong(Difference {
                line_number,
                expected: Some(expected),
                found: line.map(Into::into),
            });
        }
        rest_if_exact = rest_if_exact.and_then(|rest| rest.strip_prefix(&expected.text)?.strip_prefix('\n'));
        cases = expected.case;
        line_number += 1;
    }
    match found.zip(line_number..).find(|(line, _)| !line.is_empty()) {
        Some((line, line_number)) => {
            Mark::Wrong(Difference { line_number, expected: None, found: Some(line.into()) })
        }
        None => Mark::Right { cases, is_untidy: rest_if_exact != Some("") },
    }
}
