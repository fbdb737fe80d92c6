//! Work that would hold up the async threads: admitted against a limit, moved to a thread that may
//! block, and stopped when its client leaves. A permit travels with its work, so it outlives the client.

use std::{
    io::{self, Write},
    mem,
};

use axum::{
    body::{Body, Bytes},
    response::Response,
};
use futures_util::{StreamExt, stream};
use tokio::{
    sync::{SemaphorePermit, mpsc},
    task::spawn_blocking,
};

use super::{app::App, call::Call, respond};
use crate::{
    formats::watch::Watch,
    operations::{Code, Failure, Problem, Runner},
    search::StopSignal,
};

/// A body this small is read in microseconds, which is less than a change of thread costs.
const INLINE_BYTES: usize = 8 * 1024;
/// A streamed reply holds about three pieces of this size at a time.
const PIECE_BYTES: usize = 32 * 1024;

/// The right to occupy a blocking thread.
pub struct Admission {
    app: &'static App,
    permit: SemaphorePermit<'static>,
}

impl App {
    pub fn admit_search(&'static self) -> Result<Admission, Problem> {
        let permit = self.searches.try_acquire().map_err(|_| {
            let detail = format!(
                "{} searches are already waiting for a thread; try again shortly",
                self.caps.max_queue
            );
            Code::Overloaded.because(detail).past_limit("max_queue")
        })?;
        Ok(Admission { app: self, permit })
    }

    pub fn admit_job(&'static self) -> Result<Admission, Problem> {
        let permit = self.jobs.try_acquire().map_err(|_| {
            let detail =
                format!("{} long requests are already in progress; try again shortly", self.caps.max_jobs);
            Code::Overloaded.because(detail).past_limit("max_jobs")
        })?;
        Ok(Admission { app: self, permit })
    }
}

impl Call {
    /// Reads the request with `read`, on another thread if the body is large, and lets the body go.
    pub async fn parse<T: Send + 'static>(
        self,
        read: impl FnOnce(&Self) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if self.body.len() <= INLINE_BYTES {
            return read(&self);
        }
        Box::pin(self.app.admit_job()?.run(move |_| read(&self))).await
    }
}

/// Ends the reading behind a streamed reply when the client leaves. What was half read then goes nowhere.
pub fn watch_client(stop: &StopSignal) -> Watch {
    let stop = stop.clone();
    Watch::new(move || stop.is_raised())
}

struct StopOnDrop(StopSignal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Admission {
    /// Runs `work`. Its clock starts now.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut Runner) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let Self { app, permit } = self;
        let stop = StopOnDrop(StopSignal::default());
        let mut runner = Runner::new(&app.engine, &stop.0);
        let mut job = spawn_blocking(move || {
            let _permit = permit;
            work(&mut runner)
        });
        let outcome = tokio::select! {
            outcome = &mut job => outcome,
            () = app.halting.cancelled() => {
                stop.0.raise();
                job.await
            }
        };
        outcome.unwrap_or_else(|_| Err(Problem::internal()))
    }

    /// Sends what `write` writes, as fast as the client reads it. A short reply goes in one piece.
    pub async fn stream(
        self,
        content_type: &'static str,
        write: impl FnOnce(&mut Pipe, &StopSignal) -> Result<(), Failure> + Send + 'static,
    ) -> Result<Response, Problem> {
        let Self { app, permit } = self;
        let stop = StopOnDrop(StopSignal::default());
        let (signal, (sender, mut receiver)) = (stop.0.clone(), mpsc::channel(1));
        spawn_blocking(move || {
            let mut pipe = Pipe { buffer: Vec::new(), sender };
            let last = match write(&mut pipe, &signal) {
                Ok(()) => Piece::Last(pipe.buffer.into()),
                Err(Failure::Refused(problem)) => Piece::Refusal(problem),
                Err(Failure::Output(_)) => return,
            };
            pipe.sender.blocking_send(last).ok();
            drop(permit);
        });

        let first = match app.halting.run_until_cancelled(receiver.recv()).await {
            Some(Some(Piece::Last(whole))) => return Ok(respond::with_type(content_type, whole)),
            Some(Some(Piece::Refusal(problem))) => return Err(problem),
            Some(None) => return Err(Problem::internal()),
            None => return Err(Problem::shutting_down()),
            Some(first) => first,
        };
        // The state keeps `stop` until the reply ends or the client leaves.
        let pieces = stream::unfold(Some((first, receiver, stop)), |state| async {
            let (first, mut receiver, stop) = state?;
            Some(match if first.is_some() { first } else { receiver.recv().await } {
                Some(Piece::More(bytes)) => (Ok(bytes), Some((None, receiver, stop))),
                Some(Piece::Last(bytes)) => (Ok(bytes), None),
                // Breaking the connection is the only way left to say that the reply is incomplete.
                Some(Piece::Refusal(_)) | None => (Err(io::Error::other("the reply was cut short")), None),
            })
        });
        Ok(respond::with_type(content_type, Body::from_stream(pieces.fuse())))
    }
}

enum Piece {
    More(Bytes),
    Last(Bytes),
    Refusal(Problem),
}

/// Writing blocks while the client is behind, and fails once it has left.
pub struct Pipe {
    buffer: Vec<u8>,
    sender: mpsc::Sender<Piece>,
}

impl Write for Pipe {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= PIECE_BYTES {
            self.flush()?;
            self.buffer.reserve(PIECE_BYTES + PIECE_BYTES / 8);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        let piece = Piece::More(mem::take(&mut self.buffer).into());
        self.sender.blocking_send(piece).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}
