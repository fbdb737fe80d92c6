//! Another program, spoken to in lines, with a deadline for each answer.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::{Child, ChildStdin, Command, Stdio},
    str::FromStr,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::contestant::Forfeit;
use crate::{notation::text::quote, protocols::lines::lines};

/// How long a program has to leave by itself, and perhaps save what it has learned.
const FAREWELL: Duration = Duration::from_millis(500);

/// How to start a program. No shell is involved.
#[derive(Clone, Debug)]
pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    /// Where it runs, and where a relative path to it starts.
    pub folder: Option<PathBuf>,
}

impl FromStr for Launch {
    type Err = String;

    fn from_str(command: &str) -> Result<Self, String> {
        let mut words = shlex::split(command).ok_or("a quote in the command is not closed")?.into_iter();
        let program = words.next().ok_or("the command is empty; write it as in \"gtp:othello gtp\"")?;
        Ok(Self { program: program.into(), arguments: words.collect(), folder: None })
    }
}

impl Launch {
    pub fn start(&self) -> io::Result<Program> {
        let folder = std::path::absolute(self.folder.as_deref().unwrap_or(".".as_ref()))?;
        let is_path = self.program.components().count() > 1;
        let program = if is_path { folder.join(&self.program) } else { self.program.clone() };
        let mut command = Command::new(&program);
        command.args(&self.arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().map_err(|error| {
            let advice = if is_path {
                ""
            } else {
                "; a program that is not on the PATH needs its folder, as in ./bot"
            };
            io::Error::other(format!("cannot start {}: {error}{advice}", program.display()))
        })?;
        let input = process.stdin.take().expect("it is piped");
        let output = process.stdout.take().expect("it is piped");
        let (sender, heard) = mpsc::sync_channel(64);
        let program = Program { process, input, heard };
        thread::Builder::new()
            .spawn(move || lines(output).map_while(Result::ok).try_for_each(|line| sender.send(line)))?;
        Ok(program)
    }
}

pub struct Program {
    process: Child,
    input: ChildStdin,
    heard: Receiver<String>,
}

impl Program {
    /// Sends `command`, and skips lines until `answer_in` finds something in one.
    pub fn ask<T>(
        &mut self,
        command: &str,
        deadline: Instant,
        answer_in: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Forfeit> {
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| Forfeit::Crash)?;
        loop {
            let patience = deadline.checked_duration_since(Instant::now()).ok_or(Forfeit::Time)?;
            match self.heard.recv_timeout(patience).map(|line| answer_in(&line)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(RecvTimeoutError::Timeout) => return Err(Forfeit::Time),
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Crash),
            }
        }
    }
}

pub fn nonsense(command: &str, answer: &str) -> Forfeit {
    Forfeit::Nonsense { command: quote(command), answer: quote(answer) }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.ask("quit", Instant::now() + FAREWELL, |_| None::<()>).ok();
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
