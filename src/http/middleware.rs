//! What happens around every request. The layers wrap the whole router, which keeps them unboxed.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::{Body, Bytes, HttpBody},
    http::{HeaderName, HeaderValue, Request, Response, StatusCode, header},
    response::IntoResponse,
};
use futures_util::TryFutureExt;
use hyper::{body::Incoming, service::Service};
use tower::ServiceBuilder;
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{
        CompressionLayer,
        predicate::{NotForContentType, Predicate, SizeAbove},
    },
    cors::{AllowHeaders, AllowOrigin, Any, CorsLayer},
    request_id::{MakeRequestId, PropagateRequestIdLayer, RequestId, SetRequestIdLayer},
    trace::TraceLayer,
};

use super::{
    app::App,
    respond::{ENCODING, PassedLimit, and_close},
    routes,
};
use crate::api::Problem;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_REQUEST_ID: usize = 128;
/// Smaller replies fit in a few packets, and compressing them costs more than it saves.
const COMPRESS_ABOVE_BYTES: u64 = 4096;

/// The whole service, as a connection needs it.
pub trait Stack:
    Service<Request<Incoming>, Response = Response<Body>, Error = Infallible, Future: Send>
    + Clone
    + Send
    + 'static
{
}

impl<S> Stack for S where
    S: Service<Request<Incoming>, Response = Response<Body>, Error = Infallible, Future: Send>
        + Clone
        + Send
        + 'static
{
}

pub fn stack(app: &'static App, router: Router<&'static App>) -> impl Stack + use<> {
    let trace = TraceLayer::new_for_http()
        .make_span_with(span)
        .on_request(())
        .on_eos(())
        .on_body_chunk(())
        .on_failure(());
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    let layered = ServiceBuilder::new()
        .map_request(drop_unsafe_request_id)
        .layer(SetRequestIdLayer::new(REQUEST_ID, RandomId))
        .layer(PropagateRequestIdLayer::new(REQUEST_ID))
        .layer(trace)
        .map_response(restore_status)
        .layer(compression.compress_when(
            SizeAbove::new(COMPRESS_ABOVE_BYTES).and(NotForContentType::SSE).and(NotForContentType::IMAGES),
        ))
        .map_response(remember_status)
        .option_layer(cors(&app.origins))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .service(router.with_state::<()>(app));
    hyper::service::service_fn(move |request: Request<Incoming>| {
        let began = Instant::now();
        let route = routes::template_of(request.uri().path());
        let leaves_body = !request.body().is_end_stream() && !routes::reads_body(request.method(), route);
        // The router and these layers are always ready. Waiting for that would double the size of the future.
        let response = tower::Service::call(&mut layered.clone(), request);
        response.map_ok(move |response| {
            let response = observe(app, route, began.elapsed(), response);
            if leaves_body { and_close(response) } else { response }
        })
    })
}

fn observe<B>(app: &App, route: &'static str, time: Duration, response: Response<B>) -> Response<Body>
where
    B: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static,
{
    app.metrics.count_request(route, response.status(), time);
    if let Some(&PassedLimit(limit)) = response.extensions().get() {
        app.metrics.count_refusal(limit);
    }
    if response.status() == StatusCode::INTERNAL_SERVER_ERROR {
        tracing::error!(request_id = id_of(response.headers().get(REQUEST_ID)), route, "a request failed");
    }
    response.map(Body::new)
}

/// Compression overwrites the status with 406 if `Accept-Encoding` rules everything out, though the work is
/// done by then. RFC 9110 allows a plain reply instead. A 200 goes unmarked, which spares it an allocation.
fn remember_status<B>(mut response: Response<B>) -> Response<B> {
    let status = response.status();
    if status != StatusCode::OK {
        response.extensions_mut().insert(status);
    }
    response
}

fn restore_status<B>(mut response: Response<B>) -> Response<B> {
    *response.status_mut() = response.extensions().get().copied().unwrap_or(StatusCode::OK);
    response
}

fn span(request: &Request<Incoming>) -> tracing::Span {
    tracing::debug_span!(
        "request",
        request_id = id_of(request.headers().get(REQUEST_ID)),
        method = %request.method(),
        path = request.uri().path(),
    )
}

fn id_of(header: Option<&HeaderValue>) -> &str {
    header.and_then(|id| id.to_str().ok()).unwrap_or_default()
}

/// A client's or a proxy's id is kept only if it is plain enough to log and to echo.
fn drop_unsafe_request_id(mut request: Request<Incoming>) -> Request<Incoming> {
    let is_plain = |id: &HeaderValue| {
        (1..=LONGEST_REQUEST_ID).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:=/+".contains(byte))
    };
    if !request.headers().get(REQUEST_ID).is_none_or(is_plain) {
        request.headers_mut().remove(REQUEST_ID);
    }
    request
}

/// Sixteen random digits: unique enough to find a log line, and no system call.
#[derive(Clone)]
struct RandomId;

impl MakeRequestId for RandomId {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        Some(RequestId::new(fastrand::u64(10_u64.pow(15)..10_u64.pow(16)).into()))
    }
}

fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods(Any)
        .allow_headers(AllowHeaders::mirror_request());
    Some(
        cors.expose_headers([REQUEST_ID, header::RETRY_AFTER, ENCODING]).max_age(Duration::from_secs(86_400)),
    )
}
