//! The board page.

use axum::{
    http::Uri,
    response::{Html, IntoResponse, Response},
};

use super::routes::not_found;
use crate::operations::Problem;

/// The board, in a browser
#[utoipa::path(
    get, path = "/", tag = "operations",
    responses((status = 200, description = "A client of this API", body = String, content_type = "text/html")),
)]
pub async fn board_page() -> Response {
    Html("<!doctype html><title>Othello</title><a href=docs>API</a>").into_response()
}

pub async fn file(uri: Uri) -> Result<Response, Problem> {
    Err(not_found(&uri))
}
