//! Each limit shows in `/v1/info`, and is named by the Problem that passing it gives.

use std::io::{Cursor, Read, Write};

use reqwest::blocking::Body;
use serde_json::json;

use crate::{
    fixtures::*,
    server::{Server, read_to_close, send, wait_until},
};

/// A server with one limit set.
fn limited(limit: &str, value: u32, other_flags: &str) -> Server {
    let server = Server::with(&format!("--{} {value} {other_flags}", limit.replace('_', "-")));
    // On a connection of its own that closes, so that it counts against no limit afterwards.
    let info = read_to_close(server.raw("GET /v1/info HTTP/1.0\r\n\r\n"));
    assert!(info.contains(&format!("\"{limit}\":{value}")), "{info}");
    server
}

#[test]
fn the_defaults_drop_a_silent_client_within_30_seconds() {
    let limits = &Server::start().get("/v1/info").json()["limits"];
    for name in ["header_timeout_ms", "body_timeout_ms", "write_timeout_ms"] {
        assert!(limits[name].as_u64().unwrap() < 28_000);
    }
}

#[test]
fn a_large_body_is_refused_whether_announced_or_chunked() {
    let server = limited("max_body_bytes", 1000, "");
    assert_eq!(server.post("/v1/legal-moves", format!("{:1000}", r#"{"board": "start"}"#)).status, 200);
    server.post("/v1/script", vec![b'\n'; 1001]).problem(413, "too_large", "max_body_bytes");
    let chunked = server.client.post(server.url("/v1/batch")).body(Body::new(Cursor::new([b'\n'; 1001])));
    send(chunked).problem(413, "too_large", "max_body_bytes");
    // This client cannot read until it has sent everything, and must still get the reply.
    assert!(read_to_close(server.begin("/v1/script", &"\n".repeat(8 << 20))).contains("too_large"));
}

#[test]
fn deep_json_is_refused() {
    let server = Server::start();
    assert_eq!(server.get("/v1/info").json()["limits"]["max_json_depth"], 128);
    server.post("/v1/play", format!("{{\"board\": {}{}}}", "[".repeat(50_000), "]".repeat(50_000))).problem(
        400,
        "malformed_request",
        "recursion limit",
    );
}

#[test]
fn long_json_holds_only_strings_and_numbers() {
    let server = Server::start();
    let most = server.get("/v1/info").json()["limits"]["max_json_bytes"].as_u64().unwrap() as usize;
    let script = |commands| json!({"board": "start", "commands": vec!["L"; commands]});
    assert_eq!(server.ask("/v1/script", script(most / 5)).status, 200);
    server.ask("/v1/script", script(most / 4)).problem(413, "too_large", "max_json_bytes");
    let record =
        json!({"record": format!("f5d6{}", " ".repeat(most)), "depth": 1, "game": 1.0, "skip": null});
    assert_eq!(server.ask("/v1/review", record).status, 200);
}

#[test]
fn a_head_that_is_too_long_or_not_http_is_refused() {
    let server = Server::start();
    let long = "x".repeat(70_000);
    for (head, status) in [
        (format!("GET /healthz HTTP/1.1\r\nx: {long}"), 431),
        (format!("GET /healthz HTTP/1.1{}", "\r\nx: x".repeat(101)), 431),
        ("GET /v1/solve?board=-- X HTTP/1.1".into(), 400),
        ("hello".into(), 400),
    ] {
        let reply = read_to_close(server.raw(&(head + "\r\n\r\n")));
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{reply}");
        assert_eq!(reply.matches("\r\n\r\n").count(), 1, "{reply}");
    }
    server.await_metric("refusals_total{limit=\"max_header_bytes\"}", 2);
}

#[test]
fn connections_past_the_limit_are_told_so() {
    let server = limited("max_connections", 2, "");
    let ask = || read_to_close(server.raw("GET /healthz HTTP/1.0\r\n\r\n"));
    let mut held = Vec::new();
    wait_until("a refusal", || {
        held.push(server.raw(""));
        let reply = ask();
        reply.starts_with("HTTP/1.1 503")
            && reply.contains("max_connections")
            && reply.contains("retry-after")
    });
    drop(held);
    wait_until("room again", || ask().contains("200 OK"));
}

#[test]
fn bodies_held_at_once_are_limited_but_small_requests_go_on() {
    let server = limited("max_held_bytes", 100_000, "--max-body-bytes 100000");
    let stalled = server
        .raw(&format!("POST /v1/script HTTP/1.1\r\ncontent-length: 99999\r\n\r\n{}", " ".repeat(90_000)));
    server.await_metric("held_body_bytes", 90_000 - 4096);
    let large = format!("{:50000}", r#"{"board": "start"}"#);
    server.post("/v1/legal-moves", large.clone()).problem(503, "overloaded", "max_held_bytes");
    assert_eq!(server.ask("/v1/legal-moves", json!({"board": "start"})).status, 200);
    drop(stalled);
    server.await_metric("held_body_bytes", 0);
    assert_eq!(server.post("/v1/legal-moves", large).status, 200);
}

#[test]
fn slow_headers_and_idle_connections_are_closed() {
    let server = limited("header_timeout_ms", 500, "");
    let slow = server.raw("GET /healthz HT");
    let silent = server.raw("");
    let idle = server.raw("GET /healthz HTTP/1.1\r\n\r\n");
    let refusal = read_to_close(slow);
    assert!(refusal.starts_with("HTTP/1.1 408") && refusal.contains("header_timeout_ms"), "{refusal}");
    assert_eq!(read_to_close(silent), "");
    assert!(read_to_close(idle).ends_with("{\"status\":\"ok\"}\n"));
}

#[test]
fn a_body_that_trickles_is_refused() {
    let server = limited("body_timeout_ms", 200, "");
    let mut socket = server.raw("POST /v1/script HTTP/1.1\r\ncontent-length: 1000000\r\n\r\n");
    wait_until("the refusal", || {
        socket.write_all(b"\n").unwrap();
        server.metric("refusals_total{limit=\"body_timeout_ms\"}") == 1.0
    });
    assert!(read_to_close(socket).starts_with("HTTP/1.1 408"));
}

#[test]
fn a_huge_reply_is_streamed_and_dropped_when_nobody_reads_it() {
    let server = limited("write_timeout_ms", 1000, "--max-jobs 1");
    let mut socket = server.begin("/v1/script", &listing_script(1_000_000));
    let mut start = [0; 4096];
    socket.read_exact(&mut start).unwrap();
    assert!(String::from_utf8_lossy(&start).contains("transfer-encoding: chunked"));
    server.await_metric("refusals_total{limit=\"write_timeout_ms\"}", 1);
    server.await_metric("jobs_running", 0);
}

#[test]
fn long_jobs_are_limited_and_do_not_hold_up_other_requests() {
    let server = limited("max_jobs", 1, "");
    let _unread = server.begin("/v1/script", &listing_script(1_000_000));
    server.await_metric("jobs_running", 1);
    server.post("/v1/replay", WIPEOUT).problem(503, "overloaded", "max_jobs");
    assert_eq!(server.get("/v1/legal-moves?board=start").status, 200);
}

#[test]
fn a_body_counts_with_the_copies_that_reading_it_makes() {
    let server = limited("max_held_bytes", 10_000_000, "--max-body-bytes 10000000");
    let padded = |start: &[u8], bytes: usize| [start, &vec![b' '; bytes]].concat();
    let latin1 = padded(b"f5 {Jos\xe9}", 1_500_000);
    let escaped = padded(br#"{"record": "f5\n"}"#, 4_000_000);
    let stalled = server.raw(&format!(
        "POST /v1/script HTTP/1.1\r\ncontent-length: 9999999\r\n\r\n{}",
        " ".repeat(5_000_000)
    ));
    server.await_metric("held_body_bytes", 5_000_000 - 4096);
    for body in [latin1, escaped] {
        let refusal = server.post("/v1/replay", body);
        refusal.problem(503, "overloaded", "max_held_bytes");
        assert_eq!(refusal.header("connection"), "close");
    }
    assert_eq!(server.post("/v1/replay", padded("f5 {José}".as_bytes(), 1_500_000)).status, 200);
    drop(stalled);
    server.await_metric("held_body_bytes", 0);
    assert_eq!(
        server.post("/v1/replay", padded(b"f5 {Jos\xe9}", 9_900_000)).status,
        200,
        "alone, it gets in"
    );
    server.await_metric("held_body_bytes", 0);
    let with_long_reply = padded("f5d6\n".repeat(1000).as_bytes(), 9_900_000);
    assert_eq!(server.post("/v1/replay", with_long_reply).status, 200);
}

#[test]
fn a_long_tag_fails_its_game_in_every_format() {
    let server = Server::start();
    let most = server.get("/v1/info").json()["limits"]["max_tag_bytes"].as_u64().unwrap() as usize;
    for (game, name) in [
        ("[Event \"?\"]\n1. f5 *\n", "Event"),
        ("(;GM[2]PB[?];B[f5])", "PB"),
        ("(;GM[Othello]PB[?]B[f5];)", "PB"),
    ] {
        let longest = "x".repeat(most - 2000);
        let file = game.replace('?', &"x".repeat(most)) + &game.replace('?', &longest);
        let games = &server.post("/v1/replay", file).json()["games"];
        assert_eq!(games[0]["error"]["limit"], "max_tag_bytes", "{game}");
        assert!(games[1]["tags"][name] == longest, "{game}");
    }
}

#[test]
fn a_long_id_fails_its_line() {
    let server = Server::start();
    let most = server.get("/v1/info").json()["limits"]["max_id_bytes"].as_u64().unwrap() as usize;
    let line = |id: &str| format!("{}\n", json!({"id": id, "op": "legal-moves", "board": "start"}));
    let longest = "x".repeat(most - 2);
    let replies = server.post("/v1/batch", line(&format!("{longest}x")) + &line(&longest)).json_lines();
    let error = &replies[0]["error"];
    assert_eq!(
        json!([replies[0]["id"], error["code"], error["limit"], error["pointer"], error["line_number"]]),
        json!([null, "too_large", "max_id_bytes", "/id", 1])
    );
    assert!(replies[1]["id"] == longest && replies[1]["result"].is_object());
}

#[test]
fn a_batch_that_runs_out_of_time_still_answers_every_line() {
    assert_eq!(Server::start().get("/v1/info").json()["limits"].get("max_batch_ms"), None);
    let server = limited("max_batch_ms", 300, "--threads 2 --max-time-ms 3600000");
    let hour = HOPELESS.replace("60000", "3600000");
    let batch: String = (0..5000).map(|id| hour.replace('{', &format!("{{\"id\": {id}, ")) + "\n").collect();
    let replies = server.post("/v1/batch", batch).json_lines();
    assert_eq!(replies.len(), 5000);
    for (id, reply) in replies.iter().enumerate() {
        let summary = json!([reply["id"], reply["error"]["code"], reply["error"]["limit"]]);
        assert_eq!(summary, json!([id, "not_solved_in_time", "max_batch_ms"]));
    }
}
