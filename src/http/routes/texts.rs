//! The two routes that also take and give a contest's text.

use axum::response::Response;

use crate::{
    api::{
        Problem, looks_like_json,
        operations::{script::RunScript, solve::Solve, winners::Winners},
    },
    http::{
        answer::{Json, Text, answer},
        call::Call,
        headers,
    },
};

pub const SCRIPT: &str =
    "1\n--------\n--------\n--------\n---WB---\n---BW---\n--------\n--------\n--------\nB\nL\nM34\nQ\n";

pub async fn script(call: Call) -> Result<Response, Problem> {
    if looks_like_json(&call.body) || headers::prefers_json_to_text(&call.headers) {
        answer::<RunScript, Json>(call).await
    } else {
        answer::<RunScript, Text>(call).await
    }
}

pub async fn solve(call: Call) -> Result<Response, Problem> {
    let mut query = form_urlencoded::parse(call.uri.query().unwrap_or_default().as_bytes());
    if looks_like_json(&call.body)
        || call.body.is_empty() && query.any(|(name, _)| name == "board" || name == "moves")
    {
        answer::<Solve, Json>(call).await
    } else {
        answer::<Winners, Text>(call).await
    }
}
