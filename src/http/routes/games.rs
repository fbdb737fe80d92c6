//! The routes that take game records.

use axum::response::Response;

use crate::{
    http::{
        call::Call,
        jobs::watch_client,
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
    let reply = call.app.admit_job()?.stream(respond::JSON, move |output, stop| {
        with_records(&call.body, call.query(), &REPLAY_FIELDS, |records, _| {
            let records = records.watched_by(&watch_client(stop));
            Ok(write_json(output, &ReplayReply::new(&records)?)?)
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
    let reply = call.app.admit_search()?.run(move |runner| {
        let review = with_records(&call.body, call.query(), &REVIEW_FIELDS, |records, fields| {
            let time = Review::time_limit(fields, call.app.time_limits())?;
            runner.read(time, |watch| Review::read(&records.watched_by(watch), fields, time))
        })?;
        drop(call);
        Ok(review.run(runner))
    });
    Ok(respond::json(&reply.await?))
}
