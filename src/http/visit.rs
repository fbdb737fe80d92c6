//! What is noted of every request: its id, its line in the log, and its metrics.

use std::time::Instant;

use axum::{
    body::HttpBody,
    http::{HeaderName, HeaderValue, Method, Request, Response, StatusCode, header},
};
use tracing::Span;

use super::{
    metrics::Metrics,
    respond::PassedLimit,
    routes::{Template, template_of},
};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_REQUEST_ID: usize = 128;

/// One request, from its head to that of its reply.
pub struct Visit {
    id: HeaderValue,
    route: &'static str,
    began: Instant,
    leaves_body_unread: bool,
    pub span: Span,
}

impl Visit {
    pub fn begin(request: &Request<impl HttpBody>) -> Self {
        let Template { route, takes_post } = template_of(request.uri().path());
        let reads_body = takes_post && request.method() == Method::POST;
        let id =
            request.headers().get(REQUEST_ID).filter(|id| is_plain(id)).cloned().unwrap_or_else(random_id);
        let span = tracing::debug_span!(
            "request",
            request_id = text_of(&id),
            method = %request.method(),
            path = request.uri().path(),
        );
        Self {
            id,
            route,
            began: Instant::now(),
            leaves_body_unread: !reads_body && !request.body().is_end_stream(),
            span,
        }
    }

    pub fn end<B>(self, metrics: &Metrics, response: &mut Response<B>) {
        let time = self.began.elapsed();
        let status = response.status();
        metrics.count_request(self.route, status, time);
        if let Some(&PassedLimit(limit)) = response.extensions().get() {
            metrics.count_refusal(limit);
        }

        tracing::debug!(parent: &self.span, status = status.as_u16(), latency = ?time, "answered");
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(request_id = text_of(&self.id), route = self.route, "a request failed");
        }

        response.headers_mut().insert(REQUEST_ID, self.id);
        // hyper closes such a connection, and a client that is not told so sends its next request there.
        if self.leaves_body_unread {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
    }
}

/// A client's or a proxy's id is kept only if it is safe to log and to echo.
fn is_plain(id: &HeaderValue) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=/+".contains(byte);
    (1..=LONGEST_REQUEST_ID).contains(&id.len()) && id.as_bytes().iter().all(is_allowed)
}

/// Sixteen digits: unique enough to find a log line, and no system call.
fn random_id() -> HeaderValue {
    fastrand::u64(10_u64.pow(15)..10_u64.pow(16)).into()
}

fn text_of(id: &HeaderValue) -> &str {
    id.to_str().unwrap_or_default()
}
