use std::{
    io::{BufRead, BufReader, Read, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::{
    fixtures::*,
    server::{Server, othello, read_to_close},
};

const PATH: &str = "/v1/batch";

#[test]
fn lines_are_answered_in_order_as_their_routes_would_answer() {
    let server = Server::with("--threads 4");
    let boards: Vec<_> = (0..200).map(|seed| random_game(seed, 4 + seed as usize % 11).1).collect();
    let line =
        |(id, board)| format!("{}\n", json!({"id": id, "op": "solve", "policy": "perfect", "board": board}));
    let reply = server.post(PATH, boards.iter().enumerate().map(line).collect::<String>());
    assert_eq!(reply.header("content-type"), "application/x-ndjson");
    assert_eq!(reply.json_lines().len(), 200);
    for (id, line) in reply.json_lines().iter().enumerate() {
        let alone = server.ask("/v1/solve?policy=perfect", json!({"board": boards[id]})).json();
        assert_eq!((&line["id"], &line["result"]["score"]), (&json!(id), &alone["score"]));
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let lines: [&[u8]; 7] = [
        b"{broken",
        b"",
        br#"{"id": {"any": [1]}, "op": "play", "board": "start", "move": "a1"}"#,
        br#"{"id": 4, "op": "dance"}"#,
        b"{\"id\": \"\xff\"}",
        br#"{"op": "solve", "board": "start", "policy": "perfect", "time_limit_ms": 5}"#,
        br#"{"id": "last", "op": "analyze", "board": "start", "depth": 1}"#,
    ];
    let replies = Server::start().post(PATH, lines.join(&b'\n')).json_lines();
    let summary = |reply: &Value| json!([reply["id"], reply["error"]["code"], reply["error"]["line_number"]]);
    let expected = json!([
        [null, "malformed_request", 1],
        [{"any": [1]}, "illegal_move", 3],
        [4, "invalid_request", 4],
        [null, "malformed_request", 5],
        [null, "not_solved_in_time", 6],
        ["last", null, null],
    ]);
    assert_eq!(replies.iter().map(summary).collect::<Value>(), expected);
}

#[test]
fn a_batch_may_be_saved_in_any_way() {
    let server = Server::start();
    let batch = "{\"op\": \"legal-moves\", \"board\": \"start\"}\n".repeat(2);
    let expected = server.post(PATH, batch.clone()).json_lines();
    for body in as_people_save(&batch) {
        assert_eq!(server.post(PATH, body).json_lines(), expected);
    }
    assert!(server.post(PATH, batch.replace('\n', "")).text().contains("--data-binary"));
    assert_eq!(server.post(PATH, "\n".repeat(100_000)).text(), "");
}

#[test]
fn it_streams_uses_every_thread_shares_them_and_stops_when_the_client_leaves() {
    let server = Server::with("--threads 3");
    let batch =
        format!("{{\"op\": \"legal-moves\", \"board\": \"start\"}}\n{}", format!("{HOPELESS}\n").repeat(100));
    let mut reply = BufReader::new(server.begin(PATH, &batch));
    assert!(reply.by_ref().lines().any(|line| line.unwrap().contains("playing")));
    server.await_metric("searches_running", 3);
    assert_eq!(server.ask("/v1/solve?policy=perfect", json!({"board": MUST_PASS})).json()["score"], -48);
    drop(reply);
    server.await_metric("searches_running", 0);
}

#[test]
fn a_client_may_send_everything_before_it_reads() {
    let server = Server::start();
    let batch = format!("{:200}\n", r#"{"op": "legal-moves", "board": "start"}"#).repeat(40_000);
    let reply = read_to_close(server.begin(PATH, &batch));
    assert!(reply.len() > 40_000 * 400 && reply.ends_with("\r\n0\r\n\r\n"));
}

#[test]
fn a_program_on_a_pipe_gets_each_reply_before_it_sends_the_next_line() {
    let mut batch = othello().arg("batch").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut requests = batch.stdin.take().unwrap();
    let mut replies = BufReader::new(batch.stdout.take().unwrap()).lines();
    for (id, line_end) in ["\n", "\r\n", "\r"].into_iter().enumerate() {
        requests
            .write_all(
                format!("{}{line_end}", json!({"id": id, "op": "legal-moves", "board": "start"})).as_bytes(),
            )
            .unwrap();
        assert!(replies.next().unwrap().unwrap().starts_with(&format!("{{\"id\":{id},\"result\":")));
    }
    drop(requests);
    assert!(batch.wait().unwrap().success());
}
