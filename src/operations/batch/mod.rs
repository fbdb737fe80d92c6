//! JSON Lines in and out: one worker for each search thread, and replies in the order of the requests.

mod outbox;

use std::{
    io::{self, BufReader, Read, Write},
    iter, mem,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Mutex, PoisonError},
    thread,
    time::Instant,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use self::outbox::{Outbox, Ticket};
use super::{
    Problem, Runner, TimeLimits,
    fields::{Fields, Value, missing},
    task::{Reply, Task},
    values::variant,
    write_json,
};
use crate::{
    formats::text::{EncodingError, is_blank},
    search::{Engine, Limits, StopSignal},
};

/// The reply to one line: `result` or `error`, never both.
#[derive(Serialize, ToSchema)]
pub struct BatchReply<'a> {
    /// The request's `id`; null if it had none or could not be read.
    #[schema(value_type = serde_json::Value, required)]
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    result: Option<Reply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Problem>,
}

/// Answers every line of `input`, and returns how many were answered with an error.
///
/// If `output` fails, this raises `stop`. If `stop` is raised, this fails, so that a batch that was cut
/// short never looks complete.
pub fn run(
    engine: &Engine,
    times: TimeLimits,
    stop: &StopSignal,
    input: impl Read + Send,
    output: &mut impl Write,
) -> io::Result<usize> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let lines = Mutex::new(lines_of(BufReader::new(decoded)).enumerate());
    let next_line = || lines.lock().unwrap_or_else(PoisonError::into_inner).next();
    let outbox = Outbox::default();
    thread::scope(|scope| {
        let start_worker = |_| {
            let ticket = outbox.ticket();
            thread::Builder::new()
                .spawn_scoped(scope, || work(Runner::new(engine, stop), times, next_line, ticket))
        };
        let workers: Vec<_> = (0..engine.options().threads.get()).map(start_worker).collect();
        outbox.deliver(output).inspect_err(|_| stop.raise())?;
        let finish = |worker: io::Result<thread::ScopedJoinHandle<'_, _>>| {
            worker?.join().unwrap_or_else(|_| Err(io::Error::other("a batch worker panicked")))
        };
        workers.into_iter().map(finish).sum()
    })
}

/// Lines end in LF, CRLF or CR, as in every text. They stay bytes, so that a bad one fails alone.
fn lines_of(mut input: BufReader<impl Read>) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut follows_cr = false;
    let mut read_line = move || {
        let mut line = Vec::new();
        for byte in input.by_ref().bytes() {
            let byte = byte?;
            match (mem::replace(&mut follows_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    };
    iter::from_fn(move || read_line().transpose())
}

fn work(
    mut runner: Runner,
    times: TimeLimits,
    next_line: impl Fn() -> Option<(usize, io::Result<Vec<u8>>)>,
    ticket: Ticket<'_>,
) -> io::Result<usize> {
    let until_stopped = Limits::default().stopped_by(&runner.stop);
    let mut errors = 0;
    while ticket.wait_for_room(|| runner.searcher.rest())
        && let Some((index, line)) = next_line()
    {
        // Every line takes its turn for a thread, before its clock starts.
        runner.searcher.begin(&until_stopped);
        runner.searcher.check().map_err(io::Error::other)?;
        runner.began = Instant::now();

        let (line, mut written) = (line?, Vec::new());
        if let Some(reply) = answer(&line, index + 1, times, &mut runner) {
            errors += usize::from(reply.error.is_some());
            write_json(&mut written, &reply)?;
        }
        until_stopped.check(runner.began).map_err(io::Error::other)?;
        ticket.post(index, written);
    }
    Ok(errors)
}

/// `None` for a blank line.
fn answer<'a>(
    line: &'a [u8],
    line_number: usize,
    times: TimeLimits,
    runner: &mut Runner,
) -> Option<BatchReply<'a>> {
    let text = str::from_utf8(line).map(|text| text.trim_matches(is_blank));
    if text == Ok("") {
        return None;
    }
    let mut id = None;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let text = text.map_err(|error| EncodingError::NotUtf8(error.valid_up_to() + 1))?;
        let mut fields = Fields::default().with_json(text)?;
        if let Some(Value::Json(json)) = fields.take("id") {
            id = Some(json.0);
        }
        const OPERATIONS: &str = "legal-moves, play, solve or analyze";
        let op = fields.take("op").ok_or_else(|| missing("op", OPERATIONS))?;
        let operation = variant(&op).ok_or_else(|| op.unexpected("op", OPERATIONS).in_field("op"))?;
        Task::read(operation, &fields, times)?.run(runner)
    }));
    Some(match outcome.unwrap_or_else(|_| Err(Problem::internal())) {
        Ok(reply) => BatchReply { id, result: Some(reply), error: None },
        Err(problem) => BatchReply { id, result: None, error: Some(problem.on_line(line_number)) },
    })
}
