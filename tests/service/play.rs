use serde_json::json;

use crate::{fixtures::*, server::Server};

const PATH: &str = "/v1/play";

#[test]
fn a_move_can_be_spelled_three_ways() {
    let server = Server::start();
    for action in [json!("d3"), json!("D3"), json!({"row": 3, "col": 4})] {
        let reply = server.ask(PATH, json!({"board": "start", "move": action})).json();
        assert_eq!(
            reply["played"],
            json!([{"player": "black", "move": "d3", "row": 3, "col": 4, "flips": ["d4"]}])
        );
        assert_eq!((&reply["to_move"], &reply["board"][3]), (&json!("white"), &json!("---BB---")));
    }
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let server = Server::start();
    let implied = server.ask(PATH, json!({"board": MUST_PASS, "moves": ["g5"]})).json();
    assert_eq!(implied["played"][0], json!({"player": "black", "move": "pass", "flips": []}));
    assert_eq!(implied["played"][1]["player"], "white");
    assert_eq!(server.ask(PATH, json!({"board": MUST_PASS, "moves": ["PASS", "g5"]})).json(), implied);
    server.ask(PATH, json!({"board": "start", "move": "pass"})).problem(422, "illegal_move", "cannot pass");
}

#[test]
fn an_illegal_move_fails_the_request_and_shows_the_choices() {
    let server = Server::start();
    let reply = server.ask(PATH, json!({"board": "start", "moves": ["f5", "a1"]}));
    let problem =
        reply.problem(422, "illegal_move", "a1 flips nothing for white; legal moves are f4, d6, f6");
    assert_eq!(
        [&problem["index"], &problem["pointer"], &problem["player"]],
        [&json!(1), &json!("/moves/1"), &json!("white")]
    );
    assert_eq!(problem["legal_moves"][0]["move"], "f4");

    let after_pass =
        server.ask(PATH, json!({"board": MUST_PASS, "move": "a1"})).problem(422, "illegal_move", "taken");
    assert_eq!(
        (&after_pass["player"], &after_pass["legal_moves"][0]["move"]),
        (&json!("white"), &json!("g5"))
    );
}

#[test]
fn a_finished_game_takes_no_more_moves() {
    let server = Server::start();
    let moves: Vec<_> = (0..9).map(|turn| &WIPEOUT[2 * turn..][..2]).collect();
    let mut end = server.ask(PATH, json!({"board": "start", "moves": moves})).json();
    assert_eq!((&end["winner"], &end["discs"]["black"]), (&json!("black"), &json!(13)));
    end["move"] = json!("pass");
    server.ask(PATH, end).problem(422, "illegal_move", "the game is over");
}

#[test]
fn what_is_not_a_move_is_refused() {
    let server = Server::start();
    for action in [
        json!("i9"),
        json!(""),
        json!({"row": 0, "col": 4}),
        json!({"row": 259, "col": 4}),
        json!({"row": 3}),
    ] {
        server.ask(PATH, json!({"board": "start", "move": action})).problem(422, "invalid_move", "row");
    }
    server.ask(PATH, json!({"board": "start"})).problem(422, "invalid_request", "move is missing");
    server.ask(PATH, json!({"board": "start", "moves": 5})).problem(422, "invalid_request", "array");
    server.ask(PATH, json!({"board": "start", "move": "f5", "moves": []})).problem(
        422,
        "invalid_request",
        "not both",
    );
}

#[test]
fn moves_from_a_reply_can_be_sent_back() {
    let server = Server::start();
    let choice = &server.ask("/v1/legal-moves", json!({"board": "start"})).json()["legal_moves"][1];
    assert_eq!(server.ask(PATH, json!({"board": "start", "move": choice})).json()["played"][0]["move"], "c4");
    let reply = server.ask(PATH, json!({"board": MUST_PASS, "move": "g5"})).json();
    assert_eq!(server.ask(PATH, json!({"board": MUST_PASS, "moves": reply["played"]})).json(), reply);
    let torn = json!({"move": "c4", "row": 3, "col": 4});
    server.ask(PATH, json!({"board": "start", "move": torn})).problem(422, "invalid_move", "differs");
}

#[test]
fn every_route_takes_a_position_by_its_moves() {
    let server = Server::start();
    let state = server.ask("/v1/legal-moves", json!({"board": "start", "moves": ["f5", "d6", "c3"]})).json();
    assert_eq!(state["discs"], json!({"black": 5, "white": 2, "empty": 57}));
    for moves in ["f5d6c3", "F5+D6+C3", "f5,d6,c3", "f5,+d6,+c3%0A"] {
        assert_eq!(server.get(&format!("/v1/legal-moves?moves={moves}")).json(), state);
        assert_eq!(server.get(&format!("/v1/play?moves={moves}")).json()["board"], state["board"]);
    }
    assert_eq!(server.get("/v1/analyze?moves=f5d6c3&depth=1").json()["position"], state);
    assert_eq!(server.get(&format!("/v1/solve?moves={WIPEOUT}")).json()["score"], -64);
    assert_eq!(server.get("/v1/legal-moves?moves=").json()["discs"]["empty"], 60);
    let from_white = server.get("/v1/legal-moves?board=start&to_move=white&moves=e3").json();
    assert_eq!((&from_white["to_move"], &from_white["discs"]["white"]), (&json!("black"), &json!(4)));
    let script = server.ask("/v1/script", json!({"moves": "f5", "commands": ["L"]})).json();
    assert_eq!(script["output"], "(4,6) (6,4) (6,6)\n");
}

#[test]
fn a_fault_in_a_string_of_moves_is_placed() {
    let server = Server::start();
    let illegal =
        server.get("/v1/analyze?moves=f5a1").problem(422, "illegal_move", "a1 flips nothing for white");
    assert_eq!((&illegal["index"], &illegal["pointer"]), (&json!(1), &json!("/moves")));
    assert_eq!(server.get("/v1/move?moves=f5+d6+z9").problem(422, "invalid_move", "z9")["index"], 2);
    server.get("/v1/analyze?board=f5d6c3").problem(422, "invalid_board", "send them as moves");
}

#[test]
fn states_are_those_before_each_turn() {
    let server = Server::start();
    let moves = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "pass", "e3"];
    let reply = server.ask("/v1/play", json!({"moves": "d3c3b3b2f5a3a1c1e3", "states": true})).json();
    let before = |turn| server.ask("/v1/legal-moves", json!({"moves": moves[..turn]})).json();
    assert_eq!(reply["states"], json!(Vec::from_iter((0..moves.len()).map(before))));

    assert_eq!(server.ask("/v1/play", json!({"moves": [], "states": true})).json()["states"], json!([]));
    assert!(server.get("/v1/play?moves=f5&states=false").json().get("states").is_none());
    let printed = crate::command_line::json_of(&["play", "f5d6", "--states"], "");
    assert_eq!(printed, server.get("/v1/play?moves=f5d6&states=true").json());
}

#[test]
fn a_reply_with_states_can_be_posted_back() {
    let server = Server::start();
    let mut reply = server.get("/v1/play?moves=f5d6&states=true").json();
    assert_eq!(server.ask("/v1/legal-moves", reply.clone()).json()["board"], reply["board"]);
    reply["move"] = "c3".into();
    assert!(server.ask("/v1/play", reply.clone()).json().get("states").is_none());
    assert_eq!(
        server.ask("/v1/play?states=true", reply.clone()).json()["states"][0]["board"],
        reply["board"]
    );
}

#[test]
fn a_move_that_cannot_be_read_has_its_index() {
    let server = Server::start();
    for moves in [json!(["f5", "d6", "c"]), json!("f5d6c")] {
        let refusal = server.ask("/v1/play", json!({"moves": moves}));
        assert_eq!(refusal.problem(422, "invalid_move", "not a move")["index"], 2);
    }
}
