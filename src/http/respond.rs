//! Replies and problems as HTTP responses.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::{
    body::{Body, Bytes, HttpBody},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::{TryStreamExt, stream};
use serde::Serialize;

use super::admission::Claim;
use crate::api::{
    Code, Freshness, Problem, Reply,
    output::{JSON, write_json},
};

pub const ENCODING: HeaderName = HeaderName::from_static("x-record-encoding");
/// A longer reply is sent in pieces, and counts towards memory.
pub const PIECE_BYTES: usize = 32 * 1024;
/// What sending it takes besides: buffers, and the tables of gzip.
const SENDING_BYTES: usize = 384 * 1024;

/// Marks a response with the limit that it reports, for the metrics.
#[derive(Clone, Copy)]
pub struct PassedLimit(pub &'static str);

pub fn with_type(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Room for what the middleware adds.
    response.headers_mut().reserve(6);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub fn json(reply: &impl Serialize) -> Response {
    with_type(JSON, to_bytes(reply))
}

pub fn to_bytes(reply: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_json(&mut bytes, reply).expect("replies have string keys, and memory takes every write");
    bytes
}

/// The reply to a GET with these `headers`.
pub fn cacheable(Reply { media_type, body, freshness }: Reply, headers: &HeaderMap) -> Response {
    let policy = match freshness {
        Freshness::Lasting => "public, max-age=86400",
        Freshness::Passing => "no-store",
        Freshness::Repeatable => return revalidated(media_type, body.into(), headers),
    };
    let mut response = with_type(media_type, body);
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(policy));
    response
}

/// A cache may keep it, but must ask before each use.
pub fn revalidated(content_type: &str, body: Bytes, headers: &HeaderMap) -> Response {
    // It is weak because a reply may be compressed.
    let tag = format!("W/\"{:016x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(&body));
    let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    let mut kept = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
    if kept.any(|tags| tags == "*" || tags.contains(&tag[2..])) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, [(header::CONTENT_TYPE, content_type)], body).into_response()
    }
}

/// Counts a long reply until it has been sent. It goes in pieces, since hyper would copy a whole one and let go of it.
pub fn counted(mut claim: Claim, mut response: Response) -> Result<Response, Problem> {
    let length = response.body().size_hint().exact().map(|length| length as usize);
    if length.is_some_and(|length| length <= PIECE_BYTES) {
        return Ok(response);
    }
    claim.add(SENDING_BYTES + length.unwrap_or(0))?;
    response.headers_mut().extend(length.map(|length| (header::CONTENT_LENGTH, HeaderValue::from(length))));
    let pieces = move |bytes: Bytes| {
        let _counted = &claim;
        let starts = (0..bytes.len()).step_by(PIECE_BYTES);
        stream::iter(
            starts.map(move |at| Ok::<_, axum::Error>(bytes.slice(at..bytes.len().min(at + PIECE_BYTES)))),
        )
    };
    Ok(response.map(|body| Body::from_stream(body.into_data_stream().map_ok(pieces).try_flatten())))
}

/// Refuses a request whose body may be partly unread. That ends the connection, and a client that is not told so
/// sends its next request there.
pub fn and_close(problem: Problem) -> Response {
    ([(header::CONNECTION, "close")], problem).into_response()
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = with_type(Problem::MEDIA_TYPE, to_bytes(&self));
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
