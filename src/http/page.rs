//! The board page: static files, embedded, that use the public API as any other client would.

use axum::{
    http::{HeaderMap, Uri, header},
    response::{IntoResponse, Response},
};
use rust_embed::Embed;

use super::respond;
use crate::{
    api::{Code, Problem},
    notation::text::quote,
};

#[derive(Embed)]
#[folder = "src/http/page"]
struct Files;

/// Trusted Types make the browser refuse `innerHTML` and its like, so a record's tags can only be text.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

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
pub async fn board_page(request: HeaderMap) -> Result<Response, Problem> {
    serve(&request, "index.html")
}

pub async fn file(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    serve(&request, &uri.path()[1..])
}

/// Browsers ask before each use of a file, so an upgrade never mixes old and new modules.
fn serve(request: &HeaderMap, name: &str) -> Result<Response, Problem> {
    let file = Files::get(name)
        .ok_or_else(|| Code::NotFound.because(format!("the page has no file {}", quote(name))))?;
    let content_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    let safety = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((safety, respond::revalidated(&content_type, file.data.into_owned().into(), request)).into_response())
}
