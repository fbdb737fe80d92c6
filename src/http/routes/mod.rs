//! The routes. One registration gives both the router and the OpenAPI document.

mod batch;
mod docs;
mod health;
mod live;
mod operation;

use std::sync::LazyLock;

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, Method, Uri, header},
    response::Response,
    routing::get,
};
use utoipa::openapi::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{app::App, openapi, page, respond};
use crate::{
    api::{Code, OPERATIONS, Problem},
    notation::text::quote,
};

/// The files behind `/` and `/docs`, which are no part of the API.
const PAGE_FILES: &str = "/assets/{*file}";
const DOCS_FILES: &str = "/docs/{file}";

static DOCUMENT: LazyLock<OpenApi> = LazyLock::new(|| openapi::finish(documented().into_openapi()));

fn documented() -> OpenApiRouter<&'static App> {
    OPERATIONS
        .iter()
        .map(operation::route)
        .fold(OpenApiRouter::with_openapi(openapi::base()), OpenApiRouter::routes)
        .routes(routes!(batch::run_batch))
        .routes(routes!(health::info))
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
        .routes(routes!(health::metrics))
        .routes(routes!(openapi_as_yaml))
        .routes(routes!(openapi_as_json))
        .routes(routes!(docs::docs_page))
        .routes(routes!(page::board_page))
}

pub fn router() -> Router<&'static App> {
    Router::from(documented())
        .route(PAGE_FILES, get(page::file))
        .route(DOCS_FILES, get(docs::file))
        .route("/docs/", get(docs::without_slash))
        .fallback(async |uri: Uri| not_found(&uri))
        .method_not_allowed_fallback(wrong_method)
}

pub fn openapi_yaml() -> String {
    DOCUMENT.to_yaml().expect("the document holds only plain data")
}

/// This document, as YAML
#[utoipa::path(
    get, path = "/openapi.yaml", tag = "operations",
    responses((status = 200, description = "OpenAPI 3.1", body = Object, content_type = "application/yaml")),
)]
async fn openapi_as_yaml(State(app): State<&'static App>) -> Result<Response, Problem> {
    static YAML: LazyLock<String> = LazyLock::new(openapi_yaml);
    respond::counted(app.memory.bytes(0), respond::with_type("application/yaml", YAML.as_str()))
}

/// This document, as JSON
#[utoipa::path(
    get, path = "/openapi.json", tag = "operations",
    responses((status = 200, description = "OpenAPI 3.1", body = Object)),
)]
async fn openapi_as_json(State(app): State<&'static App>) -> Result<Response, Problem> {
    respond::counted(app.memory.bytes(0), respond::json(&*DOCUMENT))
}

pub struct Template {
    /// It is the label of its metrics.
    pub route: &'static str,
    pub takes_post: bool,
}

pub fn template_of(path: &str) -> Template {
    if let Some((route, item)) = DOCUMENT.paths.paths.iter().find(|(route, _)| *route == path) {
        return Template { route, takes_post: item.post.is_some() };
    }
    let is_in = |folder: &&str| path.starts_with(folder.trim_end_matches("{file}"));
    Template {
        route: [PAGE_FILES, DOCS_FILES].into_iter().find(is_in).unwrap_or("unknown"),
        takes_post: false,
    }
}

fn not_found(uri: &Uri) -> Problem {
    let api: Vec<_> =
        DOCUMENT.paths.paths.keys().map(String::as_str).filter(|path| path.starts_with("/v1")).collect();
    Code::NotFound.because(format!(
        "there is no route {}; try {}, or see /docs",
        quote(uri.path()),
        api.join(", ")
    ))
}

async fn wrong_method(method: Method, uri: Uri, headers: HeaderMap) -> Problem {
    // With CORS on, no preflight gets this far.
    if method == Method::OPTIONS && headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD) {
        return Code::MethodNotAllowed.because(
            "pages of other origins may not call this service; name yours with --cors or OTHELLO_CORS",
        );
    }
    let route = template_of(uri.path()).route;
    let allowed = match DOCUMENT.paths.paths.get(route) {
        Some(item) if item.get.is_none() => "POST",
        Some(item) if item.post.is_some() => "GET or POST",
        _ => "GET",
    };
    Code::MethodNotAllowed.because(format!("{route} takes {allowed}, not {}", quote(method.as_str())))
}
