//! Another program, spoken to in lines, with a deadline for each answer. Its children end with it.

use std::{
    io::{self, ErrorKind, Read, Write},
    path::PathBuf,
    process::{ChildStdin, Command, ExitStatus, Stdio},
    str::FromStr,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::{deadline::Deadline, forfeit::Offence};
use crate::protocols::lines::lines;

/// How long a program has to leave by itself, and perhaps save what it has learned.
const FAREWELL: Duration = Duration::from_millis(500);
/// ENOEXEC, which has no `ErrorKind`.
const NOT_A_PROGRAM: i32 = 8;
const BETWEEN_LOOKS: Duration = Duration::from_micros(200);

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
        let program = words.next().ok_or("the command is empty; write it as in \"line:python3 bot.py\"")?;
        Ok(Self { program: program.into(), arguments: words.collect(), folder: None })
    }
}

impl Launch {
    pub fn start(&self) -> Result<Program, Offence> {
        self.spawn().map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::NotFound if !self.is_path() => {
                    "; a program that is not on the PATH needs its folder, as in ./bot"
                }
                ErrorKind::NotFound if self.folder.clone().unwrap_or_default().join(&self.program).is_file() => {
                    "; the file is there, so the program on its #! line is not, or that line ends as on Windows"
                }
                _ if cfg!(unix) && error.raw_os_error() == Some(NOT_A_PROGRAM) => {
                    "; a script must start with #! and what runs it, with no byte-order mark before that"
                }
                ErrorKind::PermissionDenied => {
                    "; make it executable, or name what runs it, as in python3 bot.py"
                }
                _ => "",
            };
            let folder = self.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
            Offence::Start(format!(
                "{}{}: {error}{advice}",
                self.program.display(),
                folder.unwrap_or_default()
            ))
        })
    }

    fn is_path(&self) -> bool {
        self.program.components().count() > 1
    }

    fn spawn(&self) -> io::Result<Program> {
        let folder = std::path::absolute(self.folder.as_deref().unwrap_or(".".as_ref()))?;
        let mut command =
            Command::new(if self.is_path() { folder.join(&self.program) } else { self.program.clone() });
        command.args(&self.arguments).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut family = Family { leader: command.spawn()?, has_ended: false };
        let input = family.leader.stdin().take();
        let heard = every_line(family.leader.stdout().take().expect("it is piped"))?;
        let last_error = last_line(family.leader.stderr().take().expect("it is piped"))?;
        Ok(Program { input, heard, last_heard: None, last_error, family })
    }
}

fn said_in(stream: impl Read) -> impl Iterator<Item = String> {
    lines(stream).map_while(Result::ok).filter(|line| !line.is_empty())
}

fn every_line(stream: impl Read + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || said_in(stream).try_for_each(|line| sender.send(line)))?;
    Ok(receiver)
}

/// It comes when the stream ends.
fn last_line(stream: impl Read + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || said_in(stream).last().map(|line| sender.send(line)))?;
    Ok(receiver)
}

pub struct Program {
    /// Closed first, which tells the program to leave.
    input: Option<ChildStdin>,
    heard: Receiver<String>,
    last_heard: Option<String>,
    last_error: Receiver<String>,
    family: Family,
}

impl Program {
    /// A program that has stopped reading is found out by the next question.
    pub fn tell(&mut self, command: &str) {
        self.input.take_if(|input| input.write_all(format!("{command}\n").as_bytes()).is_err());
    }

    /// Sends `command`, and skips lines until `answer_in` finds something in one.
    pub fn ask<T>(
        &mut self,
        command: &str,
        deadline: Deadline<'_>,
        answer_in: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Offence> {
        self.tell(command);
        loop {
            // A child could keep the output open after the program itself has gone.
            let line = deadline.receive(&self.heard, || self.family.end_if_leaderless());
            let line = line.map_err(|error| match error {
                RecvTimeoutError::Timeout => Offence::Time,
                RecvTimeoutError::Disconnected => {
                    self.family.await_leader().map_or(Offence::Closed, Offence::Exit)
                }
            })?;
            if let Some(answer) = answer_in(self.last_heard.insert(line)) {
                return Ok(answer);
            }
        }
    }

    pub fn has_spoken(&self) -> bool {
        self.last_heard.is_some()
    }

    /// Ends it at once. Gives its last line on standard error or, if there is none, on standard output.
    pub fn dismiss(&mut self) -> Option<String> {
        self.family.end();
        self.last_error.recv_timeout(FAREWELL).ok().or(self.last_heard.take())
    }
}

/// A process and all that it has started.
struct Family {
    leader: Box<dyn ChildWrapper>,
    /// After that, the number of its group may be another's.
    has_ended: bool,
}

impl Family {
    fn leaders_exit(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok().flatten()
    }

    fn end_if_leaderless(&mut self) {
        if self.leaders_exit().is_some() {
            self.end();
        }
    }

    /// Gives the leader a moment to leave, and then ends whatever is left.
    fn await_leader(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while self.leaders_exit().is_none() && began.elapsed() < FAREWELL {
            thread::sleep(BETWEEN_LOOKS);
        }
        let exit = self.leaders_exit();
        self.end();
        exit
    }

    fn end(&mut self) {
        if !self.has_ended {
            self.has_ended = true;
            // These fail if nobody is left. The leader is ended by itself too, since it may have left its group.
            self.leader.start_kill().ok();
            self.leader.inner_mut().start_kill().ok();
            self.leader.wait().ok();
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.await_leader();
    }
}
