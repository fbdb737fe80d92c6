use serde_json::Value;

use crate::server::{Server, send};

#[test]
fn the_committed_document_is_current() {
    let committed = include_str!("../../openapi.yaml").replace("\r\n", "\n");
    let served = Server::start().get("/openapi.yaml").text();
    assert!(served == committed, "openapi.yaml is stale; run `cargo run -- openapi > openapi.yaml`");
}

#[test]
fn every_route_works_with_its_examples_and_answers_in_a_documented_type() {
    let server = Server::with("--max-time-ms 5000");
    let document = server.get("/openapi.json").json();
    let mut sent = 0;
    let members = |value: &Value| value.as_object().cloned().unwrap_or_default();
    for (path, methods) in members(&document["paths"]) {
        for (method, operation) in members(&methods) {
            let mut replies = Vec::new();
            if method == "get" {
                let parameters = operation["parameters"].as_array().into_iter().flatten();
                let example =
                    |p: &Value| Some(format!("{}={}&", p["name"].as_str()?, p["example"].as_str()?));
                replies.push(
                    server.get(&format!("{path}?{}", parameters.filter_map(example).collect::<String>())),
                );
            }
            for (media_type, content) in members(&operation["requestBody"]["content"])
                .into_iter()
                .filter(|(_, content)| !content["example"].is_null())
            {
                let body = content["example"].as_str().map_or(content["example"].to_string(), str::to_owned);
                // Left to its default, a review would use all of its time.
                let query = if path == "/v1/review" { "?time_limit_ms=200" } else { "" };
                let request =
                    server.client.post(server.url(&path) + query).header("content-type", media_type);
                replies.push(send(request.body(body)));
            }
            assert!(!replies.is_empty(), "{method} {path} has no example");
            for reply in replies {
                let has_error = String::from_utf8_lossy(&reply.body).contains("\"error\":{\"type\"");
                assert!(reply.status == 200 && !has_error, "{method} {path}");
                let media_type = reply.header("content-type").split(';').next().unwrap();
                assert!(
                    operation["responses"]["200"]["content"][media_type].is_object(),
                    "{path} gave {media_type}"
                );
                sent += 1;
            }
        }
    }
    assert!(sent > 20);
}

#[test]
fn the_docs_page_needs_only_this_server() {
    let server = Server::start();
    let page = server.get("/docs").text();
    assert!(!page.contains("//"));
    let files: Vec<_> = page.split('"').filter(|part| part.starts_with("docs/")).collect();
    assert_eq!(files.len(), 2);
    assert!(files.iter().all(|file| server.get(&format!("/{file}")).text().len() > 10_000));
}
