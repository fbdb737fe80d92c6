//! Answers a request for any operation, on the kind of thread that its cost calls for. A claim travels with its
//! work, so it outlives a client that leaves.

use std::{io::Write, mem};

use axum::{http::HeaderValue, response::Response};
use tokio::sync::Semaphore;
use web_time::Instant;

use super::{
    admission::{Claim, Size},
    app::App,
    call::Call,
    headers, respond,
    work::{spawn, streamed},
};
use crate::api::{
    Cost, Problem, Reply, Request, context::Context, entry::Entry, output::TEXT, reading::read_message,
};

/// A body this small is read in microseconds, which is less than a change of thread costs.
const INLINE_BYTES: usize = 8 * 1024;
/// With fewer connections, waiting for the others costs a reply more than it saves.
const FEWEST_TO_WAIT_FOR: usize = 16;
/// Bulky work takes turns, two at a time. Each size has a line of its own, so that small work never waits for large.
static BULKY_TURNS: [Semaphore; 3] = [const { Semaphore::const_new(2) }; 3];

/// Takes the body out of the `call`, which then holds memory for what that has become.
pub async fn read(entry: &'static Entry, call: &mut Call) -> Result<Request, Problem> {
    let body = mem::take(&mut call.body);
    let request = if body.len() <= INLINE_BYTES {
        read_message(entry, call.query(), body, call.charset)?
    } else {
        Box::pin(read_apart(entry, call, body)).await?
    };
    call.hold(request.size_in_memory())?;
    Ok(request)
}

async fn read_apart(entry: &'static Entry, call: &mut Call, body: Vec<u8>) -> Result<Request, Problem> {
    let place = call.app.jobs.place(Size::of_reading(body.len()))?;
    let held = mem::replace(&mut call.held, call.app.memory.bytes(0));
    let query = call.query().to_owned();
    let charset = call.charset;
    let read = move |_: Context<'_>| {
        let _place = place;
        Ok((read_message(entry, &query, body, charset)?, held))
    };
    let (request, held) = spawn(call.app, Instant::now(), read).await?;
    call.held = held;
    Ok(request)
}

pub async fn answer(entry: &'static Entry, mut call: Call) -> Result<Response, Problem> {
    let began = Instant::now();
    let body_bytes = call.body.len();
    let mut request = read(entry, &mut call).await?;
    let Call { app, is_get, headers, held, .. } = call;
    if request.media_type == TEXT && headers::prefers_json_to_text(&headers) {
        request.prefer_json();
    }
    let encoding = request.legacy_encoding;
    let whole = |reply: Reply| {
        let response = if is_get {
            respond::cacheable(reply, &headers)
        } else {
            respond::with_type(reply.media_type, reply.body)
        };
        respond::counted(app.memory.bytes(0), response)
    };

    // The slow ways are boxed, so that an instant request does not carry their state around.
    let mut response = match request.cost(&app.api) {
        Cost::Instant => {
            // It counts towards memory before it waits.
            let response = whole(request.answer(app.api.context_since(began), None)?);
            wait_for_others(app).await;
            response
        }
        Cost::Linear => Box::pin(linear(app, Size::of_reading(body_bytes), began, request, held)).await,
        Cost::Bulky(length) => whole(Box::pin(bulky(app, length.into(), began, request, held)).await?),
        Cost::Search(length) => whole(Box::pin(search(app, length.into(), began, request, held)).await?),
    }?;
    if let Some(encoding) = encoding {
        response.headers_mut().insert(respond::ENCODING, HeaderValue::from_static(encoding.name()));
    }
    Ok(response)
}

/// The other connections that are ready make their replies before any is sent. Work of one kind then runs together, and a
/// client with many connections is woken once for all of them.
async fn wait_for_others(app: &App) {
    if app.open_connections() >= FEWEST_TO_WAIT_FOR {
        tokio::task::yield_now().await;
    }
}

async fn linear(
    app: &'static App,
    size: Size,
    began: Instant,
    request: Request,
    held: Claim,
) -> Result<Response, Problem> {
    let place = app.jobs.place(size)?;
    let media_type = request.media_type;
    let write = move |context: Context<'_>, output: &mut dyn Write| {
        let _place = place;
        request.write(context, None, output).map(drop)
    };
    streamed(app, held, began, media_type, write).await
}

async fn bulky(
    app: &'static App,
    size: Size,
    began: Instant,
    request: Request,
    held: Claim,
) -> Result<Reply, Problem> {
    let place = app.jobs.place(size)?;
    let turn = BULKY_TURNS[size as usize].acquire();
    let turn = app.halting.run_until_cancelled(turn).await.ok_or_else(Problem::stopped)?;
    let work = move |context: Context<'_>| {
        let _claims = (held, place, turn);
        request.answer(context, None)
    };
    spawn(app, began, work).await
}

async fn search(
    app: &'static App,
    size: Size,
    began: Instant,
    request: Request,
    held: Claim,
) -> Result<Reply, Problem> {
    let place = app.searches.place(size)?;
    let work = move |context: Context<'_>| {
        let _claims = (held, place);
        request.answer(context, None)
    };
    spawn(app, began, work).await
}
