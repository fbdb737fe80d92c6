//! The OpenAPI document, and Swagger UI to read it with. Addresses are relative, for proxies' prefixes.

use std::{borrow::Cow, sync::Arc};

use axum::{
    http::Uri,
    response::{Html, IntoResponse, Redirect, Response},
};
use utoipa_swagger_ui::Config;

use super::{DOCUMENT, not_found, openapi_yaml};
use crate::{http::respond, operations::Problem};

/// This document, as YAML
#[utoipa::path(
    get, path = "/openapi.yaml", tag = "operations",
    responses((status = 200, description = "OpenAPI 3.1", body = Object, content_type = "application/yaml")),
)]
pub async fn openapi_as_yaml() -> Response {
    static YAML: std::sync::LazyLock<String> = std::sync::LazyLock::new(openapi_yaml);
    respond::with_type("application/yaml", YAML.as_str())
}

/// This document, as JSON
#[utoipa::path(
    get, path = "/openapi.json", tag = "operations",
    responses((status = 200, description = "OpenAPI 3.1", body = Object)),
)]
pub async fn openapi_as_json() -> Response {
    respond::json(&*DOCUMENT)
}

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

pub async fn file(uri: Uri) -> Result<Response, Problem> {
    let (name, content_type) = match uri.path() {
        "/docs/swagger-ui.css" => ("swagger-ui.css", "text/css"),
        "/docs/swagger-ui-bundle.js" => ("swagger-ui-bundle.js", "text/javascript; charset=utf-8"),
        _ => return Err(not_found(&uri)),
    };
    let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default())).ok().flatten();
    let bytes: Cow<'static, [u8]> = file.ok_or_else(|| not_found(&uri))?.bytes;
    Ok(respond::with_caching(respond::with_type(content_type, bytes), true))
}
