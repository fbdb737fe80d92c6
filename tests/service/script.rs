use serde_json::json;

use crate::{
    fixtures::*,
    server::{Server, send},
};

const PATH: &str = "/v1/script";

pub fn two_games() -> (String, String) {
    let passing = rows(MUST_PASS).replace('X', "B").replace('O', "W");
    let script = format!("2\n{START_ROWS}B\nL\nM34\nQ\n{passing}B\nL\nM57\nL\nQ\n");
    let output = "(3,4) (4,3) (5,6) (6,5)\nBlack -  4 White -  1\n\
        --------\n--------\n---B----\n---BB---\n---BW---\n--------\n--------\n--------\n\n\
        No legal move.\nBlack - 12 White - 51\nNo legal move.\n\
        WWWBBBBW\nWWWWWWWW\nWWWWWBWB\nWWWWBWWB\nWWWWWWWB\nWWWWWWW-\nWWBBWWWB\nWWWWWWWW\n";
    (script, output.into())
}

#[test]
fn text_gives_the_judges_text_however_it_was_saved() {
    let server = Server::start();
    let (script, output) = two_games();
    for body in as_people_save(&script).into_iter().chain([script.to_lowercase().into(), script.into()]) {
        assert_eq!(server.post(PATH, body).text(), output);
    }
}

#[test]
fn json_is_given_for_json_or_on_request() {
    let server = Server::start();
    let (script, output) = two_games();
    let reply = server.ask(PATH, json!({"script": script})).json();
    assert_eq!(reply["output"], output);
    assert_eq!(reply["games"][1]["results"][1]["played"][0]["move"], "pass");
    assert_eq!(send(server.request(PATH, script).header("accept", "application/json")).json(), reply);
}

#[test]
fn commands_get_one_result_each() {
    let reply = Server::start().ask(PATH, json!({"board": "start", "commands": ["m34", "L"]})).json();
    let results = reply["games"][0]["results"].as_array().unwrap();
    assert_eq!((&results[0]["command"], &results[0]["discs"]["black"]), (&json!("M34"), &json!(4)));
    assert_eq!((&results[1]["output"], results.len()), (&json!("(3,3) (3,5) (5,3)\n"), 2));
    assert_eq!(reply["games"][0]["final"]["to_move"], "white");
}

#[test]
fn an_error_names_its_line_and_gives_no_output() {
    let server = Server::start();
    let no_flip = "--------\n--------\n--------\n-BWWB---\n-BWBW---\n-WWBB---\n-BBWW---\n--------\n";
    for (script, code, line, mentions) in [
        (format!("1\n{no_flip}W\nL\nM25\nQ\n"), "illegal_move", 12, "(2,5) flips nothing for white"),
        (format!("1\n\n{START_ROWS}B\n\nM09\nQ\n"), "invalid_script", 13, "\"M09\" is not a command"),
        (format!("1\n{START_ROWS}B\nL\n"), "invalid_script", 11, "must end with Q"),
        (format!("1\n{START_ROWS}L\nQ\n"), "invalid_script", 10, "side to move"),
        (format!("2\n{START_ROWS}B\nQ\n"), "invalid_script", 1, "holds 1"),
        (format!("0\n{START_ROWS}B\nQ\n"), "invalid_script", 2, "count is 0"),
        (format!("{START_ROWS}B\nQ\n"), "invalid_script", 1, "number of games"),
        (format!("1\n{}B\nQ\n", &START_ROWS[1..]), "invalid_board", 2, "row 1 has 7 cells"),
        (format!("1\n{}B\nQ\n", &START_ROWS[9..]), "invalid_board", 9, "7 rows"),
        (two_games().0.replace('\n', ""), "invalid_script", 1, "--data-binary"),
    ] {
        assert_eq!(server.post(PATH, script).problem(422, code, mentions)["line_number"], line, "{mentions}");
    }
    let late = server.ask(PATH, json!({"board": "start", "commands": ["Q", "L"]}));
    assert_eq!(late.problem(422, "invalid_script", "last command")["index"], 1);
}

#[test]
fn an_error_at_the_end_of_a_long_script_still_gives_no_output() {
    let script = listing_script(50_000).replace('Q', "M11\nQ");
    Server::start().post(PATH, script).problem(422, "illegal_move", "line 50011");
}

#[test]
fn an_illegal_move_is_explained_in_the_notation_of_the_script() {
    let server = Server::start();
    let script = format!("1\n{START_ROWS}W\nM11\nQ\n");
    let detail = "(1,1) flips nothing for white; legal moves are (3,5), (4,6), (5,3), (6,4)";
    server.post("/v1/script", script).problem(422, "illegal_move", detail);
    server.ask("/v1/script", json!({"board": "start", "commands": ["M44"]})).problem(
        422,
        "illegal_move",
        "(4,4) is taken",
    );
}
