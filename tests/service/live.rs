//! `/v1/analyze` as server-sent events.

use std::io::{BufRead, BufReader, Read};

use reqwest::blocking::RequestBuilder;
use serde_json::Value;

use crate::server::{Server, send};

fn request(server: &Server, query: &str) -> RequestBuilder {
    server.client.get(server.url(&format!("/v1/analyze?{query}"))).header("accept", "text/event-stream")
}

/// The name and the data of each event, as it arrives.
fn events(stream: impl Read) -> impl Iterator<Item = (String, Value)> {
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    std::iter::from_fn(move || {
        let mut field = |name| lines.find_map(|line| line.strip_prefix(name).map(str::to_owned));
        Some((field("event: ")?, serde_json::from_str(&field("data: ")?).unwrap()))
    })
}

#[test]
fn progress_deepens_and_one_result_ends_it() {
    let server = Server::start();
    let reply = request(&server, "moves=f5d6c3&book=false&time_limit_ms=500")
        .header("accept-encoding", "gzip")
        .send()
        .unwrap();
    assert!(
        reply.headers()["content-type"] == "text/event-stream"
            && reply.headers()["cache-control"] == "no-store"
    );
    let (names, replies): (Vec<_>, Vec<_>) = events(reply).unzip();
    let (last, earlier) = names.split_last().unwrap();
    assert!(last == "result" && earlier.iter().all(|name| name == "progress"), "{names:?}");
    assert!((1..=11).contains(&earlier.len()), "at most twenty a second, but {names:?}");
    assert!(replies.iter().map(|reply| reply["depth"].as_u64().unwrap()).is_sorted());
    assert!(replies.iter().all(|reply| reply["ranking"].as_array().unwrap().len() == 4));
}

#[test]
fn a_bad_request_is_an_ordinary_problem() {
    let server = Server::start();
    send(request(&server, "moves=a1")).problem(422, "illegal_move", "a1");
    send(request(&server, "board=start&time_limit_ms=60001")).problem(422, "invalid_request", "60000");
}

#[test]
fn a_browser_that_reconnects_after_the_result_is_told_to_stop() {
    let server = Server::start();
    let stream = send(request(&server, "board=start&depth=1")).text();
    let id = stream.lines().find_map(|line| line.strip_prefix("id: ")).unwrap();
    assert_eq!(send(request(&server, "board=start&depth=1").header("last-event-id", id)).status, 204);
    assert!(
        server
            .get("/v1/analyze?board=start&depth=1")
            .headers
            .get_all("vary")
            .iter()
            .any(|name| name == "accept")
    );
}

#[test]
fn the_search_stops_when_the_client_leaves() {
    let server = Server::with("--threads 1 --max-time-ms 600000");
    let socket = server.raw(
        "GET /v1/analyze?board=start&book=false&time_limit_ms=600000 HTTP/1.1\r\naccept: text/event-stream\r\n\r\n",
    );
    server.await_metric("searches_running", 1);
    drop(socket);
    server.await_metric("search_places", 0);
}

#[cfg(unix)]
#[test]
fn a_server_that_stops_still_sends_the_result() {
    let mut server = Server::with("--grace-ms 50");
    let mut events = events(request(&server, "board=start&book=false&time_limit_ms=60000").send().unwrap());
    assert_eq!(events.next().unwrap().0, "progress");
    server.signal("TERM");
    let (name, reply) = events.last().unwrap();
    assert!(name == "result" && reply["best_move"].is_string());
    assert!(server.exit_status().success());
}
