use std::io::Write;

use axum::{
    extract::{Request, State},
    response::Response,
};
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{Ref, RefOr, Schema, schema::AnyOfBuilder},
};
use web_time::Instant;

use crate::{
    api::{Code, Context, Problem, batch::Batch},
    http::{answer::streamed, app::App, call::Call, respond},
    notation::text::quote,
};

const EXAMPLE: &str = r#"{"id": 1, "op": "play", "board": "start", "move": "f5"}
{"id": 2, "op": "analyze", "board": "start", "depth": 4}
"#;

/// Run many requests
///
/// JSON Lines in and out. A line is `{id?, op, ...}`, where `op` is the name of a route that takes a
/// position, such as `play`, and the rest is that route's body. Each gets a `BatchReply`, in the same order, as soon as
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
    let Call { kind, uri, body, held, .. } = match Call::receive(app, "batch", request).await {
        Ok(call) => call,
        Err(problem) => return Ok(respond::and_close(problem)),
    };
    if let Some((name, _)) = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).next() {
        let detail = format!("unknown field {}; a batch has its options in its lines", quote(&name));
        return Err(Code::InvalidRequest.because(detail).in_field(name));
    }
    // It needs a place for its first worker, and takes one for each other only if there are plenty.
    let mut places = vec![app.searches.take(kind, 1)?];
    let others =
        body.trim_ascii().split(|&byte| byte == b'\n').take(app.api.engine().options().threads.get()).skip(1);
    places.extend(others.map_while(|_| {
        app.searches.take(kind, 1).ok().filter(|_| 2 * app.searches.used() <= app.searches.size)
    }));
    let write = move |context: &Context<'_>, output: &mut dyn Write| {
        let new_meter = || app.memory.claim(kind);
        let batch = Batch {
            api: &app.api,
            stop: &context.stop,
            workers: places.len(),
            max_ms: app.caps.max_batch_ms,
            new_meter: &new_meter,
        };
        batch.run(&*body, output).map(drop).map_err(|_| Problem::stopped())
    };
    streamed(app, held, Instant::now(), "application/x-ndjson", write).await
}

/// The reply to one line: `result` or `error`, never both.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes what `api::batch` writes")]
pub struct BatchReply {
    /// The request's `id`; null if it had none or could not be read.
    id: Value,
    #[schema(nullable = false)]
    result: Option<Reply>,
    #[schema(nullable = false)]
    error: Option<Problem>,
}

enum Reply {}

impl PartialSchema for Reply {
    fn schema() -> RefOr<Schema> {
        // A generated client takes the first that fits, and a reply to `play` is also a State.
        let names = [
            "OpeningReply",
            "ExplorerReply",
            "ReviewReply",
            "OutcomeReply",
            "MoveReply",
            "AnalyzeReply",
            "SolveReply",
            "PlayReply",
            "State",
        ];
        names.into_iter().fold(AnyOfBuilder::new(), |any, name| any.item(Ref::from_schema_name(name))).into()
    }
}

impl ToSchema for Reply {}
