use axum::response::Response;

use crate::{
    api::{Context, Problem, batch},
    http::{call::Call, jobs::Pipe},
};

const EXAMPLE: &str = r#"{"id": 1, "op": "play", "board": "start", "move": "f5"}
{"id": 2, "op": "analyze", "board": "start", "depth": 4}
"#;

/// Run many requests
///
/// JSON Lines in and out. A line is `{id?, op, ...}`, where `op` is the name of a route that takes a
/// position, such as `play`, and the rest is that route's body. Each gets a `BatchReply`, in the same order, as soon as
/// it is ready. A time limit starts when its line does.
#[utoipa::path(
    post, path = "/v1/batch", tag = "search",
    // The docs page offers the type that sorts first, and would put quotes around an example of JSON Lines.
    request_body(content((String = "*/*", example = json!(EXAMPLE)), (String = "application/x-ndjson"))),
    responses((
        status = 200, description = "One BatchReply a line", body = String, content_type = "application/x-ndjson",
    )),
)]
pub async fn run_batch(call: Call) -> Result<Response, Problem> {
    batch::refuse_query(call.uri.query().unwrap_or_default())?;
    let app = call.app;
    let write = move |output: &mut Pipe, context: &Context<'_>| {
        // The whole call moves in, so its body counts as held until the batch ends.
        let call = call;
        let take_place = || app.admit_search().ok();
        batch::run(context, take_place, call.body.as_slice(), output)?;
        Ok(())
    };
    app.admit_search()?.stream(app.context(), "application/x-ndjson", Box::new(write)).await
}
