//! Replies and problems as HTTP responses.

use axum::{
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use crate::api::{Code, JSON, Problem, write_json};

pub const PROBLEM: &str = "application/problem+json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// Marks a response with the limit that it reports, for the metrics.
#[derive(Clone, Copy)]
pub struct PassedLimit(pub &'static str);

pub fn with_type(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Room for what the middleware adds, so that the map never has to grow.
    response.headers_mut().reserve(6);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub fn json(reply: &impl Serialize) -> Response {
    with_type(JSON, to_bytes(reply))
}

pub fn to_bytes(reply: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1000);
    write_json(&mut bytes, reply).expect("replies have string keys, and memory takes every write");
    bytes
}

pub fn with_caching(mut response: Response, is_final: bool) -> Response {
    let policy = if is_final { "public, max-age=86400" } else { "no-store" };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(policy));
    response
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = with_type(PROBLEM, to_bytes(&self));
        *response.status_mut() =
            StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        if self.code == Code::Overloaded {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        if let Some(limit) = self.context.limit {
            response.extensions_mut().insert(PassedLimit(limit));
        }
        response
    }
}
