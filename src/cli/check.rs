//! `--check` of `othello script` and `othello solve`: says whether somebody's output is the right one.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{error::Error, input, render::printable};
use crate::arena::{ContestProblem, Difference, Mark};

/// Enough for any right line: a list of moves has under 250.
const MOST_CHARACTERS_SHOWN: usize = 300;

/// Fails if the output in the file `answer` is wrong.
pub fn run(
    problem: ContestProblem,
    answer: &Path,
    mark: impl FnOnce(&str) -> Mark,
    output: &mut impl Write,
) -> Result<(), Error> {
    let (source, bytes) = input::read(Some(answer))?;
    if answer == Path::new("-") && bytes.is_empty() {
        let detail = "standard input has no answer: the program printed nothing, or the cases were read from there too";
        return Err(io::Error::other(detail).into());
    }
    let name = printable(&source.name);
    // Bytes that are not text are a wrong answer like any other. A byte-order mark, as PowerShell writes, is heeded.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    match mark(&text) {
        Mark::Right { cases, is_untidy } => {
            let unit = if cases == 1 { "case" } else { "cases" };
            let remark = if is_untidy { ", with its line ends or trailing spaces forgiven" } else { "" };
            Ok(writeln!(output, "{name}: right in {cases} {unit}{remark}")?)
        }
        Mark::Wrong(difference) => {
            write!(output, "{name}: {}", describe(problem, &difference))?;
            Err(Error::Reported)
        }
    }
}

fn describe(problem: ContestProblem, Difference { line_number, expected, found }: &Difference) -> String {
    let found = show(found.as_deref());
    let Some(right) = expected else {
        return format!(
            "line {line_number} is wrong, after the last case\nexpected  {}\nfound     {found}\n",
            show(None)
        );
    };
    let command = right.command.map(|(number, command)| format!(", command {number} ({command})"));
    format!(
        "line {line_number} is wrong, in case {}{}\nexpected  {}\nfound     {found}\nthe board there\n{}",
        right.case,
        command.unwrap_or_default(),
        show(Some(&right.text)),
        problem.spell(right.position)
    )
}

fn show(line: Option<&str>) -> String {
    match line {
        None => "the end of the output".into(),
        Some("") => "an empty line".into(),
        Some(text) => format!("{:?}", String::from_iter(text.chars().take(MOST_CHARACTERS_SHOWN))),
    }
}
