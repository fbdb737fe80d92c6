//! JSON Lines in and out, with replies in the order of the requests.

use std::{
    io::{self, BufReader, Read, Write},
    iter, mem,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use serde_json::value::RawValue;
use web_time::Instant;

use super::{
    Api, Code, Context, Cost, Fields, JSON, Length, Problem, Request,
    values::{missing, unexpected},
};
use crate::{
    notation::{
        encoding::{unmarked, utf8},
        text::is_blank,
    },
    search::{Limits, Series, StopSignal},
    workers,
};

const OPS: [&str; 9] =
    ["legal-moves", "play", "solve", "analyze", "move", "outcome", "review", "explorer", "opening"];
/// An id is sent back, so a long one would be held several times over.
pub const MAX_ID_BYTES: usize = 64 * 1024;
/// Quick lines go to a worker this many at a time, since a change of thread costs more than one of them.
const SHARE: usize = 32;

/// Counts the memory of replies that have yet to be sent, and may refuse more.
pub trait Meter: Send {
    fn raise_to(&mut self, bytes: usize) -> Result<(), Problem>;
}

impl Meter for () {
    fn raise_to(&mut self, _: usize) -> Result<(), Problem> {
        Ok(())
    }
}

pub struct Batch<'a, M> {
    pub api: &'a Api,
    pub stop: &'a StopSignal,
    pub workers: usize,
    /// For all its lines together.
    pub max_ms: Option<u32>,
    pub new_meter: &'a (dyn Fn() -> M + Sync),
}

struct Line {
    number: usize,
    id: Option<Box<RawValue>>,
    request: Result<Request, Problem>,
}

impl<M: Meter> Batch<'_, M> {
    /// Answers every line of `input`, and returns how many were answered with an error. A batch that is stopped
    /// fails, so that it never looks complete.
    pub fn run(&self, input: impl Read, output: &mut dyn Write) -> io::Result<usize> {
        let deadline = self.max_ms.map(|ms| Instant::now() + Duration::from_millis(ms.into()));
        let mut lines = Lines {
            input: BufReader::with_capacity(64 * 1024, unmarked(input)),
            number: 0,
            follows_cr: false,
            end: None,
        };
        let mut errors = 0;
        while lines.end.is_none() {
            let mut ready = lines.until_pause().peekable();
            let shares = iter::from_fn(|| {
                let first = ready.next()?;
                let more = if first.is_quick(self.api) { SHARE - 1 } else { 0 };
                Some(Vec::from_iter(
                    iter::once(first)
                        .chain(iter::from_fn(|| ready.next_if(|line| line.is_quick(self.api))).take(more)),
                ))
            });
            workers::in_order(
                self.workers,
                shares,
                |share| self.answer(share, deadline),
                |(replies, failed, _meter)| {
                    errors += failed;
                    if self.stop.is_raised() {
                        return Err(io::Error::other("the batch was stopped"));
                    }
                    output
                        .write_all(&replies)
                        .and_then(|()| output.flush())
                        .inspect_err(|_| self.stop.raise())
                },
            )?;
        }
        lines.end.transpose().map(|_| errors)
    }

    /// The replies, how many are errors, and what counts their memory.
    fn answer(&self, share: Vec<Line>, deadline: Option<Instant>) -> (Vec<u8>, usize, M) {
        let (mut replies, mut errors, mut meter) = (Vec::new(), 0, (self.new_meter)());
        let series = self.api.engine().series();
        for Line { number, id, request } in share {
            replies.extend(
                ["{\"id\":", id.as_deref().map_or("null", RawValue::get), ","]
                    .iter()
                    .flat_map(|part| part.bytes()),
            );
            let before = replies.len();
            let answered =
                request.and_then(|request| self.write_result(request, &series, deadline, &mut replies));
            if let Err(problem) = answered.and_then(|()| meter.raise_to(replies.len())) {
                replies.truncate(before);
                replies.shrink_to_fit();
                replies.extend(b"\"error\":");
                serde_json::to_writer(&mut replies, &problem.on_line(number))
                    .expect("memory takes every write");
                errors += 1;
            }
            replies.extend(b"}\n");
        }
        (replies, errors, meter)
    }

    fn write_result(
        &self,
        request: Request,
        series: &Series,
        deadline: Option<Instant>,
        replies: &mut Vec<u8>,
    ) -> Result<(), Problem> {
        let refuse_if_late = || match self
            .max_ms
            .filter(|_| deadline.is_some_and(|end| Instant::now() >= end))
        {
            Some(ms) => Err(Code::NotSolvedInTime
                .because(format!("the batch has used its {ms} ms; send this line again in a smaller batch"))
                .past_limit("max_batch_ms")),
            None => Ok(()),
        };
        refuse_if_late()?;
        // Every line takes its turn for a thread, before its clock starts.
        series.await_turn(&Limits::default().stopped_by(self.stop)).map_err(|_| Problem::stopped())?;
        let context = Context { engine: series, deadline, stop: self.stop.clone(), ..self.api.context() };
        replies.extend(b"\"result\":");
        let written = catch_unwind(AssertUnwindSafe(|| request.write(&context, replies)));
        written.map_err(|_| Problem::internal())?.or_else(|problem| refuse_if_late().and(Err(problem)))?;
        replies.pop_if(|last| *last == b'\n');
        Ok(())
    }
}

impl Line {
    /// `None` for a blank one.
    fn read(bytes: &[u8], number: usize) -> Option<Self> {
        let (id, fields) = match utf8(bytes).map(|text| text.trim_matches(is_blank)) {
            Ok("") => return None,
            Ok(text) => Fields::of_line(text),
            Err(error) => (None, Err(error.into())),
        };
        Some(match id.as_ref().map_or(0, |id| id.get().len()) {
            bytes if bytes > MAX_ID_BYTES => {
                let detail = format!(
                    "the id takes {bytes} bytes; use one of at most {MAX_ID_BYTES}, such as a number"
                );
                Self {
                    number,
                    id: None,
                    request: Err(Code::TooLarge.because(detail).in_field("id").past_limit("max_id_bytes")),
                }
            }
            _ => Self { number, id, request: fields.and_then(request) },
        })
    }

    fn is_quick(&self, api: &Api) -> bool {
        let cost = self.request.as_ref().map_or(Cost::Instant, |request| request.cost(api));
        matches!(cost, Cost::Instant | Cost::Search(Length::Brief))
    }
}

fn request(mut fields: Fields) -> Result<Request, Problem> {
    let expected = || format!("one of {}", OPS.join(", "));
    let op = fields.remove("op").ok_or_else(|| missing("op", &expected()))?;
    let name = OPS
        .iter()
        .find(|name| op == **name)
        .ok_or_else(|| unexpected(&op, &expected()).about("op").in_field("op"))?;
    Some(Request::named(name, fields)?).filter(|request| request.media_type == JSON).ok_or_else(|| {
        Code::InvalidRequest
            .because(format!("output: a batch gives only json; send this to /v1/{name}"))
            .in_field("output")
    })
}

/// Lines end in LF, CRLF or CR, as in every text. They stay bytes, so that a bad one fails alone.
struct Lines<R> {
    input: BufReader<R>,
    number: usize,
    follows_cr: bool,
    end: Option<io::Result<()>>,
}

impl<R: Read> Lines<R> {
    /// Those that have arrived. A program at the other end of a pipe may wait for their replies.
    fn until_pause(&mut self) -> impl Iterator<Item = Line> {
        let mut has_paused = false;
        let lines = iter::from_fn(move || {
            let line = (!has_paused).then(|| self.read())?;
            has_paused = self.end.is_some() || matches!(self.input.buffer(), [] | [b'\n']);
            Some(Line::read(&line, self.number))
        });
        lines.flatten()
    }

    fn read(&mut self) -> Vec<u8> {
        let mut line = Vec::with_capacity(256);
        self.number += 1;
        for byte in self.input.by_ref().bytes() {
            let Ok(byte) = byte.map_err(|error| self.end = Some(Err(error))) else { return Vec::new() };
            match (mem::replace(&mut self.follows_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return line,
                _ => line.push(byte),
            }
        }
        self.end = Some(Ok(()));
        line
    }
}
