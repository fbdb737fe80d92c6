//! Requests as clients of 1.0.0 may spell them, and the errors that they may rely on. Only ever add to this.

use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

/// `@` stands for a small endgame.
fn ask(server: &Server, path: &str, body: &str) -> crate::server::Reply {
    server.post(&format!("/v1/{path}"), body.replace('@', MUST_PASS))
}

fn without_timings(mut reply: Value) -> Value {
    reply.as_object_mut().unwrap().retain(|name, _| !["nodes", "elapsed_ms"].contains(&name.as_str()));
    reply
}

#[test]
fn every_spelling_gets_the_reply_of_the_plain_one() {
    let server = Server::start();
    let groups: [&[(&str, &str)]; 6] = [
        &[
            ("legal-moves", r#"{"board": "start", "to_move": "white"}"#),
            (
                "legal-moves",
                r#"{"board": " Start ", "to_move": " o ", "status": 7, "played": [], "unheard_of": null}"#,
            ),
            ("legal-moves", r#"{"board": "start", "to_move": "W", "to_move": "white"}"#),
            ("legal-moves?board=start&to_move=WHITE", ""),
            ("legal-moves?to_move=w", r#"{"\u0062oard": "st\u0061rt", "to_move": "white"}"#),
        ],
        &[
            ("play", r#"{"board": "start", "move": "d3"}"#),
            ("play", r#"{"board": "start", "move": " D3 ", "moves": null}"#),
            ("play", r#"{"board": "start", "move": {"row": 3.0, "col": 4e0}}"#),
            ("play", r#"{"board": "start", "moves": [{"player": "black", "move": "d3", "flips": ["d4"]}]}"#),
            ("play?move=D3", r#"{"board": "start", "move": {"row": 3, "col": 4}}"#),
        ],
        &[
            ("solve", r#"{"board": "@", "policy": "greedy_no_pass"}"#),
            ("solve", r#"{"board": "@; notes", "policy": " Greedy-No-Pass ", "time_limit_ms": 5000.0}"#),
            (
                "solve?policy=GREEDY_NO_PASS&time_limit_ms=+5000",
                r#"{"board": "@", "policy": null, "time_limit_ms": 5e3}"#,
            ),
        ],
        &[
            ("analyze", r#"{"board": "start", "depth": 2}"#),
            ("analyze?depth=2", r#"{"board": "start", "depth": 2.0}"#),
        ],
        &[
            ("script", r#"{"board": "start", "commands": ["L", "M34"]}"#),
            (
                "script?board=start",
                r#"{"commands": [" l", "m 3 4"], "script": null, "winner": null, "discs": {}}"#,
            ),
        ],
        &[
            ("replay", "f5d6"),
            ("replay?format=TRANSCRIPT", "f5d6"),
            ("replay", r#"{"format": " Transcript", "record": "f5d6"}"#),
            ("replay?record=f5d6", ""),
        ],
    ];
    for group in groups {
        let expected = without_timings(ask(&server, group[0].0, group[0].1).json());
        for (path, body) in &group[1..] {
            assert_eq!(without_timings(ask(&server, path, body).json()), expected, "{path} {body}");
        }
    }
    let lines = "{\"op\": \"legal_moves\", \"board\": \"start\"}\n{\"op\": \" Legal-Moves\", \"board\": \"start\", \"id\": null}";
    assert!(
        ask(&server, "batch", lines).json_lines().iter().all(|line| line["result"]["status"] == "playing")
    );
}

#[test]
fn every_fault_keeps_its_code_and_its_place() {
    let server = Server::start();
    let rows =
        |last: &str| format!(r#"{{"to_move": "b", "board": [{}{last}]}}"#, r#""--------", "#.repeat(7));
    for (path, body, expected) in [
        ("legal-moves", r#"{"bord": "start"}"#, json!(["invalid_request", "/bord", null])),
        ("legal-moves", r#"{"board": true}"#, json!(["invalid_request", "/board", null])),
        ("legal-moves?board=7", "", json!(["invalid_board", "/board", null])),
        ("legal-moves", &rows("7"), json!(["invalid_board", "/board/7", null])),
        (
            "legal-moves",
            &rows(r#"["-", "-", "BW", "-", "-", "-", "-", "-"]"#),
            json!(["invalid_board", "/board/7/2", null]),
        ),
        (
            "legal-moves",
            r#"{"board": "start", "to_move": "b", "to_move": "w"}"#,
            json!(["invalid_request", "/to_move", null]),
        ),
        ("play?move=34", r#"{"board": "start"}"#, json!(["invalid_move", "/move", null])),
        ("play", r#"{"board": "start", "move": 34}"#, json!(["invalid_request", "/move", null])),
        ("play", r#"{"board": "start", "move": {"x": 3}}"#, json!(["invalid_request", "/move", null])),
        (
            "play",
            r#"{"board": "start", "move": {"row": "3", "col": 4}}"#,
            json!(["invalid_move", "/move", null]),
        ),
        ("play", r#"{"board": "start", "move": "a1"}"#, json!(["illegal_move", "/move", 0])),
        ("play", r#"{"board": "start", "moves": ["f5", "z9"]}"#, json!(["invalid_move", "/moves/1", 1])),
        ("play", r#"{"board": "start", "moves": ["f5", null]}"#, json!(["invalid_request", "/moves/1", 1])),
        (
            "solve",
            r#"{"board": "@", "time_limit_ms": "5"}"#,
            json!(["invalid_request", "/time_limit_ms", null]),
        ),
        (
            "solve",
            r#"{"board": "@", "time_limit_ms": 1e30}"#,
            json!(["invalid_request", "/time_limit_ms", null]),
        ),
        ("analyze", r#"{"board": "@", "depth": 2.5}"#, json!(["invalid_request", "/depth", null])),
        ("analyze?depth=-1", r#"{"board": "@"}"#, json!(["invalid_request", "/depth", null])),
        (
            "script",
            r#"{"board": "start", "commands": ["L", "Z"]}"#,
            json!(["invalid_script", "/commands/1", 1]),
        ),
        (
            "script",
            r#"{"board": "start", "commands": ["L", 7]}"#,
            json!(["invalid_request", "/commands/1", 1]),
        ),
        ("script", r#"{"script": "0", "board": "start"}"#, json!(["invalid_request", "/board", null])),
        ("replay", r#"{"record": ["f5"]}"#, json!(["invalid_request", "/record", null])),
        ("review?game=0", "f5", json!(["invalid_request", "/game", null])),
    ] {
        let reply = ask(&server, path, body);
        let problem: Value = serde_json::from_slice(&reply.body).unwrap();
        assert_eq!(
            (reply.status, json!([problem["code"], problem["pointer"], problem["index"]])),
            (422, expected),
            "{path} {body}"
        );
    }
}
