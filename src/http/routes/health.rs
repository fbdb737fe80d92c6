//! The routes for operators.

use std::sync::atomic::Ordering::Relaxed;

use axum::{extract::State, response::Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    api::{
        Problem,
        batch::{MAX_ID_BYTES, MAX_RESULT_BYTES},
        fields::{MAX_JSON_BYTES, MAX_JSON_DEPTH},
    },
    explorer::Loaded,
    http::{
        app::App,
        respond,
        settings::{Caps, MAX_HEADER_BYTES},
    },
    notation::records::MAX_TAG_BYTES,
};

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Info {
    version: &'static str,
    /// The vector instructions in use: `portable`, `avx2`, `avx512` or `neon`.
    kernel: &'static str,
    limits: Limits,
    archive: Loaded,
    book: Books,
}

/// The embedded book and any of `--book`.
#[derive(Serialize, ToSchema)]
struct Books {
    positions: usize,
}

#[derive(Serialize, ToSchema)]
struct Limits {
    /// The most threads that search at once
    threads: usize,
    /// The most memory for search tables, in MiB
    hash_mb: usize,
    #[serde(flatten)]
    caps: Caps,
    max_header_bytes: usize,
    max_json_depth: usize,
    /// The longest array or object in a request
    max_json_bytes: usize,
    /// The most for all the tags of a game
    max_tag_bytes: usize,
    /// The longest id of a line of a batch
    max_id_bytes: usize,
    /// The longest result of a line of a batch
    max_result_bytes: usize,
}

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "operations", responses((status = 200, description = "It is", body = Health)))]
pub async fn healthz() -> Response {
    respond::json(&Health { status: "ok" })
}

/// Whether it wants new requests
///
/// Turns to 503 when the service has been told to stop.
#[utoipa::path(get, path = "/readyz", tag = "operations", responses((status = 200, description = "It does", body = Health)))]
pub async fn readyz(State(app): State<&'static App>) -> Result<Response, Problem> {
    if app.is_ready.load(Relaxed) { Ok(healthz().await) } else { Err(Problem::stopped()) }
}

/// The version, the kernel, the limits and the games
#[utoipa::path(get, path = "/v1/info", tag = "operations", responses((status = 200, description = "What is running", body = Info)))]
pub async fn info(State(app): State<&'static App>) -> Response {
    let options = app.api.engine().options();
    let limits = Limits {
        threads: options.threads.get(),
        hash_mb: options.table_bytes >> 20,
        caps: app.caps,
        max_header_bytes: MAX_HEADER_BYTES,
        max_json_depth: MAX_JSON_DEPTH,
        max_json_bytes: MAX_JSON_BYTES,
        max_tag_bytes: MAX_TAG_BYTES,
        max_id_bytes: MAX_ID_BYTES,
        max_result_bytes: MAX_RESULT_BYTES,
    };
    respond::json(&Info {
        version: env!("CARGO_PKG_VERSION"),
        kernel: options.kernel.name(),
        limits,
        archive: app.archive,
        book: Books { positions: app.api.engine().books().iter().map(|book| book.positions().len()).sum() },
    })
}

/// Prometheus metrics
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((status = 200, description = "The metrics", body = String, content_type = "application/openmetrics-text")),
)]
pub async fn metrics(State(app): State<&'static App>) -> Response {
    respond::with_type("application/openmetrics-text; version=1.0.0; charset=utf-8", app.report())
}
