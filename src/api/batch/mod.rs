//! JSON Lines in and out, with replies in the order of the requests.
//!
//! A worker is started when there is a line for it, up to one for each search thread, and leaves rather than
//! wait for the client. So a batch holds as many places in the queue as it has lines in progress.

mod crew;
mod line;
mod outbox;

use std::{
    io::{self, BufReader, Read, Write},
    iter::Peekable,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
    time::{Duration, Instant},
};

pub use self::line::{BatchReply, MAX_ID_BYTES};
use self::{
    crew::Crew,
    outbox::{Outbox, Ticket},
};
use super::{Code, Context, Problem, TimeLimits, fields::Fields, write_json};
use crate::{
    explorer::Archive,
    notation::encoding::unmarked,
    search::{Engine, Limits, StopSignal},
};

/// A line and its index.
type Line = (usize, io::Result<Vec<u8>>);

struct Batch<'a, Lines: Iterator, Place> {
    engine: &'a Engine,
    archive: &'static Archive,
    times: TimeLimits,
    deadline: Option<Instant>,
    stop: &'a StopSignal,
    lines: Mutex<Peekable<Lines>>,
    crew: Crew<Place>,
    outbox: Outbox,
    errors: AtomicUsize,
}

/// A batch has no options of its own.
pub fn refuse_query(query: &str) -> Result<(), Problem> {
    Fields::new(query, "")?.refuse_the_rest()
}

/// Answers every line of `input`, and returns how many were answered with an error.
///
/// Every worker but one needs something from `take_place`, and keeps it while it works.
///
/// If `output` fails, this raises the context's signal. If that is raised, this fails, so that a batch that was cut
/// short never looks complete.
pub fn run<Place: Send>(
    context: &Context<'_>,
    take_place: impl Fn() -> Option<Place> + Send,
    input: impl Read + Send,
    output: &mut impl Write,
) -> io::Result<usize> {
    let &Context { engine, archive, times, ref stop, .. } = context;
    let batch = &Batch {
        engine,
        archive,
        times,
        deadline: times.max_batch_ms.map(|ms| Instant::now() + Duration::from_millis(ms.into())),
        stop,
        lines: Mutex::new(line::lines_of(BufReader::new(unmarked(input))).fuse().enumerate().peekable()),
        crew: Crew::new(engine.options().threads.get()),
        outbox: Outbox::default(),
        errors: AtomicUsize::new(0),
    };
    thread::scope(|scope| {
        batch.spawn(scope, move |ticket| batch.recruit(scope, take_place, ticket))?;
        batch.outbox.deliver(output).inspect_err(|_| stop.raise())
    })?;
    Ok(batch.errors.load(Relaxed))
}

impl<Lines: Iterator<Item = Line> + Send, Place: Send> Batch<'_, Lines, Place> {
    /// Starts a thread that delivery waits for, and whose failure is the batch's.
    fn spawn<'s>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        task: impl FnOnce(&Ticket<'_>) -> io::Result<()> + Send + 's,
    ) -> io::Result<()> {
        let ticket = self.outbox.ticket();
        let run = move || task(&ticket).unwrap_or_else(|error| ticket.fail(error));
        thread::Builder::new().spawn_scoped(scope, run).map(drop)
    }

    fn recruit<'s>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        take_place: impl Fn() -> Option<Place>,
        ticket: &Ticket<'_>,
    ) -> io::Result<()> {
        while ticket.wait_for_room() {
            let mut lines = self.lines();
            if lines.peek().is_none() {
                break;
            }
            let recruit = self.crew.enlist(&take_place).and_then(|member| Some((member, lines.next()?)));
            drop(lines);
            match recruit {
                Some((member, first)) => self.spawn(scope, move |ticket| {
                    let _member = member;
                    self.work(first, ticket)
                })?,
                None => self.crew.wait_for_place(),
            }
            self.crew.wait_for_vacancy();
        }
        Ok(())
    }

    fn work(&self, first: Line, ticket: &Ticket<'_>) -> io::Result<()> {
        let until_stopped = Limits::default().stopped_by(self.stop);
        let (mut engine, mut next) = (self.engine.series(), Some(first));
        while let Some((index, line)) = next {
            if self.is_late() {
                // The lines that are left need no thread, and a new series has none.
                engine = self.engine.series();
            } else {
                // Every line takes its turn for a thread, before its clock starts.
                engine.await_turn(&until_stopped).map_err(io::Error::other)?;
            }
            let (times, deadline, stop) = (self.times, self.deadline, self.stop.clone());
            let context = Context {
                engine: &engine,
                archive: self.archive,
                times,
                began: Instant::now(),
                deadline,
                stop,
            };

            let written =
                line::answer(&line?, index + 1, &context, || self.refuse_if_late()).or_else(|failure| {
                    self.errors.fetch_add(1, Relaxed);
                    let mut written = Vec::new();
                    write_json(&mut written, &failure).map(|()| written)
                })?;
            if self.stop.is_raised() {
                return Err(io::Error::other("the batch was stopped"));
            }
            let has_room = ticket.post(index, written);
            next = if has_room { self.lines().next() } else { None };
        }
        Ok(())
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn refuse_if_late(&self) -> Result<(), Problem> {
        let Some(ms) = self.times.max_batch_ms.filter(|_| self.is_late()) else { return Ok(()) };
        let detail = format!("the batch has used its {ms} ms; send this line again in a smaller batch");
        Err(Code::NotSolvedInTime.because(detail).past_limit("max_batch_ms"))
    }

    fn lines(&self) -> MutexGuard<'_, Peekable<Lines>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
