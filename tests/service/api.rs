//! The library's API, with no transport, beside the server.

use std::cell::RefCell;

use othello::{
    api::{Api, Code, Request},
    search::{Engine, EngineOptions, StopSignal},
};
use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

fn api() -> Api {
    Api::new(Engine::new(EngineOptions::default()).unwrap())
}

#[test]
fn it_answers_and_refuses_as_the_routes_do() {
    let (api, server) = (api(), Server::start());
    for (name, json) in [
        ("legal-moves", json!({"moves": "f5d6"})),
        ("play", json!({"board": "start", "move": "a1"})),
        ("script", json!({"board": "start", "commands": ["L", "M34", "Q"]})),
        ("solve", json!({"board": ENDGAME})),
        ("move", json!({"moves": "f5", "level": 3, "seed": 1})),
        ("move", json!({"moves": "f5", "level": 11})),
        ("review", json!({"record": WIPEOUT, "depth": 2, "output": "pgn"})),
        ("positions", json!({"record": WIPEOUT, "output": "csv"})),
        ("explorer", json!({"moves": "f5d6c3", "mvoes": 1})),
        ("board.svg", json!({"moves": "f5"})),
    ] {
        let served = server.ask(&format!("/v1/{name}"), json.clone());
        match api.call(name, &json.to_string()) {
            Ok(reply) => {
                assert_eq!((reply.media_type, &reply.body), (served.header("content-type"), &served.body))
            }
            Err(problem) => {
                assert_eq!(json!(problem), serde_json::from_slice::<Value>(&served.body).unwrap())
            }
        }
    }
    assert_eq!(api.call("dance", "{}").unwrap_err().code, Code::NotFound);
}

#[test]
fn a_file_goes_beside_the_options() {
    let request = Request::with_file("replay", r#"{"output": "transcript"}"#, b"1. F5 D6".into()).unwrap();
    assert_eq!(api().answer(request, &StopSignal::default(), None).unwrap().body, b"f5d6\n");
    assert!(Request::with_file("play", "", b"f5".into()).is_err());
}

#[test]
fn progress_is_reported_and_can_cancel_the_work() {
    for (name, is_better) in [("analyze", "/ranking/0/depth"), ("review", "/turns/0/depth")] {
        let (stop, depths) = (StopSignal::default(), RefCell::new(Vec::new()));
        let request =
            Request::new(name, r#"{"moves": "f5d6c3", "book": false, "time_limit_ms": 3600000}"#).unwrap();
        let watch = |json: String| {
            let depth = serde_json::from_str::<Value>(&json).unwrap().pointer(is_better).unwrap().as_u64();
            depths.borrow_mut().push(depth);
            stop.raise();
        };
        let reply: Value =
            serde_json::from_slice(&api().answer(request, &stop, Some(&watch)).unwrap().body).unwrap();
        assert!(reply["finished"] == false && !depths.borrow().is_empty(), "{name}");
    }
    let stop = StopSignal::default();
    stop.raise();
    for (name, json) in
        [("solve", hopeless_solve()), ("replay", json!({"record": "f5\n\n".repeat(99_999)}).to_string())]
    {
        let refusal = api().answer(Request::new(name, &json).unwrap(), &stop, None).unwrap_err();
        assert_eq!(refusal.code, Code::Overloaded);
    }
}
