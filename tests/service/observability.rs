//! Metrics, logs, request ids and compression.

use std::io::Read;

use serde_json::{Value, json};

use crate::{
    fixtures::*,
    server::{Server, send, wait_until},
};

#[test]
fn metrics_count_by_route_template_and_status() {
    let server = Server::start();
    server.get("/v1/legal-moves?board=start");
    server.get("/v1/legal-moves");
    server.get("/secret/1");
    server.get("/secret/2");
    let nodes = server.ask("/v1/solve?policy=perfect", json!({"board": MUST_PASS})).json()["nodes"].as_f64();
    assert_eq!(server.metric(r#"http_requests_total{route="/v1/legal-moves",status="200"}"#), 1.0);
    assert_eq!(
        server.metric(r#"http_request_duration_seconds_count{route="/v1/legal-moves",status="422"}"#),
        1.0
    );
    assert_eq!(server.metric(r#"http_requests_total{route="unknown",status="404"}"#), 2.0);
    assert_eq!(Some(server.metric("search_nodes_total")), nodes);
}

#[test]
fn the_default_log_has_no_line_a_request() {
    let server = Server::start();
    wait_until("the first line", || server.log().contains("started"));
    server.get("/healthz");
    server.get("/nothing");
    assert!(server.log().lines().count() == 1 && !server.log().contains('\u{1b}'), "{}", server.log());
}

#[test]
fn json_logs_carry_the_request_id_of_the_reply() {
    let server = Server::with("--log-level debug --log-format json");
    let id = server.get("/healthz").header("x-request-id").to_owned();
    let mut lines =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
    lines.retain(|line| line["span"]["request_id"] == id);
    assert!(lines[0]["span"]["path"] == "/healthz" && lines[0]["status"] == 200, "{lines:?}");
}

#[test]
fn a_callers_request_id_is_kept_only_if_it_is_plain() {
    let server = Server::start();
    let echo = |id| {
        send(server.client.get(server.url("/nothing")).header("x-request-id", id))
            .header("x-request-id")
            .to_owned()
    };
    assert_eq!(echo("trace-17"), "trace-17");
    assert_eq!(echo("a\" level=ERROR").len(), 16);
    assert_ne!(echo(""), echo(""));
}

#[test]
fn large_replies_are_compressed_on_request() {
    let server = Server::start();
    let gzip = |script: String| send(server.request("/v1/script", script).header("accept-encoding", "gzip"));
    let reply = gzip(listing_script(2000));
    let mut text = String::new();
    flate2::read::GzDecoder::new(reply.body.as_slice()).read_to_string(&mut text).unwrap();
    assert_eq!(text, server.post("/v1/script", listing_script(2000)).text());
    assert_eq!(gzip(listing_script(1)).header("content-encoding"), "");
}

#[test]
fn a_compressed_batch_still_streams() {
    let server = Server::start();
    let batch =
        format!("{{\"op\": \"legal-moves\", \"board\": \"start\"}}\n{}", format!("{HOPELESS}\n").repeat(100));
    let reply = server.request("/v1/batch", batch).header("accept-encoding", "gzip").send().unwrap();
    let mut start = [0; 20];
    flate2::read::GzDecoder::new(reply).read_exact(&mut start).unwrap();
    assert_eq!(&start, br#"{"id":null,"result":"#);
}
