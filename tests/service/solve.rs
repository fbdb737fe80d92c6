use serde_json::json;

use crate::{fixtures::*, server::Server};

const PATH: &str = "/v1/solve";

pub fn list_of(positions: &[&str]) -> String {
    let case = |obf: &&str| {
        let cells = rows(obf).replace(['X', 'B'], "b").replace(['O', 'W'], "w").replace('-', "e");
        cells + if obf.ends_with('X') { "black\n" } else { "white\n" }
    };
    positions.iter().map(case).collect()
}

#[test]
fn greedy_takes_the_most_flips_and_then_the_first_square() {
    let server = Server::start();
    let first_move =
        |board: String| server.ask(PATH, json!({"board": board})).json()["played"][0]["move"].clone();
    assert_eq!(first_move("start".into()), "d3");
    assert_eq!(first_move(format!("XO------{}XOO----- X", "-".repeat(48))), "d8");
}

#[test]
fn the_greedy_policies_differ_when_there_is_no_move() {
    let server = Server::start();
    let board = format!("-{}-", "B".repeat(62));
    let solve = |policy| server.get(&format!("{PATH}?board={board}&to_move=white&policy={policy}")).json();
    let legal = solve("greedy");
    let contest = solve("greedy_no_pass");
    assert_eq!((&legal["score"], &legal["played"]), (&json!(-64), &json!([])));
    assert_eq!((&contest["score"], &contest["played"][0]["move"]), (&json!(-62), &json!("a1")));
}

#[test]
fn perfect_play_gives_a_line_that_ends_on_its_score_with_every_kernel() {
    for kernel in othello::Kernel::available() {
        let server = Server::with(&format!("--kernel {kernel}"));
        assert_eq!(server.get("/v1/info").json()["kernel"], kernel.name());
        for (board, score, winner, first) in [(ENDGAME, 32, "black", "g7"), (MUST_PASS, -48, "white", "pass")]
        {
            let reply = server.ask(PATH, json!({"board": board, "policy": "perfect"})).json();
            assert!(
                reply["score"] == score && reply["winner"] == winner && reply["played"][0]["move"] == first,
                "{reply}"
            );
            assert!(reply["nodes"].as_u64() > Some(0) && reply["elapsed_ms"].is_number());
            let moves: Vec<_> =
                reply["played"].as_array().unwrap().iter().map(|turn| &turn["move"]).collect();
            let replayed = server.ask("/v1/play", json!({"board": board, "moves": moves})).json();
            assert!(replayed["board"] == reply["final"]["board"] && replayed["status"] == "game_over");
        }
    }
}

#[test]
fn running_out_of_time_is_an_error_and_never_an_estimate() {
    let server = Server::with("--max-time-ms 50");
    server.ask(PATH, json!({"board": "start", "policy": "perfect"})).problem(
        422,
        "not_solved_in_time",
        "50 ms",
    );
    let over = server.ask(PATH, json!({"board": "start", "time_limit_ms": 51})).problem(
        422,
        "invalid_request",
        "1 to 50",
    );
    assert_eq!(over["limit"], "max_time_ms");
    server.ask(PATH, json!({"board": "start", "time_limit_ms": 0})).problem(422, "invalid_request", "from 1");
}

#[test]
fn a_list_gets_one_winner_a_line_however_it_was_saved() {
    let drawn = format!("{}{} O", "X".repeat(32), "O".repeat(32));
    let server = Server::start();
    let list = list_of(&[ENDGAME, MUST_PASS, &drawn]);
    let ended = format!("{}EndOfInput\nnot read\n", list.to_uppercase());
    for body in as_people_save(&list).into_iter().chain([ended.into()]) {
        assert_eq!(server.post("/v1/solve?policy=perfect", body).text(), "Black\nWhite\nDraw\n");
    }
    assert_eq!(server.post(PATH, list_of(&[MUST_PASS, &drawn])).text(), "White\nDraw\n");
}

#[test]
fn a_list_fails_whole_with_the_line_at_fault() {
    let server = Server::start();
    let list = list_of(&[MUST_PASS, &format!("{MOST_MOVES} X")]);
    let slow = server.post("/v1/solve?policy=perfect&time_limit_ms=500", list.clone());
    assert_eq!(slow.problem(422, "not_solved_in_time", "500 ms")["line_number"], 10);
    let typo = server.post(PATH, list.replacen("wwwwbwbb", "wwwwbwb", 1));
    assert_eq!(typo.problem(422, "invalid_board", "row 4 has 7 cells")["line_number"], 4);
    server.post(PATH, list.replace('\n', "")).problem(422, "invalid_request", "--data-binary");
    server.post(PATH, "\n").problem(422, "invalid_request", "empty");
}
