//! `/v1/move` and `/v1/outcome`.

use serde_json::json;

use crate::{fixtures::*, server::Server};

#[test]
fn full_strength_plays_the_proven_move() {
    let server = Server::start();
    let reply = server.ask("/v1/move", json!({"board": ENDGAME, "time_limit_ms": 60_000})).json();
    assert!(reply["move"] == "g7" && reply["score"] == 32 && reply["exact"] == true);
    assert_eq!(
        reply["after"],
        server.ask("/v1/legal-moves", json!({"board": ENDGAME, "moves": "g7"})).json()
    );
}

#[test]
fn a_level_has_tenths_up_to_9() {
    let server = Server::start();
    let moves = |level: &str| {
        let ask = |seed| server.get(&format!("/v1/move?moves=f5d6c3d3c4f4c5b3c2&level={level}&seed={seed}"));
        Vec::from_iter((0..30).map(|seed| ask(seed).json()["move"].clone()))
    };
    assert!(moves("1.5") != moves("1") && moves("1.5") != moves("2") && moves("2.0") == moves("2"));
    for level in [json!(0.9), json!(3.55), json!(9.5), json!("3")] {
        let refusal = server.ask("/v1/move", json!({"board": "start", "level": level}));
        refusal.problem(422, "invalid_request", "with tenths up to 9, such as 3.5, not ");
    }
}

#[test]
fn a_ranked_move_has_its_share_whatever_the_search() {
    let server = Server::start();
    let share_of_d3 = |options: &str| {
        let reply = server.get(&format!("/v1/analyze?moves=f5d6c3&{options}")).json();
        let ranking = reply["ranking"].as_array().unwrap();
        ranking.iter().find(|ranked| ranked["move"] == "d3").unwrap()["share"].as_f64().unwrap()
    };
    let from_the_book = share_of_d3("top=1");
    assert!(from_the_book > 0.8 && from_the_book < 1.0);
    assert_eq!([share_of_d3("depth=1"), share_of_d3("depth=7")], [from_the_book; 2]);
}

#[test]
fn only_a_seeded_move_is_repeated_and_cached() {
    let server = Server::start();
    let ask = |seed: &str| server.get(&format!("/v1/move?board=start&level=3&time_limit_ms=60000{seed}"));
    let seeded = ask("&seed=4294967295");
    let free = ask("");
    assert!(seeded.header("cache-control") == "no-cache" && free.header("cache-control") == "no-store");
    assert!((0..20).all(|_| ask("&seed=4294967295").json() == seeded.json()));
    assert!((0..100).any(|_| ask("").json() != free.json()));
    ask("&seed=4294967296").problem(422, "invalid_request", "0 to 4294967295");
    server.get("/v1/move?board=start&level=11").problem(422, "invalid_request", "1 to 10");
}

#[test]
fn a_forced_pass_is_a_move_and_a_finished_game_has_none() {
    let server = Server::start();
    for level in [1, 9, 10] {
        let reply = server.ask("/v1/move", json!({"board": MUST_PASS, "level": level})).json();
        assert!(reply["move"] == "pass" && reply["after"]["to_move"] == "white");
        server.ask("/v1/move", json!({"moves": WIPEOUT, "level": level})).problem(
            422,
            "illegal_move",
            "game is over",
        );
    }
}

#[test]
fn an_outcome_is_for_the_player_to_move() {
    let lines = [
        json!({"op": "outcome", "board": MUST_PASS}),
        json!({"op": "outcome", "board": MUST_PASS, "moves": "g5 pass"}),
        json!({"op": "outcome", "moves": WIPEOUT}),
        json!({"op": "outcome", "moves": "f5f4c3f6g7f7f3h7f8b2h6e7h8g3d7e3f2f1a1c5"}),
    ];
    let replies =
        Server::start().post("/v1/batch", lines.map(|line| line.to_string()).join("\n")).json_lines();
    let told =
        replies.iter().map(|reply| ["outcome", "winner", "best_move"].map(|name| &reply["result"][name]));
    assert_eq!(
        json!(told.collect::<Vec<_>>()),
        json!([
            ["loss", "white", "pass"],
            ["win", "white", "h6"],
            ["loss", "black", null],
            ["draw", "draw", null]
        ])
    );
}

#[test]
fn a_proof_that_runs_out_of_time_gives_its_bounds() {
    let server = Server::start();
    for path in ["/v1/outcome?", "/v1/solve?policy=perfect&"] {
        let problem = server.get(&format!("{path}board=start&time_limit_ms=20")).problem(
            422,
            "not_solved_in_time",
            "60 empty",
        );
        assert_eq!(problem["bounds"], json!({"lower": -64, "upper": 64}));
    }
}
