//! The board page: static files, embedded, that use the public API as any other client would.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use axum::{
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::{respond, routes::not_found};
use crate::operations::Problem;

const INDEX: &str = include_str!("index.html");

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

/// Each file's name and text.
const ASSETS: &[(&str, &str)] = embed![
    "analysis-panel.js",
    "api.js",
    "board-view.js",
    "board.css",
    "controls.js",
    "dom.js",
    "game-chooser.js",
    "game.js",
    "graph.js",
    "icon.svg",
    "latest.js",
    "link.js",
    "load-panel.js",
    "main.js",
    "move-list.js",
    "opponents.js",
    "page.css",
    "panels.css",
    "reader.js",
    "record-panel.js",
    "review-panel.js",
    "scoreboard.js",
    "searches.js",
    "setup-panel.js",
    "share.js",
    "store.js",
    "trouble.js",
    "words.js",
];

/// Trusted Types make the browser refuse `innerHTML` and its like, so a record's tags can only be text.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// One tag for all the files. It is weak because a reply may be compressed.
static ETAG: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    (INDEX, ASSETS, CONTENT_SECURITY_POLICY).hash(&mut hasher);
    format!("W/\"{:016x}\"", hasher.finish())
});

/// The board, in a browser
#[utoipa::path(
    get, path = "/", tag = "operations",
    responses(
        (status = 200, description = "A client of this API", body = String, content_type = "text/html", headers(
            ("Cache-Control"), ("Content-Security-Policy"), ("ETag"), ("X-Content-Type-Options"),
        )),
        (status = 304, description = "The copy named in If-None-Match is current"),
    ),
)]
pub async fn board_page(request: HeaderMap) -> Response {
    serve(&request, "text/html; charset=utf-8", INDEX)
}

pub async fn file(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    let wanted = uri.path().strip_prefix("/assets/");
    let (name, text) =
        ASSETS.iter().find(|(name, _)| Some(*name) == wanted).ok_or_else(|| not_found(&uri))?;
    let content_type = match name.rsplit_once('.') {
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(serve(&request, content_type, text))
}

/// Browsers may keep a file but must ask before each use, so an upgrade never mixes old and new modules.
fn serve(request: &HeaderMap, content_type: &'static str, text: &'static str) -> Response {
    let headers = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, ETAG.as_str()),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let kept = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if kept.is_some_and(|tags| tags.contains(ETAG.as_str())) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, respond::with_type(content_type, text)).into_response()
}
