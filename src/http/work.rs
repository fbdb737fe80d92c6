//! Work on a thread that may block, which ends when its client leaves or the server halts.

use std::{io::Write, time::Duration};

use axum::{
    body::{Body, Bytes},
    response::Response,
};
use futures_util::{FutureExt, StreamExt, stream};
use tokio::{
    io::{AsyncReadExt, DuplexStream, duplex},
    task::spawn_blocking,
    time::timeout,
};
use tokio_util::io::SyncIoBridge;
use web_time::Instant;

use super::{
    admission::Claim,
    app::App,
    respond::{self, PIECE_BYTES},
};
use crate::{
    api::{Problem, context::Context},
    search::StopSignal,
};

/// The bytes of a stream gather for this long, since a packet for each line would cost more than a small solve.
const GATHER: Duration = Duration::from_millis(4);

struct StopOnDrop(StopSignal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Starts the `work` of a request that `began` then. It is stopped when the future is dropped.
pub fn spawn<T: Send + 'static, W: FnOnce(Context<'_>) -> Result<T, Problem> + Send + 'static>(
    app: &'static App,
    began: Instant,
    work: W,
) -> impl Future<Output = Result<T, Problem>> + use<T, W> {
    let stop = StopSignal::default();
    let guard = StopOnDrop(stop.clone());
    let mut job = spawn_blocking(move || work(Context { began, stop: &stop, ..app.api.context() }));
    async move {
        let finished = app.halting.run_until_cancelled(&mut job).await;
        drop(guard);
        let outcome = if let Some(outcome) = finished { outcome } else { job.await };
        outcome.unwrap_or_else(|_| Err(Problem::internal()))
    }
}

/// Sends what `write` writes, as fast as the client reads it. A short reply goes in one piece. A long one adds to
/// what is `held` for the body, so that a request which is alone does not stand in its own way.
pub async fn streamed(
    app: &'static App,
    held: Claim,
    began: Instant,
    media_type: &'static str,
    write: impl FnOnce(Context<'_>, &mut dyn Write) -> Result<(), Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let (mut reader, writer) = duplex(2 * PIECE_BYTES);
    let mut writer = SyncIoBridge::new(writer);
    let job = spawn(app, began, move |context| write(context, &mut writer));
    let first =
        app.halting.run_until_cancelled(next_piece(&mut reader)).await.ok_or_else(Problem::stopped)?;
    if first.is_last {
        job.await?;
        return Ok(respond::with_type(media_type, first.bytes));
    }
    let rest = stream::unfold(reader, async |mut reader| {
        let piece = next_piece(&mut reader).await;
        (!piece.bytes.is_empty()).then_some((piece.bytes, reader))
    });
    // A problem now breaks the connection, which is the only way left to say that the reply is incomplete.
    let end = job.map(|outcome| outcome.map(|()| Bytes::new())).into_stream();
    let pieces = stream::iter([first.bytes]).chain(rest).map(Ok).chain(end);
    respond::counted(held, respond::with_type(media_type, Body::from_stream(pieces)))
}

struct Piece {
    bytes: Bytes,
    /// Whether the writer is known to have finished.
    is_last: bool,
}

async fn next_piece(reader: &mut DuplexStream) -> Piece {
    let mut part = reader.take(PIECE_BYTES as u64);
    let mut bytes = Vec::with_capacity(PIECE_BYTES);
    part.read_buf(&mut bytes).await.ok();
    let gather = async { while let Ok(1..) = part.read_buf(&mut bytes).await {} };
    let has_ended = timeout(GATHER, gather).await.is_ok();
    Piece { is_last: has_ended && bytes.len() < PIECE_BYTES, bytes: bytes.into() }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{
        api::{Analyze, Api, Code, Depth, Operation},
        http::{admission::Size, settings::Caps},
        rules::Position,
        search::{Engine, EngineOptions},
    };

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        caps: Caps,
    }

    #[tokio::test]
    async fn a_panic_in_a_search_fails_one_request_and_costs_no_thread_or_place() {
        let engine =
            Engine::new(EngineOptions { threads: 1.try_into().unwrap(), ..Default::default() }).unwrap();
        let app = App::new(Api::new(engine), Default::default(), Flags::parse_from([""]).caps, Vec::new());
        let analyze = |panics: bool| {
            let place = app.searches.place(Size::Small).unwrap();
            spawn(app, Instant::now(), move |context| {
                let _place = place;
                let options = Analyze { depth: Depth::new(4).ok(), ..Analyze::default() };
                options.run_live(Position::START, context, &|_| assert!(!panics))
            })
        };
        for _ in 0..3 {
            assert_eq!(analyze(true).await.unwrap_err().code, Code::Internal);
        }
        assert_eq!((app.searches.used(), app.api.engine().running()), (0, 0));
        assert!(analyze(false).await.unwrap().finished);
    }
}
