//! The routes. One registration gives both the router and the OpenAPI document.

mod batch;
mod docs;
mod entry;
mod health;
mod legal_moves;
mod live;
mod route;
mod texts;

use std::sync::LazyLock;

use axum::{
    Router,
    http::{HeaderMap, Method, Uri, header},
    response::Response,
    routing::get,
};
use utoipa::openapi::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use self::{legal_moves::QuickJson, route::Route};
use super::{answer::AsAsked, app::App, openapi, page, respond};
use crate::{
    api::{
        Code, Operation, Problem,
        operations::{
            analyze::Analyze,
            choose::Choose,
            draw::{Png, Svg},
            explore::Explore,
            legal_moves::LegalMoves,
            outcome::Outcome,
            play::Play,
            positions::Positions,
            replay::Replay,
            review::Review,
            script::RunScript,
            solve::Solve,
            winners::Winners,
        },
    },
    notation::text::quote,
};

/// The files behind `/` and `/docs`, which are no part of the API.
const PAGE_FILES: &str = "/assets/{file}";
const DOCS_FILES: &str = "/docs/{file}";

static DOCUMENT: LazyLock<OpenApi> = LazyLock::new(|| openapi::finish(documented().into_openapi()));

fn documented() -> OpenApiRouter<&'static App> {
    OpenApiRouter::with_openapi(openapi::base())
        .routes(Route::<LegalMoves, QuickJson>::new("rules").or_get().documented())
        .routes(Route::<Play>::new("rules").or_get().documented())
        .routes(
            Route::<RunScript>::handled_by("rules", texts::script)
                .called("run_script")
                .or_text(texts::SCRIPT.into())
                .documented(),
        )
        .routes(
            Route::<Solve>::handled_by("search", texts::solve)
                .or_get()
                .or_text(Winners::example())
                .documented(),
        )
        .routes(Route::<Analyze>::with_events("search", live::analyze).documented())
        .routes(Route::<Choose>::new("search").or_get().documented())
        .routes(Route::<Outcome>::new("search").or_get().documented())
        .routes(Route::<Replay, AsAsked>::new("games").or_file().documented())
        .routes(Route::<Review, AsAsked>::new("games").or_file().documented())
        .routes(Route::<Positions, AsAsked>::new("games").or_file().documented())
        .routes(Route::<Explore>::new("games").or_get().documented())
        .routes(Route::<Svg, AsAsked>::new("pictures").or_get().documented())
        .routes(Route::<Png, AsAsked>::new("pictures").or_get().documented())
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
async fn openapi_as_yaml() -> Response {
    static YAML: LazyLock<String> = LazyLock::new(openapi_yaml);
    respond::with_type("application/yaml", YAML.as_str())
}

/// This document, as JSON
#[utoipa::path(
    get, path = "/openapi.json", tag = "operations",
    responses((status = 200, description = "OpenAPI 3.1", body = Object)),
)]
async fn openapi_as_json() -> Response {
    respond::json(&*DOCUMENT)
}

/// The route of a path, as a label for metrics.
pub fn template_of(path: &str) -> &'static str {
    let documented = DOCUMENT.paths.paths.keys().map(String::as_str).find(|route| *route == path);
    let folder = || {
        [PAGE_FILES, DOCS_FILES].into_iter().find(|route| path.starts_with(route.trim_end_matches("{file}")))
    };
    documented.or_else(folder).unwrap_or("unknown")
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
    let route = template_of(uri.path());
    let allowed = match DOCUMENT.paths.paths.get(route).map(|item| (item.get.is_some(), item.post.is_some()))
    {
        Some((true, true)) => "GET or POST",
        Some((false, _)) => "POST",
        _ => "GET",
    };
    Code::MethodNotAllowed.because(format!("{route} takes {allowed}, not {}", quote(method.as_str())))
}
