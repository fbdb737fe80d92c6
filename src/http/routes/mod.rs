//! The routes. One registration gives both the router and the OpenAPI document.

mod batch;
mod docs;
mod games;
mod health;
mod positions;
mod script;

use std::sync::LazyLock;

use axum::{
    Router,
    http::{HeaderMap, Method, Uri, header},
    routing::get,
};
use utoipa::openapi::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{app::App, openapi, page};
use crate::{
    formats::text::quote,
    operations::{Code, Problem},
};

/// The files behind `/` and `/docs`, which are no part of the API.
const PAGE_FILES: &str = "/assets/{file}";
const DOCS_FILES: &str = "/docs/{file}";

static DOCUMENT: LazyLock<OpenApi> = LazyLock::new(|| openapi::finish(documented().into_openapi()));

fn documented() -> OpenApiRouter<&'static App> {
    OpenApiRouter::with_openapi(openapi::base())
        .routes(routes!(positions::legal_moves, positions::get_legal_moves))
        .routes(routes!(positions::play))
        .routes(routes!(script::run_script))
        .routes(routes!(positions::solve, positions::get_solve))
        .routes(routes!(positions::analyze, positions::get_analyze))
        .routes(routes!(games::replay))
        .routes(routes!(games::review))
        .routes(routes!(batch::run_batch))
        .routes(routes!(health::info))
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
        .routes(routes!(health::metrics))
        .routes(routes!(docs::openapi_as_yaml))
        .routes(routes!(docs::openapi_as_json))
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

/// The route of a path, as a label for metrics.
pub fn template_of(path: &str) -> &'static str {
    let documented = DOCUMENT.paths.paths.keys().map(String::as_str).find(|route| *route == path);
    let folder = || {
        [PAGE_FILES, DOCS_FILES].into_iter().find(|route| path.starts_with(route.trim_end_matches("{file}")))
    };
    documented.or_else(folder).unwrap_or("unknown")
}

pub fn not_found(uri: &Uri) -> Problem {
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
    let route = template_of(uri.path());
    let allowed = match DOCUMENT.paths.paths.get(route).map(|item| (item.get.is_some(), item.post.is_some()))
    {
        Some((true, true)) => "GET or POST",
        Some((false, _)) => "POST",
        _ => "GET",
    };
    Code::MethodNotAllowed.because(format!("{route} takes {allowed}, not {}", quote(method.as_str())))
}
