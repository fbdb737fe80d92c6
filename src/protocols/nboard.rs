//! Version 2 of the NBoard protocol. `docs/protocols.md` lists the commands.

use std::{
    io::{self, Read, Write},
    mem,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::{
    clock::Clock,
    lines::lines,
    thinker::{Thinker, Verdict},
};
use crate::{
    notation::{Record, text::quote},
    rules::{Color, Move},
    search::{Analysis, Source, StopSignal},
};

/// A hint is sent again no sooner than this.
const BETWEEN_HINTS: Duration = Duration::from_millis(50);

struct Command {
    line: String,
    arrived: Instant,
    /// Raised by the next `ping`.
    stop: StopSignal,
}

struct Session<W> {
    thinker: Thinker,
    output: W,
    /// How long the last `go` took, in case the GUI does not say.
    thought: Duration,
    /// After a game was refused, any answer would be about the wrong board.
    has_game: bool,
}

enum Failure {
    Refused(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn refusal(reason: impl ToString) -> Failure {
    Failure::Refused(reason.to_string())
}

pub fn run(thinker: Thinker, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    // Reading goes on during a search, so that a ping can end it.
    let (sender, commands) = mpsc::sync_channel(1024);
    thread::Builder::new().spawn(move || {
        let mut stop = StopSignal::default();
        lines(input).try_for_each(|line| {
            if line.as_ref().is_ok_and(|line| matches!(line.split_whitespace().next(), Some("ping" | "stop")))
            {
                mem::take(&mut stop).raise();
            }
            sender.send(line.map(|line| Command { line, arrived: Instant::now(), stop: stop.clone() })).ok()
        })
    })?;

    let mut session = Session { thinker, output, thought: Duration::ZERO, has_game: true };
    for command in commands {
        let command = command?;
        if command.line == "quit" {
            break;
        }
        match session.obey(&command) {
            Ok(()) => {}
            // The protocol has no errors, and a GUI shows the status.
            Err(Failure::Refused(reason)) => writeln!(session.output, "status Error: {reason}")?,
            Err(Failure::Output(error)) => return Err(error),
        }
        session.output.flush()?;
    }
    Ok(())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl<W: Write> Session<W> {
    fn obey(&mut self, command: &Command) -> Result<(), Failure> {
        let count = |text: &str| {
            let count = text.parse().ok().filter(|&count: &u32| count > 0);
            count.ok_or_else(|| refusal(format!("expected a whole number from 1, not {}", quote(text))))
        };
        // Edax also takes settings without the word "set".
        let line = match split_word(&command.line) {
            ("set", setting) => setting,
            _ => &command.line,
        };
        match split_word(line) {
            ("nboard", _) => writeln!(self.output, "set myname Othello-{}", env!("CARGO_PKG_VERSION"))?,
            ("ping", number) => writeln!(self.output, "pong {}", number.parse::<i64>().unwrap_or(0))?,
            ("depth", depth) => self.thinker.depth = Some(count(depth)?),
            ("game", ggf) => self.set_game(ggf)?,
            ("move" | "go" | "hint" | "analyze", _) if !self.has_game => {
                return Err(refusal("the last game was refused; set another"));
            }
            ("move", entry) => self.make_move(entry)?,
            ("go", _) => self.go(command)?,
            ("hint", top) => self.hint(count(top)? as usize, &command.stop)?,
            ("analyze", _) => self.analyze(&command.stop)?,
            ("learn", _) => writeln!(self.output, "learned")?,
            // Version 1 sends a move alone. Any other line is to be ignored.
            (entry, _) if action_of(entry).is_some() => self.make_move(entry)?,
            _ => {}
        }
        Ok(())
    }

    fn set_game(&mut self, ggf: &str) -> Result<(), Failure> {
        self.has_game = false;
        let record: Record = ggf.parse().map_err(refusal)?;
        for (color, own_tag, opener) in [(Color::Black, "TB", "B["), (Color::White, "TW", "W[")] {
            self.thinker.clocks[color] = record.tag(own_tag).or(record.tag("TI")).and_then(clock_of);
            // A record does not keep the times of its moves.
            for entry in ggf.split(']').filter_map(|property| property.trim_start().strip_prefix(opener)) {
                self.thinker.charge(color, time_of(entry));
            }
        }
        self.thinker.game = record.game;
        self.thought = Duration::ZERO;
        self.has_game = true;
        Ok(())
    }

    fn make_move(&mut self, entry: &str) -> Result<(), Failure> {
        let action = action_of(entry)
            .ok_or_else(|| refusal(format!("{} is not a move such as F5 or PA", quote(entry))))?;
        let mover = self.thinker.game.play(action).map_err(refusal)?.turn.player;
        let time = time_of(entry).max(mem::take(&mut self.thought));
        self.thinker.charge(mover, time);
        Ok(())
    }

    /// The move is not made until the GUI sends it back.
    fn go(&mut self, command: &Command) -> io::Result<()> {
        let nodes_before = self.thinker.nodes();
        let chosen = self.thinker.choose(self.thinker.game.position(), command.arrived, &command.stop);
        self.thought = command.arrived.elapsed();
        let seconds = self.thought.as_secs_f64();
        writeln!(self.output, "nodestats {} {seconds:.3}", self.thinker.nodes() - nodes_before)?;
        match chosen {
            Some(chosen) => {
                writeln!(self.output, "=== {}/{:.2}/{seconds:.3}", name_of(chosen.action), chosen.estimate())
            }
            None => writeln!(self.output, "=== PA"),
        }
    }

    fn hint(&mut self, top: usize, stop: &StopSignal) -> io::Result<()> {
        let began = Instant::now();
        let mut sent = None::<Instant>;
        writeln!(self.output, "status Analysing")?;
        let analysis = self.thinker.hint(top, stop, |so_far| {
            if sent.is_none_or(|sent| sent.elapsed() >= BETWEEN_HINTS) {
                // A failure will show again below.
                send_hints(&mut self.output, so_far).ok();
                sent = Some(Instant::now());
            }
        });
        send_hints(&mut self.output, &analysis)?;
        writeln!(self.output, "nodestats {} {:.3}\nstatus", analysis.nodes, began.elapsed().as_secs_f64())
    }

    /// Sends each position's score when it is first known, and again whenever it changes.
    fn analyze(&mut self, stop: &StopSignal) -> io::Result<()> {
        writeln!(self.output, "status Analysing")?;
        let mut sent = vec![None; self.thinker.game.turns().len() + 1];
        let mut send = |verdicts: Vec<Verdict>| {
            for (moves_made, (score, _)) in verdicts.into_iter().enumerate().rev() {
                if sent[moves_made].replace(score) != Some(score) {
                    writeln!(self.output, "analysis {moves_made} {score}.00")?;
                }
            }
            self.output.flush()
        };
        // A failure will show again below.
        let last = self.thinker.review(stop, |so_far| drop(send(so_far)));
        send(last)?;
        writeln!(self.output, "status")
    }
}

/// The GUI erases its hints when a line comes with another depth, so all get that of the shallowest.
fn send_hints(output: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let estimates = analysis.ranking.iter().filter(|scored| !scored.exact);
    let depth = estimates.map(|scored| scored.depth).min().map_or("100%".into(), |depth| depth.to_string());
    for (scored, line) in analysis.ranking.iter().zip(&analysis.lines) {
        let line: String = line.iter().map(|&action| name_of(action)).collect();
        let kind = if scored.source == Source::Book { "book" } else { "search" };
        writeln!(output, "{kind} {line} {:.2} 0 {depth}", scored.estimate())?;
    }
    output.flush()
}

fn name_of(action: Move) -> String {
    action.square().map_or("PA".into(), |square| square.name().to_uppercase())
}

/// An entry is `move/evaluation/time`, with the last two optional. Edax parts them with spaces.
pub fn action_of(entry: &str) -> Option<Move> {
    let name = entry.trim().split(['/', ' ']).next()?;
    name.parse().ok().or(name.eq_ignore_ascii_case("pa").then_some(Move::Pass))
}

fn time_of(entry: &str) -> Duration {
    entry.split(['/', ' ']).nth(2).and_then(duration_of).unwrap_or_default()
}

/// `main/increment/extension`. Going into the extension forfeits the win, so it is left alone.
fn clock_of(text: &str) -> Option<Clock> {
    let mut parts = text.split('/').map(duration_of);
    let main = parts.next()?.filter(|main| !main.is_zero())?;
    Some(Clock { main, increment: parts.next().flatten().unwrap_or_default(), ..Clock::default() })
}

/// As in `1:05:00`, `5:00` or `2.5`, perhaps with options after a comma.
fn duration_of(text: &str) -> Option<Duration> {
    let mut fields = text.split(',').next()?.split(':');
    let seconds =
        fields.try_fold(0.0, |total, field| Some(60.0 * total + field.trim().parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64(seconds).ok()
}
