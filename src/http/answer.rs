//! Answers a request for any operation, on the kind of thread that its cost calls for. A claim travels with its
//! work, so it outlives a client that leaves.

use std::{io::Write, mem, time::Duration};

use axum::{
    body::{Body, Bytes},
    http::HeaderValue,
    response::Response,
};
use futures_util::{FutureExt, StreamExt, stream};
use tokio::{
    io::{AsyncReadExt, DuplexStream, duplex},
    sync::Semaphore,
    task::spawn_blocking,
    time::timeout,
};
use tokio_util::io::SyncIoBridge;
use web_time::Instant;

use super::{
    admission::{Claim, Kind},
    app::App,
    call::Call,
    headers,
    respond::{self, PIECE_BYTES},
};
use crate::{
    api::{Context, Cost, JSON, Operation, Problem, Reply, Request, TEXT, operations::script::RunScript},
    search::StopSignal,
};

/// A body this small is read in microseconds, which is less than a change of thread costs.
const INLINE_BYTES: usize = 8 * 1024;
/// The bytes of a stream gather for this long, since a packet for each line would cost more than a small solve.
const GATHER: Duration = Duration::from_millis(4);
static BULKY_JOBS: Semaphore = Semaphore::const_new(2);

/// Takes the body out of the `call`.
pub async fn read(call: &mut Call) -> Result<Request, Problem> {
    let (app, kind, body) = (call.app, call.kind, mem::take(&mut call.body));
    let request = if body.len() <= INLINE_BYTES {
        Request::from_query_and_body(kind.route, call.query(), body)?
    } else {
        let (query, place) = (call.query().to_owned(), app.jobs.take(kind, 1)?);
        let claims = (place, mem::replace(&mut call.held, app.memory.claim(kind)));
        let read =
            move |_: &Context<'_>| Ok((Request::from_query_and_body(kind.route, &query, body)?, claims));
        let (request, (_, held)) = Box::pin(spawn(app, Instant::now(), read)).await?;
        call.held = held;
        request
    };
    call.kind.cost = Some(request.cost(&app.api));
    Ok(request)
}

pub async fn answer(mut call: Call) -> Result<Response, Problem> {
    let began = Instant::now();
    let mut request = read(&mut call).await?;
    let Call { app, kind, is_get, headers, held, .. } = call;
    if request.media_type == TEXT && kind.route == RunScript::NAME && headers::prefers_json_to_text(&headers)
    {
        request.media_type = JSON;
    }
    let (media_type, encoding) = (request.media_type, request.legacy_encoding);
    let whole = |reply: Reply| {
        let response = if is_get {
            respond::cacheable(reply, &headers)
        } else {
            respond::with_type(media_type, reply.body)
        };
        respond::counted(app.memory.claim(kind), response)
    };
    // The slow ways are boxed, so that an instant request does not carry their state around.
    let mut response = match kind.cost {
        Some(Cost::Instant) => whole(request.answer(&app.api.context())?)?,
        Some(Cost::Linear) => {
            let place = app.jobs.take(kind, 1)?;
            let write = |context: &Context<'_>, output: &mut dyn Write| {
                request.write(context, output).map(|_| drop(place))
            };
            Box::pin(streamed(app, held, began, media_type, write)).await?
        }
        _ => whole(Box::pin(answer_apart(app, kind, began, request, held)).await?)?,
    };
    response
        .headers_mut()
        .extend(encoding.map(|encoding| (respond::ENCODING, HeaderValue::from_static(encoding.name()))));
    Ok(response)
}

async fn answer_apart(
    app: &'static App,
    kind: Kind,
    began: Instant,
    request: Request,
    held: Claim,
) -> Result<Reply, Problem> {
    let is_bulky = kind.cost == Some(Cost::Bulky);
    let place = if is_bulky { &app.jobs } else { &app.searches }.take(kind, 1)?;
    let turn = match is_bulky {
        true => {
            Some(app.halting.run_until_cancelled(BULKY_JOBS.acquire()).await.ok_or_else(Problem::stopped)?)
        }
        false => None,
    };
    spawn(app, began, |context| request.answer(context).inspect(|_| drop((held, place, turn)))).await
}

struct StopOnDrop(StopSignal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Starts `work` on a thread that may block. It is stopped when the future is dropped, or the server halts.
pub fn spawn<T: Send + 'static, W: FnOnce(&Context<'_>) -> Result<T, Problem> + Send + 'static>(
    app: &'static App,
    began: Instant,
    work: W,
) -> impl Future<Output = Result<T, Problem>> + use<T, W> {
    let guard = StopOnDrop(StopSignal::default());
    let stop = guard.0.clone();
    let mut job = spawn_blocking(move || work(&Context { began, stop, ..app.api.context() }));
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
    write: impl FnOnce(&Context<'_>, &mut dyn Write) -> Result<(), Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let (mut reader, writer) = duplex(2 * PIECE_BYTES);
    let mut writer = SyncIoBridge::new(writer);
    let job = spawn(app, began, move |context| write(context, &mut writer));
    let (first, is_whole) =
        app.halting.run_until_cancelled(next_piece(&mut reader)).await.ok_or_else(Problem::stopped)?;
    if is_whole {
        return job.await.map(|()| respond::with_type(media_type, first));
    }
    let rest = stream::unfold(reader, async |mut reader| {
        Some(next_piece(&mut reader).await.0).filter(|piece| !piece.is_empty()).map(|piece| (piece, reader))
    });
    // A problem now breaks the connection, which is the only way left to say that the reply is incomplete.
    let end = job.map(|outcome| outcome.map(|()| Bytes::new())).into_stream();
    let pieces = stream::iter([first]).chain(rest).map(Ok).chain(end);
    respond::counted(held, respond::with_type(media_type, Body::from_stream(pieces)))
}

/// With whether the writer is known to have finished.
async fn next_piece(reader: &mut DuplexStream) -> (Bytes, bool) {
    let (mut part, mut piece) = (reader.take(PIECE_BYTES as u64), Vec::with_capacity(PIECE_BYTES));
    part.read_buf(&mut piece).await.ok();
    let has_ended =
        timeout(GATHER, async { while let Ok(1..) = part.read_buf(&mut piece).await {} }).await.is_ok();
    let is_last = has_ended && piece.len() < PIECE_BYTES;
    (piece.into(), is_last)
}
