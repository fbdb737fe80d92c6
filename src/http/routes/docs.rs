//! Swagger UI, to read the OpenAPI document with. Addresses are relative, for proxies' prefixes.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, Uri},
    response::{Html, IntoResponse, Redirect, Response},
};
use utoipa_swagger_ui::Config;

use crate::{
    api::{Code, Problem},
    http::{app::App, respond},
};

/// This document, as a page
#[utoipa::path(
    get, path = "/docs", tag = "operations",
    responses((status = 200, description = "It needs no other host", body = String, content_type = "text/html")),
)]
pub async fn docs_page() -> impl IntoResponse {
    Html(include_str!("docs.html"))
}

pub async fn without_slash() -> Redirect {
    Redirect::permanent("../docs")
}

pub async fn file(
    State(app): State<&'static App>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let not_found = || Code::NotFound.because("there is no such file; the page is at /docs");
    let (name, content_type) = match uri.path() {
        "/docs/swagger-ui.css" => ("swagger-ui.css", "text/css"),
        "/docs/swagger-ui-bundle.js" => ("swagger-ui-bundle.js", "text/javascript; charset=utf-8"),
        _ => return Err(not_found()),
    };
    let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default())).ok().flatten();
    let bytes = file.ok_or_else(not_found)?.bytes.into_owned();
    respond::counted(app.memory.bytes(0), respond::revalidated(content_type, bytes.into(), &headers))
}
