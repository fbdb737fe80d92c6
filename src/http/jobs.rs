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
    sync::{Semaphore, SemaphorePermit, mpsc},
    task::spawn_blocking,
};

use super::{app::App, respond};
use crate::{
    api::{Code, Context, Problem},
    search::StopSignal,
};

/// A streamed reply holds about three pieces of this size at a time.
const PIECE_BYTES: usize = 32 * 1024;
const MOST_BULKY_JOBS: usize = 2;

/// Boxed, so that what runs it is compiled once and not for each operation.
type Work<T> = Box<dyn FnOnce(&Context<'_>) -> Result<T, Problem> + Send>;
type Writing = Box<dyn FnOnce(&mut Pipe, &Context<'_>) -> Result<(), Failure> + Send>;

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

/// How work that writes its own reply can end badly.
pub enum Failure {
    /// The request was refused, and nothing has been written.
    Refused(Problem),
    /// The reply could not be written to the end.
    Output,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(_: io::Error) -> Self {
        Self::Output
    }
}

struct StopOnDrop(StopSignal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Admission {
    pub async fn run<T: Send + 'static>(
        self,
        context: Context<'static>,
        work: Work<T>,
    ) -> Result<T, Problem> {
        let Self { app, permit } = self;
        let stop = StopOnDrop(context.stop.clone());
        let mut job = spawn_blocking(move || {
            let _permit = permit;
            work(&context)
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

    /// Like [`run`](Self::run), but only a few at a time, which bounds their memory.
    pub async fn run_bulky<T: Send + 'static>(
        self,
        context: Context<'static>,
        work: Work<T>,
    ) -> Result<T, Problem> {
        static ROOM: Semaphore = Semaphore::const_new(MOST_BULKY_JOBS);
        let room =
            self.app.halting.run_until_cancelled(ROOM.acquire()).await.ok_or_else(Problem::shutting_down)?;
        let work = move |context: &Context<'_>| {
            let _room = room;
            work(context)
        };
        self.run(context, Box::new(work)).await
    }

    /// Sends what `write` writes, as fast as the client reads it. A short reply goes in one piece.
    pub async fn stream(
        self,
        context: Context<'static>,
        content_type: &'static str,
        write: Writing,
    ) -> Result<Response, Problem> {
        let Self { app, permit } = self;
        let stop = StopOnDrop(context.stop.clone());
        let (sender, mut receiver) = mpsc::channel(1);
        spawn_blocking(move || {
            let mut pipe = Pipe { buffer: Vec::new(), sender };
            let last = match write(&mut pipe, &context) {
                Ok(()) => Piece::Last(pipe.buffer.into()),
                Err(Failure::Refused(problem)) => Piece::Refusal(problem),
                Err(Failure::Output) => return,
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
