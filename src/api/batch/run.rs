//! Shares the lines of a batch out among threads.

use std::{
    io::{self, Read, Write},
    iter::{self, Peekable},
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use web_time::Instant;

use super::{
    line::Line,
    lines::Lines,
    replies::{Meter, Replies, Slot},
};
use crate::{
    api::{
        context::Context,
        cost::Length,
        problem::{Code, Problem},
        request::Request,
        service::Api,
    },
    notation::encoding::unmarked,
    search::{Limits, Series, StopSignal},
    workers,
};

/// Brief lines go to a worker this many at a time, since a change of thread costs more than one of them.
const SHARE: usize = 32;

pub struct Batch<'a, M> {
    pub api: &'a Api,
    pub stop: &'a StopSignal,
    pub workers: usize,
    /// For all its lines together.
    pub max_ms: Option<u32>,
    pub new_meter: &'a (dyn Fn() -> M + Sync),
}

impl<M: Meter> Batch<'_, M> {
    /// Answers every line of `input`, and returns how many were answered with an error. A batch that is stopped
    /// fails, so that it never looks complete.
    pub fn run(&self, input: impl Read, output: &mut dyn Write) -> io::Result<usize> {
        let deadline = self.max_ms.map(|ms| Instant::now() + Duration::from_millis(ms.into()));
        let mut lines = Lines::new(unmarked(input));
        let mut errors = 0;
        while lines.end.is_none() {
            let mut ready =
                lines.until_pause().filter_map(|(number, bytes)| Line::read(number, &bytes)).peekable();
            let shares = iter::from_fn(|| self.next_share(&mut ready));
            let answer = |share| self.answer(share, deadline);
            workers::in_order(self.workers, shares, answer, |replies| {
                errors += replies.errors;
                self.send(&replies.text, output)
            })?;
        }
        lines.end.transpose()?;
        Ok(errors)
    }

    fn next_share(&self, lines: &mut Peekable<impl Iterator<Item = Line>>) -> Option<Vec<Line>> {
        let is_brief = |line: &Line| line.length(self.api) == Length::Brief;
        let mut share = vec![lines.next()?];
        if is_brief(&share[0]) {
            share.extend(iter::from_fn(|| lines.next_if(is_brief)).take(SHARE - 1));
        }
        Some(share)
    }

    fn send(&self, replies: &[u8], output: &mut dyn Write) -> io::Result<()> {
        if self.stop.is_raised() {
            return Err(io::Error::other("the batch was stopped"));
        }
        let sent = output.write_all(replies).and_then(|()| output.flush());
        if sent.is_err() {
            self.stop.raise();
        }
        sent
    }

    fn answer(&self, share: Vec<Line>, deadline: Option<Instant>) -> Replies<M> {
        let series = self.api.engine().series();
        let mut replies = Replies::new((self.new_meter)());
        for Line { number, id, request } in share {
            replies.add(number, id.as_deref(), |slot| self.write_result(request?, &series, deadline, slot));
        }
        replies
    }

    fn write_result(
        &self,
        request: Request,
        series: &Series,
        deadline: Option<Instant>,
        slot: &mut Slot<'_, M>,
    ) -> Result<(), Problem> {
        self.refuse_if_late(deadline)?;
        slot.count_input(request.size_in_memory())?;
        // Every line takes its turn for a thread, before its clock starts.
        series.await_turn(&Limits::default().stopped_by(self.stop)).map_err(|_| Problem::stopped())?;
        let context = Context { engine: series, deadline, stop: self.stop, ..self.api.context() };
        match catch_unwind(AssertUnwindSafe(|| request.write(context, None, slot))) {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(problem)) => self.refuse_if_late(deadline).and(Err(problem)),
            Err(_) => Err(Problem::internal()),
        }
    }

    fn refuse_if_late(&self, deadline: Option<Instant>) -> Result<(), Problem> {
        match self.max_ms.zip(deadline) {
            Some((ms, deadline)) if Instant::now() >= deadline => {
                let detail =
                    format!("the batch has used its {ms} ms; send this line again in a smaller batch");
                Err(Code::NotSolvedInTime.because(detail).past_limit("max_batch_ms"))
            }
            _ => Ok(()),
        }
    }
}
