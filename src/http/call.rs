//! A request with its whole body, read within the limits on size, memory and time.

use std::{borrow::Cow, sync::atomic::Ordering::Relaxed, time::Duration};

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, Request},
    http::{Method, Uri, header},
};
use futures_util::FutureExt;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::{app::App, settings::millis};
use crate::{
    formats::text,
    operations::{Code, Problem, fields::Fields},
};

/// This much of each body is not counted as held, so large uploads cannot lock out ordinary requests.
const UNCOUNTED_BYTES: usize = 4096;
const SLOWEST_BYTES_PER_SECOND: f64 = 65_536.0;

pub struct Call {
    pub app: &'static App,
    pub is_get: bool,
    pub accepts_json: bool,
    pub body: Vec<u8>,
    uri: Uri,
    /// This call's part of [`App::held_bytes`].
    held_bytes: usize,
}

impl Call {
    pub fn query(&self) -> Fields<'_> {
        Fields::from_query(self.uri.query().unwrap_or_default())
    }

    pub fn text(&self) -> Result<Cow<'_, str>, Problem> {
        Ok(text::decode(&self.body)?)
    }

    async fn read(&mut self, mut body: Body) -> Result<(), Problem> {
        let announced = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        self.check_size(announced)?;
        // Untouched pages cost nothing, so announcing a body does not hold its memory.
        self.body.reserve_exact(announced);
        let (began, patience) = (Instant::now(), millis(self.app.caps.body_timeout_ms));
        while !body.is_end_stream() {
            let frame = match body.frame().now_or_never() {
                Some(frame) => frame,
                None => {
                    let due =
                        began + Duration::from_secs_f64(self.body.len() as f64 / SLOWEST_BYTES_PER_SECOND);
                    timeout_at(due.min(Instant::now()) + patience, body.frame())
                        .await
                        .map_err(|_| self.too_slow())?
                }
            };
            let Some(frame) = frame else { break };
            let broken =
                |_| Code::MalformedRequest.because("the body ended early, or its chunks are malformed");
            if let Some(data) = frame.map_err(broken)?.data_ref() {
                self.make_room(self.body.len() + data.len())?;
                self.body.extend_from_slice(data);
            }
        }
        Ok(())
    }

    fn check_size(&self, bytes: usize) -> Result<(), Problem> {
        let most = self.app.caps.max_body_bytes;
        if bytes <= most as usize {
            return Ok(());
        }
        let detail = format!("the body is larger than {most} bytes; split it over several requests");
        Err(Code::TooLarge.because(detail).past_limit("max_body_bytes"))
    }

    fn make_room(&mut self, bytes: usize) -> Result<(), Problem> {
        self.check_size(bytes)?;
        let more = bytes.saturating_sub(UNCOUNTED_BYTES) - self.held_bytes;
        self.held_bytes += more;
        let most = self.app.caps.max_held_bytes;
        if more == 0 || self.app.held_bytes.fetch_add(more, Relaxed) + more <= most {
            return Ok(());
        }
        let detail = format!("the service already holds {most} bytes of request bodies; try again shortly");
        Err(Code::Overloaded.because(detail).past_limit("max_held_bytes"))
    }

    fn too_slow(&self) -> Problem {
        let detail =
            format!("the body stalled or trickled after {} bytes; send it without pauses", self.body.len());
        Code::RequestTimeout.because(detail).past_limit("body_timeout_ms")
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if self.held_bytes > 0 {
            self.app.held_bytes.fetch_sub(self.held_bytes, Relaxed);
        }
    }
}

impl FromRequest<&'static App> for Call {
    type Rejection = Problem;

    async fn from_request(request: Request, &app: &&'static App) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        if head.headers.get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
            return Err(Code::MalformedRequest
                .because("compressed bodies are not read; send it without Content-Encoding"));
        }
        let content_type = head.headers.get(header::CONTENT_TYPE).map(|value| value.as_bytes());
        if content_type.is_some_and(|value| value.starts_with(b"multipart/")) {
            return Err(Code::MalformedRequest
                .because("forms are not read; send the file itself, as with curl --data-binary @file"));
        }
        let accept = head.headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
        let mut call = Self {
            app,
            is_get: head.method != Method::POST,
            accepts_json: accept.is_some_and(|accept| accept.contains("application/json")),
            body: Vec::new(),
            uri: head.uri,
            held_bytes: 0,
        };
        // A cache knows a GET by its address alone, so a body must not change the reply.
        if !call.is_get {
            call.read(body).await?;
        }
        Ok(call)
    }
}
