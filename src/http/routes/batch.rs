use axum::response::Response;

use crate::{
    http::{call::Call, openapi::examples},
    operations::{Problem, batch},
};

/// Run many requests
///
/// JSON Lines in and out. A line is `{id?, op, ...}`, where `op` is `legal-moves`, `play`, `solve` or
/// `analyze` and the rest is that route's body. Each gets a `BatchReply`, in the same order, as soon as
/// it is ready. A time limit starts when its line does.
#[utoipa::path(
    post, path = "/v1/batch", tag = "search",
    request_body(content = String, content_type = "application/x-ndjson", example = json!(examples::BATCH)),
    responses((
        status = 200, description = "One BatchReply a line", body = String, content_type = "application/x-ndjson",
    )),
)]
pub async fn run_batch(call: Call) -> Result<Response, Problem> {
    call.query().refuse_unknown(&[])?;
    let app = call.app;
    let reply = app.admit_search()?.stream("application/x-ndjson", move |output, stop| {
        // The whole call moves in, so its body counts as held until the batch ends.
        let call = call;
        let take_place = || app.admit_search().ok();
        batch::run(&app.engine, app.time_limits(), stop, take_place, call.body.as_slice(), output)?;
        Ok(())
    });
    reply.await
}
