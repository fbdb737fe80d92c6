//! Errors that any route can give.

use serde_json::{Value, json};

use crate::server::{Server, send};

#[test]
fn broken_json_and_encodings_are_malformed() {
    let server = Server::start();
    let bodies: [(&[u8], _); 5] = [
        (br#"{"board": "#, "line 1"),
        (br#"{"board": "start"} x"#, "trailing"),
        (b"{'board': 'start'}", "double quotes"),
        (b"{\"board\": \"\xff\"}", "byte 12"),
        (b"\xff\xfe{", "UTF-16"),
    ];
    for (body, mentions) in bodies {
        server.post("/v1/legal-moves", body).problem(400, "malformed_request", mentions);
    }
    send(server.request("/v1/play", "x").header("content-encoding", "gzip")).problem(
        400,
        "malformed_request",
        "compressed",
    );
}

#[test]
fn fields_are_refused_by_name() {
    let server = Server::start();
    let typo = server.ask("/v1/solve", json!({"board": "start", "polcy": "x"})).problem(
        422,
        "invalid_request",
        "polcy",
    );
    assert_eq!(typo["pointer"], "/polcy");
    server.get("/v1/solve?board=start&polcy=x").problem(422, "invalid_request", "polcy");
    server.ask("/v1/solve", json!({"board": 7})).problem(422, "invalid_request", "board: expected a string");
    server.ask("/v1/solve", json!([])).problem(422, "invalid_request", "object");
    server.ask("/v1/solve", json!({})).problem(422, "invalid_request", "board is missing");
}

#[test]
fn an_option_may_stand_in_both_places_if_it_agrees() {
    let server = Server::start();
    let body = json!({"board": "start", "policy": "greedy"});
    assert_eq!(server.ask("/v1/solve?policy=greedy", body.clone()).json()["policy"], "greedy");
    server.ask("/v1/solve?policy=perfect", body).problem(422, "invalid_request", "twice");
}

#[test]
fn wrong_paths_and_methods_say_what_would_be_right() {
    let server = Server::start();
    server.get("/v1/moves").problem(404, "not_found", "/v1/legal-moves");
    let reply = server.get("/v1/replay");
    reply.problem(405, "method_not_allowed", "takes POST");
    assert_eq!(reply.header("allow"), "POST");
}

#[test]
fn an_error_quotes_little_of_the_input_and_no_control_characters() {
    let server = Server::start();
    let nasty = format!("\u{1b}[2J{}", "x".repeat(100_000));
    for body in [json!({"board": "start", "to_move": nasty}), json!({&nasty: 1})] {
        let reply = server.ask("/v1/legal-moves", body);
        assert!(reply.body.len() < 400);
        assert!(!reply.problem(422, "invalid_request", "[2J")["detail"].as_str().unwrap().contains('\u{1b}'));
    }
}

#[test]
fn damaged_requests_never_fail_the_server() {
    let server = Server::with("--max-time-ms 2");
    let mut dice = fastrand::Rng::with_seed(9);
    let script = crate::script::two_games().0;
    let list = crate::solve::list_of(&[crate::fixtures::MUST_PASS]);
    let play =
        json!({"board": vec![["B", "W", "-", "⚫", "-", "-", "-", "-"]; 8], "to_move": "b", "moves": ["c1"]});
    let samples = [
        ("/v1/script", script),
        ("/v1/solve", list),
        ("/v1/play", play.to_string()),
        ("/v1/review", "1. f5 d6".into()),
    ];
    for (path, sample) in samples.iter().cycle().take(1200) {
        let mut body = sample.clone().into_bytes();
        let at = dice.usize(..body.len());
        let inserted = (0..dice.usize(..3)).map(|_| *dice.choice(b"\n\"[]{},/;|019 aMQ-\xe2\xff").unwrap());
        let inserted: Vec<_> = inserted.collect();
        body.splice(at..body.len().min(at + dice.usize(..12)), inserted);
        let status = server.post(path, body.clone()).status;
        assert!(matches!(status, 200 | 400 | 422), "{status} for {}", body.escape_ascii());
    }
}

#[test]
fn a_file_sent_the_wrong_way_is_told_the_right_one() {
    let server = Server::start();
    server.post("/v1/solve", crate::fixtures::MUST_PASS).problem(422, "invalid_request", "/v1/batch");
    let form = server.client.post(server.url("/v1/replay")).header("content-type", "multipart/form-data");
    crate::server::send(form.body("--\r\nf5")).problem(400, "malformed_request", "--data-binary");
}

#[test]
fn no_field_is_lost_among_many() {
    let server = Server::start();
    let padded = |padding: String| {
        format!(r#"{{"board": "{}", {padding} "policy": "perfect"}}"#, crate::fixtures::MUST_PASS)
    };
    for padding in [r#""x": null, "#.repeat(1000), r#""status": 1, "#.repeat(40)] {
        assert_eq!(server.post("/v1/solve", padded(padding)).json()["policy"], "perfect");
    }
    server.post("/v1/solve", padded((0..100).map(|name| format!("\"{name}\": 1, ")).collect())).problem(
        422,
        "invalid_request",
        "over 64 fields",
    );
}

#[test]
fn a_picture_is_refused_as_one_and_never_quoted() {
    let server = Server::start();
    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01";
    for path in ["legal-moves", "script", "solve", "replay", "review"] {
        let (status, code) =
            if path.starts_with("re") { (422, "invalid_game") } else { (400, "malformed_request") };
        let problem =
            server.post(&format!("/v1/{path}"), picture.to_vec()).problem(status, code, "a picture");
        assert!(!problem.to_string().contains("PNG"));
    }
}

#[test]
fn every_fault_has_its_code_and_its_place() {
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
        let reply = server.post(&format!("/v1/{path}"), body.replace('@', crate::fixtures::MUST_PASS));
        let problem: Value = serde_json::from_slice(&reply.body).unwrap();
        assert_eq!(
            (reply.status, json!([problem["code"], problem["pointer"], problem["index"]])),
            (422, expected),
            "{path} {body}"
        );
    }
}
