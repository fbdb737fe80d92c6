//! What happens around every request. The layers wrap the whole router, which keeps them unboxed.

use std::{convert::Infallible, time::Duration};

use axum::{
    BoxError, Router,
    body::{Bytes, HttpBody},
    http::{HeaderValue, Request, Response, StatusCode, header},
    response::IntoResponse,
};
use futures_util::TryFutureExt;
use hyper::{
    body::Incoming,
    service::{HttpService, service_fn},
};
use tower::{Service, ServiceBuilder};
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{
        CompressionLayer,
        predicate::{NotForContentType, Predicate, SizeAbove},
    },
    cors::{AllowHeaders, AllowOrigin, Any, CorsLayer},
};
use tracing::Instrument;

use super::{
    app::App,
    respond::ENCODING,
    visit::{REQUEST_ID, Visit},
};
use crate::api::Problem;

/// Smaller replies fit in a few packets, and compressing them costs more than it saves.
const COMPRESS_ABOVE_BYTES: u64 = 4096;

/// The whole service, as a connection needs it.
pub trait Stack:
    HttpService<Incoming, ResBody: ReplyBody, Error = Infallible, Future: Send> + Clone + Send + 'static
{
}

impl<S> Stack for S where
    S: HttpService<Incoming, ResBody: ReplyBody, Error = Infallible, Future: Send> + Clone + Send + 'static
{
}

pub trait ReplyBody: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static {}

impl<B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static> ReplyBody for B {}

pub fn stack(app: &'static App, router: Router<&'static App>) -> impl Stack + use<> {
    let is_worth_it =
        SizeAbove::new(COMPRESS_ABOVE_BYTES).and(NotForContentType::SSE).and(NotForContentType::IMAGES);
    let layered = ServiceBuilder::new()
        .map_response(restore_status)
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(is_worth_it))
        .map_response(remember_status)
        .option_layer(cors(&app.origins))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .service(router.with_state::<()>(app));
    service_fn(move |request: Request<Incoming>| {
        let visit = Visit::begin(&request);
        // The router and these layers are always ready. Waiting for that would double the size of the future.
        let response = Service::call(&mut layered.clone(), request).instrument(visit.span.clone());
        response.map_ok(move |mut response| {
            visit.end(&app.metrics, &mut response);
            response
        })
    })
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
