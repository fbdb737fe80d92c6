//! A request with its whole body, read within the limits on size, memory and time.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequest, Request},
    http::{HeaderMap, Method, Uri},
};
use futures_util::FutureExt;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::{app::App, headers, settings::millis};
use crate::api::{Code, Problem};

/// This much of each body is not counted as held, so large uploads cannot lock out ordinary requests.
const UNCOUNTED_BYTES: usize = 4096;
const SLOWEST_BYTES_PER_SECOND: f64 = 65_536.0;

pub struct Call {
    pub app: &'static App,
    pub is_get: bool,
    pub body: Vec<u8>,
    pub uri: Uri,
    pub held: Held,
    pub headers: HeaderMap,
}

/// A call's part of [`App::held_bytes`].
pub struct Held {
    app: &'static App,
    bytes: usize,
}

impl Call {
    async fn read(&mut self, mut body: Body) -> Result<(), Problem> {
        // Nothing is reserved for this: announcing a body costs the client nothing.
        self.check_size(usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX))?;
        let (began, patience) = (Instant::now(), millis(self.app.caps.body_timeout_ms));
        while !body.is_end_stream() {
            let frame = match body.frame().now_or_never() {
                Some(frame) => frame,
                None => {
                    let due =
                        began + Duration::from_secs_f64(self.body.len() as f64 / SLOWEST_BYTES_PER_SECOND);
                    // Boxed, since most requests never wait, and a small future is quicker to allocate.
                    Box::pin(timeout_at(due.min(Instant::now()) + patience, body.frame()))
                        .await
                        .map_err(|_| self.too_slow())?
                }
            };
            let Some(frame) = frame else { break };
            let broken =
                |_| Code::MalformedRequest.because("the body ended early, or its chunks are malformed");
            if let Some(data) = frame.map_err(broken)?.data_ref() {
                let bytes = self.body.len() + data.len();
                self.check_size(bytes)?;
                self.held.raise_to(bytes)?;
                self.body.extend_from_slice(data);
            }
        }
        if self.held.bytes > 0 {
            // However much it needs, a body that is alone gets in.
            self.held.raise_to(size_with_copies(&self.body, &self.uri).min(self.app.caps.max_held_bytes))?;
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

    fn too_slow(&self) -> Problem {
        let detail =
            format!("the body stalled or trickled after {} bytes; send it without pauses", self.body.len());
        Code::RequestTimeout.because(detail).past_limit("body_timeout_ms")
    }
}

/// The most that a body takes once it has been decoded, and the escapes in its JSON strings undone.
fn size_with_copies(body: &[u8], uri: &Uri) -> usize {
    /// As from Latin-1's euro sign to UTF-8's.
    const MOST_GROWTH: usize = 3;
    let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let is_read_in_place = str::from_utf8(body).is_ok() && query.all(|(name, _)| name != "encoding");
    let decoded = if is_read_in_place { 0 } else { MOST_GROWTH * body.len() };
    let unescaped = if body.contains(&b'\\') { decoded.max(body.len()) } else { 0 };
    body.len() + decoded + unescaped
}

impl Held {
    /// Raises it to `bytes`.
    fn raise_to(&mut self, bytes: usize) -> Result<(), Problem> {
        let more = bytes.saturating_sub(UNCOUNTED_BYTES) - self.bytes;
        let most = self.app.caps.max_held_bytes;
        let add = |held: usize| Some(held + more).filter(|&total| total <= most);
        if more == 0 || self.app.held_bytes.fetch_update(Relaxed, Relaxed, add).is_ok() {
            self.bytes += more;
            return Ok(());
        }
        let detail =
            format!("this body and those in progress need over {most} bytes of memory; try again shortly");
        Err(Code::Overloaded.because(detail).past_limit("max_held_bytes"))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.app.held_bytes.fetch_sub(self.bytes, Relaxed);
        }
    }
}

impl FromRequest<&'static App> for Call {
    type Rejection = Problem;

    async fn from_request(request: Request, &app: &&'static App) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        headers::refuse_wrapped_body(&head.headers)?;
        let mut call = Self {
            app,
            is_get: head.method != Method::POST,
            body: Vec::new(),
            uri: head.uri,
            headers: head.headers,
            held: Held { app, bytes: 0 },
        };
        // A cache knows a GET by its address alone, so a body must not change the reply.
        if !call.is_get {
            call.read(body).await?;
        }
        Ok(call)
    }
}
