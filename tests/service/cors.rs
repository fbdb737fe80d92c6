//! What a page of another origin can read.

use reqwest::Method;

use crate::server::{Reply, Server, read_to_close, send};

const PAGE: &str = "https://a.example";
const ALLOWED: &str = "access-control-allow-origin";

fn preflight(server: &Server, origin: &str) -> Reply {
    let request = server.client.request(Method::OPTIONS, server.url("/v1/play")).header("origin", origin);
    send(
        request
            .header("access-control-request-method", "POST")
            .header("access-control-request-headers", "content-type"),
    )
}

#[test]
fn it_is_off_until_an_origin_is_named() {
    let refusal = preflight(&Server::start(), PAGE);
    refusal.problem(405, "method_not_allowed", "--cors");
    assert_eq!(refusal.header(ALLOWED), "");

    let server = Server::with("--cors https://a.example,https://b.example/");
    assert_eq!(preflight(&server, "https://b.example").header(ALLOWED), "https://b.example");
    assert_eq!(preflight(&server, "https://c.example").header(ALLOWED), "");
    assert_eq!(preflight(&Server::with("--cors *"), "https://c.example").header(ALLOWED), "*");
}

#[test]
fn a_page_can_read_that_there_are_too_many_connections() {
    let server = Server::with(&format!("--cors {PAGE} --max-connections 1 --header-timeout-ms 600000"));
    // Connections are accepted in order, so this one has the only place.
    let _first = server.raw("");

    let permission = preflight(&server, PAGE);
    assert_eq!((permission.status, permission.header(ALLOWED)), (200, PAGE));
    assert_eq!(permission.header("access-control-allow-headers"), "content-type");

    let ask = |origin| send(server.request("/v1/play", "{}").header("origin", origin));
    let refusal = ask(PAGE);
    refusal.problem(503, "overloaded", "max_connections");
    assert_eq!((refusal.header(ALLOWED), refusal.header("connection")), (PAGE, "close"));
    assert!(refusal.header("access-control-expose-headers").contains("retry-after"));
    assert_eq!(ask("https://c.example").header(ALLOWED), "");
    assert!(read_to_close(server.raw("")).contains("max_connections"), "a silent client is told too");
}

#[test]
fn a_page_can_read_that_its_request_is_too_large() {
    let server = Server::with(&format!("--cors {PAGE} --max-body-bytes 10"));
    let refusal = send(server.request("/v1/play", " ".repeat(11)).header("origin", PAGE));
    assert_eq!((refusal.status, refusal.header(ALLOWED)), (413, PAGE));
}
