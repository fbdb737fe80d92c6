//! The route of an operation.

use axum::{
    extract::{Request, State},
    response::Response,
    routing::{MethodFilter, on},
};
use utoipa_axum::router::UtoipaMethodRouter;

use super::live;
use crate::{
    api::{Problem, entry::Entry, output::EVENTS},
    http::{answer::answer, app::App, call::Call, openapi::describe_route, respond},
};

pub fn route(entry: &'static Entry) -> UtoipaMethodRouter<&'static App> {
    let methods =
        if entry.fits_in_query { MethodFilter::POST.or(MethodFilter::GET) } else { MethodFilter::POST };
    let (schemas, paths) = describe_route(entry);
    (schemas, paths, on(methods, move |State(app), request| handle(app, entry, request)))
}

async fn handle(app: &'static App, entry: &'static Entry, request: Request) -> Result<Response, Problem> {
    let call = match Call::receive(app, request).await {
        Ok(call) => call,
        Err(problem) => return Ok(respond::and_close(problem)),
    };
    if entry.route.media_types.contains(&EVENTS) {
        Box::pin(live::answer_or_stream(entry, call)).await
    } else {
        answer(entry, call).await
    }
}
