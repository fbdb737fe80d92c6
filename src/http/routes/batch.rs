//! `/v1/batch`.

use std::io::Write;

use axum::{
    extract::{Request, State},
    response::Response,
};
use web_time::Instant;

use crate::{
    api::{
        Code, Problem,
        batch::{Batch, longest_line},
        context::Context,
        output::JSON_LINES,
        reading::in_unicode,
    },
    http::{
        admission::{Claim, Size},
        app::App,
        call::Call,
        respond,
        work::streamed,
    },
    notation::text::quote,
};

const EXAMPLE: &str = r#"{"id": 1, "op": "play", "board": "start", "move": "f5"}
{"id": 2, "op": "analyze", "board": "start", "depth": 4}
"#;
/// A batch up to this length is as large as its costliest line. Any longer is large work.
const SHORT_BYTES: usize = 16 * 1024;

/// Run many requests
///
/// JSON Lines in and out. A line is `{id?, op, ...}`, where `op` is the name of a route that replies in
/// JSON, such as `play`, and the rest is that route's body. Each gets a `BatchReply`, in the same order, as soon as
/// it and those before it are ready. A time limit starts when its line does.
#[utoipa::path(
    post, path = "/v1/batch", tag = "search",
    // The docs page offers the type that sorts first, and would put quotes around an example of JSON Lines.
    request_body(content((String = "*/*", example = json!(EXAMPLE)), (String = "application/x-ndjson"))),
    responses((
        status = 200, description = "One BatchReply a line", body = String, content_type = "application/x-ndjson",
    )),
)]
pub async fn run_batch(State(app): State<&'static App>, request: Request) -> Result<Response, Problem> {
    let call = match Call::receive(app, request).await {
        Ok(call) => call,
        Err(problem) => return Ok(respond::and_close(problem)),
    };
    if let Some((name, _)) = form_urlencoded::parse(call.query().as_bytes()).next() {
        let detail = format!("unknown field {}; a batch has its options in its lines", quote(&name));
        return Err(Code::InvalidRequest.because(detail).in_field(name));
    }
    let Call { body, charset, held, .. } = call;
    let places = places_for(app, &body)?;
    let write = move |context: Context<'_>, output: &mut dyn Write| {
        let batch = Batch {
            api: &app.api,
            stop: context.stop,
            workers: places.len(),
            max_ms: app.caps.max_batch_ms,
            new_meter: &|| app.memory.bytes(0),
        };
        let lines = in_unicode(body, charset)?;
        batch.run(&*lines, output).map(drop).map_err(|_| Problem::stopped())
    };
    streamed(app, held, Instant::now(), JSON_LINES, write).await
}

/// A batch needs a place for its first worker, and takes one for each other only while half of them are free.
fn places_for(app: &'static App, batch: &[u8]) -> Result<Vec<Claim>, Problem> {
    let size = if batch.len() <= SHORT_BYTES { longest_line(batch, &app.api).into() } else { Size::Large };
    let threads = app.api.engine().options().threads.get();
    let most_workers = batch.trim_ascii().split(|&byte| byte == b'\n').take(threads).count();
    let mut places = vec![app.searches.place(size)?];
    while places.len() < most_workers
        && 2 * (app.searches.used() + 1) <= app.searches.room
        && let Ok(place) = app.searches.place(size)
    {
        places.push(place);
    }
    Ok(places)
}
