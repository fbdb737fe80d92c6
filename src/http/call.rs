//! A request with its whole body, read within the limits on size, memory and time.

use std::time::Duration;

use axum::{
    body::{Body, HttpBody},
    extract::Request,
    http::{HeaderMap, Method, Uri},
};
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::{admission::Claim, app::App, headers};
use crate::{
    api::{Code, Problem, batch::Meter, reading::looks_like_json},
    notation::Encoding,
};

/// This much of each request is not counted, so that ordinary ones need not ask.
const UNCOUNTED_BYTES: usize = 4096;
const SLOWEST_BYTES_PER_SECOND: f64 = 65_536.0;

pub struct Call {
    pub app: &'static App,
    pub is_get: bool,
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// That of the body, if the headers declare one.
    pub charset: Option<Encoding>,
    /// It counts the body, and must last as long as what is read from that.
    pub held: Claim,
}

impl Call {
    pub async fn receive(app: &'static App, request: Request) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        headers::refuse_wrapped_body(&head.headers)?;
        let announced_bytes = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        let mut call = Self {
            app,
            is_get: head.method != Method::POST,
            uri: head.uri,
            headers: head.headers,
            body: Vec::new(),
            charset: None,
            // Nothing is reserved yet: announcing a body costs the client nothing.
            held: app.memory.bytes(announced_bytes),
        };
        // A cache knows a GET by its address alone, so a body must not change the reply.
        if !call.is_get {
            call.check_size(announced_bytes)?;
            call.charset = headers::charset(&call.headers)?;
            call.read(body).await?;
        }
        Ok(call)
    }

    pub fn query(&self) -> &str {
        self.uri.query().unwrap_or_default()
    }

    /// Counts so many `bytes` for the request, unless it has more already.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        if bytes <= UNCOUNTED_BYTES {
            return Ok(());
        }
        // Half of the room is enough to keep a second such request out, and leaves some for small ones.
        self.held.raise_to(bytes.min(self.app.memory.room / 2))
    }

    async fn read(&mut self, mut body: Body) -> Result<(), Problem> {
        let began = Instant::now();
        let patience = self.app.patience(self.app.caps.body_timeout_ms);
        while !body.is_end_stream() {
            let due = began + Duration::from_secs_f64(self.body.len() as f64 / SLOWEST_BYTES_PER_SECOND);
            let frame = timeout_at(due.min(Instant::now()) + patience, body.frame()).await;
            let Some(frame) = frame.map_err(|_| self.too_slow())? else { break };
            let broken =
                |_| Code::MalformedRequest.because("the body ended early, or its chunks are malformed");
            if let Some(data) = frame.map_err(broken)?.data_ref() {
                self.add_to_body(data)?;
            }
        }
        if self.body.len() > UNCOUNTED_BYTES {
            self.hold(self.size_with_copies())?;
        }
        Ok(())
    }

    fn add_to_body(&mut self, data: &[u8]) -> Result<(), Problem> {
        let bytes = self.body.len() + data.len();
        self.check_size(bytes)?;
        self.held.raise_to(bytes.saturating_sub(UNCOUNTED_BYTES))?;
        self.body.extend_from_slice(data);
        Ok(())
    }

    /// The most that the body takes once it has been decoded, and the strings of its JSON have been read.
    fn size_with_copies(&self) -> usize {
        /// As from Latin-1's euro sign to UTF-8's.
        const MOST_GROWTH: usize = 3;
        let names_encoding =
            form_urlencoded::parse(self.query().as_bytes()).any(|(name, _)| name == "encoding");
        let is_declared_otherwise = self.charset.is_some_and(|charset| charset != Encoding::UTF_8);
        let is_read_in_place =
            !names_encoding && !is_declared_otherwise && str::from_utf8(&self.body).is_ok();
        let decoded = if is_read_in_place { 0 } else { MOST_GROWTH * self.body.len() };
        let strings = if looks_like_json(&self.body) { decoded.max(self.body.len()) } else { 0 };
        self.body.len() + decoded + strings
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
