//! The routes that take one position.

use axum::response::Response;

use crate::{
    http::{
        call::Call,
        openapi::{examples, requests::*},
        respond,
    },
    operations::{
        Problem,
        endgames::{self, ListOptions},
        looks_like_json,
        reply::State,
        task::{AnalyzeReply, Operation, PlayReply, Policy, Reply, SolveReply, Task},
    },
};

/// List the legal moves
#[utoipa::path(
    post, path = "/v1/legal-moves", tag = "rules",
    request_body(content = PositionRequest, example = json!({"board": "start"})),
    responses((status = 200, description = "The position and its legal moves", body = State)),
)]
pub async fn legal_moves(call: Call) -> Result<Response, Problem> {
    answer(Operation::LegalMoves, call).await
}

/// List the legal moves, cacheably
#[utoipa::path(
    get, path = "/v1/legal-moves", tag = "rules", params(PositionQuery),
    responses((status = 200, description = "The position and its legal moves", body = State, headers(("Cache-Control")))),
)]
pub async fn get_legal_moves(call: Call) -> Result<Response, Problem> {
    answer(Operation::LegalMoves, call).await
}

/// Play one move or several
///
/// A forced pass may be left out: if only the opponent can move, a square is the opponent's move.
/// One illegal move fails the whole request.
#[utoipa::path(
    post, path = "/v1/play", tag = "rules",
    request_body(content = PlayRequest, example = json!({"board": "start", "moves": ["f5", "d6"]})),
    responses((status = 200, description = "The position afterwards, and the turns made", body = PlayReply)),
)]
pub async fn play(call: Call) -> Result<Response, Problem> {
    answer(Operation::Play, call).await
}

/// Play a position to the end
///
/// The default policy, `greedy`, is a heuristic; `perfect` gives the proven result or the error
/// `not_solved_in_time`. A text body is a list of endgames, and gets one winner a line.
#[utoipa::path(
    post, path = "/v1/solve", tag = "search", params(SolveQuery),
    request_body(content(
        (SolveRequest = "application/json", example = json!({"board": examples::ENDGAME, "policy": "perfect"})),
        (String = "text/plain", example = json!(examples::ENDGAME_LIST)),
    )),
    responses((status = 200, description = "How the game ends", content(
        (SolveReply = "application/json"),
        (String = "text/plain", example = json!("White\n")),
    ))),
)]
pub async fn solve(call: Call) -> Result<Response, Problem> {
    if looks_like_json(&call.body) || call.query().has("board") && call.body.is_empty() {
        return answer(Operation::Solve, call).await;
    }
    let options = ListOptions::read(&call.query(), call.app.time_limits())?;
    let admission =
        if options.policy == Policy::Perfect { call.app.admit_search() } else { call.app.admit_job() };
    let winners = admission?.run(move |runner| {
        let cases = runner.read(options.time, |watch| endgames::read_list(&call.text()?, watch))?;
        endgames::winners(cases, options, runner)
    });
    Ok(respond::with_type(respond::TEXT, winners.await?))
}

/// Play a position to the end, cacheably
#[utoipa::path(
    get, path = "/v1/solve", tag = "search", params(PositionQuery, SolveQuery),
    responses((status = 200, description = "How the game ends", body = SolveReply, headers(("Cache-Control")))),
)]
pub async fn get_solve(call: Call) -> Result<Response, Problem> {
    answer(Operation::Solve, call).await
}

/// Score every move
///
/// Answers within the time limit with the deepest result that it finished. Only `exact: true` is proven.
#[utoipa::path(
    post, path = "/v1/analyze", tag = "search",
    request_body(content = AnalyzeRequest, example = json!({"board": "start", "time_limit_ms": 100})),
    responses((status = 200, description = "The moves, best first", body = AnalyzeReply)),
)]
pub async fn analyze(call: Call) -> Result<Response, Problem> {
    answer(Operation::Analyze, call).await
}

/// Score every move, cacheably once all are proven
#[utoipa::path(
    get, path = "/v1/analyze", tag = "search", params(PositionQuery, AnalyzeQuery),
    responses((status = 200, description = "The moves, best first", body = AnalyzeReply, headers(("Cache-Control")))),
)]
pub async fn get_analyze(call: Call) -> Result<Response, Problem> {
    answer(Operation::Analyze, call).await
}

async fn answer(operation: Operation, call: Call) -> Result<Response, Problem> {
    let (app, is_get) = (call.app, call.is_get);
    let read =
        move |call: &Call| Task::read(operation, &call.query().with_json(&call.text()?)?, app.time_limits());
    let reply = match call.parse(read).await? {
        Task::Done(reply) => reply,
        search => Box::pin(app.admit_search()?.run(|runner| search.run(runner))).await?,
    };
    let response = match &reply {
        Reply::State(state) => respond::with_type(respond::JSON, state.to_json()),
        other => respond::json(other),
    };
    Ok(if is_get { respond::with_caching(response, reply.is_final()) } else { response })
}
