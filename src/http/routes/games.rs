//! The routes that take game records.

use axum::response::Response;

use crate::{
    http::{
        call::Call,
        openapi::{examples, requests::*},
        respond,
    },
    operations::{
        Problem,
        games::{REPLAY_FIELDS, REVIEW_FIELDS, ReplayReply, Review, ReviewReply, with_records},
        write_json,
    },
};

/// Replay a file of game records
///
/// Reads transcripts, PGN, GGF, SGF, WTHOR and Othello Quest JSON. A game that cannot be replayed
/// has an `error` in its place and does not stop the others.
#[utoipa::path(
    post, path = "/v1/replay", tag = "games", params(ReplayQuery),
    request_body(content(
        (ReplayRequest = "application/json", example = json!({"record": examples::GAME})),
        (String = "text/plain", example = json!(examples::GAME)),
        (File = "application/octet-stream", example = json!(examples::GAME)),
    )),
    responses((status = 200, description = "The games", body = ReplayReply)),
)]
pub async fn replay(call: Call) -> Result<Response, Problem> {
    let reply = call.app.admit_job()?.stream(respond::JSON, move |output, _| {
        with_records(&call.body, call.query(), &REPLAY_FIELDS, |records, _| {
            Ok(write_json(output, &ReplayReply::new(records)?)?)
        })
    });
    reply.await
}

/// Review one game
///
/// Compares every turn with the best move: proven as far back from the end as the time limit allows,
/// and estimated before that.
#[utoipa::path(
    post, path = "/v1/review", tag = "games", params(ReplayQuery, ReviewQuery),
    request_body(content(
        (ReviewRequest = "application/json", example = json!({"record": examples::GAME, "time_limit_ms": 200})),
        (String = "text/plain", example = json!(examples::GAME)),
        (File = "application/octet-stream", example = json!(examples::GAME)),
    )),
    responses((status = 200, description = "The turns, judged", body = ReviewReply)),
)]
pub async fn review(call: Call) -> Result<Response, Problem> {
    let (app, began) = (call.app, std::time::Instant::now());
    let read = move |call: &Call| {
        with_records(&call.body, call.query(), &REVIEW_FIELDS, |records, fields| {
            Review::read(records, fields, app.time_limits())
        })
    };
    let review = call.parse(read).await?;
    let reply = app.admit_search(1)?.run(move |runner| {
        runner.began = began;
        Ok(review.run(runner))
    });
    Ok(respond::json(&reply.await?))
}
