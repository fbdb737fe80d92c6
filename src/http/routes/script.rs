use std::io::Write;

use axum::response::Response;

use crate::{
    http::{
        call::Call,
        jobs::watch_client,
        openapi::{examples, requests::ScriptRequest},
        respond,
    },
    operations::{
        Problem, looks_like_json,
        script::{self, ScriptReply},
        write_json,
    },
};

/// Run a command script
///
/// The language of UVa Online Judge problem 220: `L` lists the legal moves, `Mrc` plays row r and
/// column c, and `Q` prints the board. Text gets the judge's text, or JSON with
/// `Accept: application/json`. A script with an error gives no output.
#[utoipa::path(
    post, path = "/v1/script", tag = "rules",
    request_body(content(
        (ScriptRequest = "application/json", example = json!({"board": "start", "commands": ["L", "M34", "Q"]})),
        (String = "text/plain", example = json!(examples::SCRIPT)),
    )),
    responses((status = 200, description = "What the commands print", content(
        (ScriptReply = "application/json"),
        (String = "text/plain"),
    ))),
)]
pub async fn run_script(call: Call) -> Result<Response, Problem> {
    let is_json = looks_like_json(&call.body);
    let wants_json = is_json || call.prefers_json();
    let content_type = if wants_json { respond::JSON } else { respond::TEXT };
    let reply = call.app.admit_job()?.stream(content_type, move |output, stop| {
        let script = script::read(&call.text()?, call.query(), &watch_client(stop))?;
        Ok(if wants_json {
            write_json(output, &ScriptReply::new(&script))
        } else {
            write!(output, "{script}")
        }?)
    });
    reply.await
}
