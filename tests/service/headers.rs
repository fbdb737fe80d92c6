//! `Accept`, `Accept-Encoding`, `Content-Encoding` and `Content-Type`, in the spellings that HTTP allows.

use crate::{
    fixtures::listing_script,
    server::{Reply, Server, read_to_close, send},
};

/// Runs a script, with one header line for each of `values`.
fn script_with(server: &Server, name: &str, values: &[&str]) -> Reply {
    let request = server.request("/v1/script", listing_script(1));
    send(values.iter().fold(request, |request, &value| request.header(name, value)))
}

#[test]
fn a_client_that_accepts_no_encoding_gets_the_plain_reply_and_its_status() {
    let server = Server::start();
    for (path, status) in [("/v1/legal-moves?board=start", 200), ("/v1/legal-moves", 422), ("/nothing", 404)]
    {
        for accepted in ["identity;q=0", "*;q=0", "br, identity;q=0"] {
            let reply = send(server.client.get(server.url(path)).header("accept-encoding", accepted));
            assert_eq!((reply.status, reply.body), (status, server.get(path).body), "{path} {accepted}");
        }
    }
}

#[test]
fn accept_is_read_with_its_weights() {
    let server = Server::start();
    let cases: [(&[&str], bool); 14] = [
        (&["text/plain, application/json;q=0"], false),
        (&["application/json ; Q=0.000"], false),
        (&["application/json;q=0.5, text/*"], false),
        (&["application/json;q=0, */*"], false),
        (&["text/html,application/xml;q=0.9,*/*;q=0.8"], false),
        (&["*/*"], false),
        (&["nonsense"], false),
        (&["application/json; charset=utf-8"], true),
        (&["Application/JSON"], true),
        (&["application/json, text/plain, */*"], true),
        (&["text/plain, application/json"], true),
        (&["text/plain;q=0, */*"], true),
        (&["nonsense, application/json;q=0.1"], true),
        (&["text/plain;q=0.2", "application/json"], true),
    ];
    for (accept, is_json) in cases {
        let reply = script_with(&server, "accept", accept);
        assert_eq!(reply.text().starts_with('{'), is_json, "{accept:?}");
        assert_eq!(reply.header("content-type") == "application/json", is_json, "{accept:?}");
    }
}

#[test]
fn a_body_is_read_unless_it_is_compressed_or_a_form() {
    let server = Server::start();
    for plain in ["Identity", "identity, IDENTITY", ""] {
        assert_eq!(script_with(&server, "content-encoding", &[plain]).status, 200, "{plain}");
    }
    for compressed in [&["GZIP"][..], &["identity, gzip"], &["identity", "gzip"]] {
        script_with(&server, "content-encoding", compressed).problem(400, "malformed_request", "compressed");
    }
    let form = server.client.post(server.url("/v1/replay")).header("content-type", "Multipart/Form-Data");
    send(form.body("f5")).problem(400, "malformed_request", "forms");
}

#[test]
fn a_declared_charset_is_believed_wherever_a_body_is_text() {
    let server = Server::start();
    let post = |path: &str, charset: &str, body: &[u8]| {
        let content_type = format!("text/plain; charset={charset}");
        send(server.client.post(server.url(path)).header("content-type", content_type).body(body.to_vec()))
    };
    let file = post("/v1/replay", "GBK", b"[Black \"\xc0\xee\xc3\xf7\"]\n1. f5 *").json();
    let fields = b"\"moves\": \"f5\", \"tags\": {\"Black\": \"\xc0\xee\xc3\xf7\"}}";
    let request = post("/v1/replay", "\"gbk\"", &[b"{", &fields[..]].concat()).json();
    let line = post("/v1/batch", "gbk", &[b"{\"op\": \"replay\", ", &fields[..]].concat()).json();
    for reply in [&file, &request, &line["result"]] {
        assert_eq!(reply["games"][0]["tags"]["Black"], "李明");
    }
    post("/v1/replay", "klingon", b"f5").problem(400, "malformed_request", "charset");
}

#[test]
fn a_reply_that_leaves_a_body_unread_says_that_the_connection_closes() {
    let server = Server::start();
    for line in
        ["POST /v1/nothing", "PUT /v1/replay", "POST /healthz", "GET /healthz", "GET /v1/play?moves=f5"]
    {
        let reply = read_to_close(server.raw(&format!("{line} HTTP/1.1\r\ncontent-length: 100\r\n\r\n")));
        assert!(reply.contains("connection: close\r\n"), "{line}: {reply}");
    }
    for reply in [server.get("/v1/nothing"), server.get("/healthz"), server.post("/v1/play", "{}")] {
        assert_eq!(reply.header("connection"), "");
    }
}
