use serde_json::json;

use crate::{fixtures::*, server::Server};

const PATH: &str = "/v1/analyze";

#[test]
fn an_endgame_is_proven_move_by_move() {
    let request = json!({"board": ENDGAME, "time_limit_ms": 60_000});
    let reply = Server::start().ask(PATH, request).json();
    assert!(
        reply["exact"] == true
            && reply["score"] == 32
            && reply["best_move"] == "g7"
            && reply["line"][0] == "g7"
    );
    let ranking = reply["ranking"].as_array().unwrap();
    assert_eq!(ranking.len(), reply["position"]["legal_moves"].as_array().unwrap().len());
    assert!(ranking.contains(&json!({"move": "b2", "score": 28, "exact": true})));
}

#[test]
fn estimates_are_marked_and_not_cached() {
    let server = Server::start();
    let capped = server.get("/v1/analyze?board=start&depth=3&time_limit_ms=60000");
    assert!(capped.json()["depth"] == 3 && capped.json()["exact"] == false);
    assert_eq!(capped.header("cache-control"), "no-store");
    let hurried =
        server.ask(PATH, json!({"board": MOST_MOVES, "to_move": "black", "time_limit_ms": 1})).json();
    assert_eq!(
        hurried["ranking"].as_array().unwrap().iter().filter(|scored| scored["exact"] == false).count(),
        35
    );
    server.get("/v1/analyze?board=start&depth=61").problem(422, "invalid_request", "1 to 60");
}

#[test]
fn a_forced_pass_is_the_one_move_and_a_finished_game_has_none() {
    let server = Server::start();
    let pass = server.get(&format!("{PATH}?board={}&time_limit_ms=60000", MUST_PASS.replace(' ', "+")));
    assert_eq!(pass.json()["ranking"], json!([{"move": "pass", "score": -48, "exact": true}]));
    assert!(pass.header("cache-control").contains("max-age"));
    let over = server.ask(PATH, json!({"board": "B".repeat(64), "to_move": "white"})).json();
    assert!(
        over["score"] == -64
            && over["exact"] == true
            && over["best_move"].is_null()
            && over["ranking"] == json!([])
    );
}
