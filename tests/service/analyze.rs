use serde_json::json;

use crate::{fixtures::*, server::Server};

const PATH: &str = "/v1/analyze";

#[test]
fn an_endgame_is_proven_move_by_move() {
    let server = Server::start();
    let reply = server.ask(PATH, json!({"board": ENDGAME, "time_limit_ms": 60_000})).json();
    assert!(
        reply["exact"] == true
            && reply["score"] == 32
            && reply["best_move"] == "g7"
            && reply["line"][0] == "g7"
    );
    let ranking = reply["ranking"].as_array().unwrap();
    assert_eq!(ranking.len(), reply["position"]["legal_moves"].as_array().unwrap().len());
    let b2 = ranking.iter().find(|ranked| ranked["move"] == "b2").unwrap();
    assert!(b2["score"] == 28 && b2["estimate"] == 28.0 && b2["exact"] == true);
    let end = server.ask("/v1/play", json!({"board": ENDGAME, "moves": b2["line"]})).json();
    assert!(b2["line"][0] == "b2" && end["discs"]["black"] == 32 + 28 / 2);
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
    let ranking = &pass.json()["ranking"];
    assert!(ranking[0]["move"] == "pass" && ranking[0]["line"][0] == "pass" && ranking[1].is_null());
    assert!(ranking[0]["score"] == -48 && ranking[0]["exact"] == true);
    assert!(pass.header("cache-control").contains("max-age"));
    let over = server.ask(PATH, json!({"board": "B".repeat(64), "to_move": "white"})).json();
    assert!(
        over["score"] == -64
            && over["exact"] == true
            && over["best_move"].is_null()
            && over["ranking"] == json!([])
    );
}

#[test]
fn top_keeps_only_the_best_moves() {
    let server = Server::start();
    let ranking =
        |top: &str| server.get(&format!("{PATH}?moves=f5d6c3d3&depth=5{top}")).json()["ranking"].take();
    let scores = |top| {
        ranking(top)
            .as_array()
            .unwrap()
            .iter()
            .map(|ranked| (ranked["move"].clone(), ranked["estimate"].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(scores("&top=2"), scores("")[..2]);
    assert_eq!(scores("&top=99"), scores(""));
    server.get("/v1/analyze?board=start&top=0").problem(422, "invalid_request", "from 1");
}
