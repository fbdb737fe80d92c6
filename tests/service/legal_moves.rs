use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

const PATH: &str = "/v1/legal-moves";

#[test]
fn the_start_position_in_full() {
    let reply = Server::start().ask(PATH, json!({"board": "start"}));
    let expected = json!({
        "board": START_ROWS.lines().collect::<Vec<_>>(),
        "to_move": "black",
        "status": "playing",
        "winner": null,
        "discs": {"black": 2, "white": 2, "empty": 60},
        "legal_moves": [
            {"move": "d3", "row": 3, "col": 4, "flips": ["d4"]},
            {"move": "c4", "row": 4, "col": 3, "flips": ["d4"]},
            {"move": "f5", "row": 5, "col": 6, "flips": ["e5"]},
            {"move": "e6", "row": 6, "col": 5, "flips": ["e5"]},
        ],
    });
    assert_eq!(reply.json(), expected);
}

#[test]
fn every_spelling_of_a_board_gives_the_same_state() {
    let server = Server::start();
    let expected = server.ask(PATH, json!({"board": MOST_MOVES, "to_move": "black"})).json();
    assert_eq!(expected["legal_moves"].as_array().unwrap().len(), 35);

    let text = rows(MOST_MOVES);
    let cells: Vec<Vec<String>> = text.lines().map(|row| row.chars().map(String::from).collect()).collect();
    let labelled = |line: &dyn Fn(usize, String) -> String| -> String {
        cells.iter().zip(1..).map(|(row, number)| line(number, row.join(" "))).collect()
    };
    let diagram = format!("  A B C D E F G H\n{}", labelled(&|number, row| format!("{number} {row}\n")));
    let framed = labelled(&|number, row| format!(" +---------------+\n{number}|{row}|{number}\n"));
    let boards = [
        json!(text.lines().collect::<Vec<_>>()),
        json!(cells),
        json!(text.replace('\n', "/")),
        json!(text.replace('\n', ", ")),
        json!(text.replace('\n', "\r\n")),
        json!(format!("{text}black")),
        json!(format!("{}\n{}", &MOST_MOVES[..32], &MOST_MOVES[32..])),
        json!(cells.concat().join(" ")),
        json!(diagram),
        json!(diagram.replace('\n', "")),
        json!(format!("  a b c d e f g h\n{framed}  a b c d e f g h")),
        json!(MOST_MOVES.to_lowercase().replace('-', "e")),
        json!(MOST_MOVES.replace('B', "*").replace('W', "o").replace('-', "_")),
        json!(MOST_MOVES.replace('B', "⚫\u{fe0f}").replace('W', "⚪").replace('-', ".")),
        json!(format!("{MOST_MOVES} X; A2:+2;")),
    ];
    for (board, side) in boards.iter().zip(["black", "BLACK", "b", "X"].iter().cycle()) {
        assert_eq!(server.ask(PATH, json!({"board": board, "to_move": side})).json(), expected, "{board}");
    }
    assert_eq!(server.ask(PATH, expected.clone()).json(), expected, "a state can be posted back");
}

#[test]
fn a_json_request_may_be_saved_in_any_way() {
    let server = Server::start();
    let request = "{\n\"board\": \"start\",\n\"to_move\": \"white\"\n}\n";
    for body in as_people_save(request) {
        assert_eq!(server.post(PATH, body).json()["legal_moves"][0]["move"], "e3");
    }
}

#[test]
fn the_board_alone_decides_passes_and_the_end() {
    let server = Server::start();
    let outcome = |board: &str| {
        let state = server.ask(PATH, json!({"board": board})).json();
        assert_eq!(state["legal_moves"], json!([]));
        (state["status"].clone(), state["winner"].clone())
    };
    assert_eq!(outcome(MUST_PASS), (json!("must_pass"), Value::Null));
    assert_eq!(outcome(&format!("{} O", "-".repeat(64))), (json!("game_over"), json!("draw")));
    assert_eq!(outcome(&format!("O{} X", "-".repeat(63))), (json!("game_over"), json!("white")));
}

#[test]
fn get_takes_a_query_and_is_cacheable() {
    let server = Server::start();
    let reply = server.get("/v1/legal-moves?board=start&to_move=W");
    assert_eq!(reply.json(), server.ask(PATH, json!({"board": "start", "to_move": "white"})).json());
    assert!(reply.header("cache-control").contains("max-age"));
    assert_eq!(server.get("/v1/legal-moves?board=x").header("cache-control"), "");
}

#[test]
fn a_bad_board_is_refused_with_the_place_and_never_guessed_at() {
    let server = Server::start();
    let uneven =
        format!("{}/{}/{}", &MOST_MOVES[..7], &MOST_MOVES[7..16], rows(MOST_MOVES)[18..].replace('\n', "/"));
    let mut short_row: Vec<_> = START_ROWS.lines().collect();
    short_row[2] = "-------";
    for (board, mentions) in [
        (json!(short_row), "row 3 has 7 cells, expected 8"),
        (json!(uneven), "row 1 has 7 cells"),
        (json!(&START_ROWS[9..]), "7 rows, expected 8"),
        (json!(["--------"]), "expected 8"),
        (json!(&MOST_MOVES[1..]), "63 cells, expected 64"),
        (json!(&ENDGAME[1..]), "63 cells, expected 64"),
        (json!("B ".repeat(65)), "65 cells"),
        (json!(MOST_MOVES.replacen('W', "?", 1)), "row 2, column 3 is '?'"),
        (json!("0".repeat(64)), "what 0 means"),
        (json!(vec![[0; 8]; 8]), "what 0 means"),
        (json!(vec![["BW"; 8]; 8]), "expected one cell"),
    ] {
        let problem = server.ask(PATH, json!({"board": board, "to_move": "black"})).problem(
            422,
            "invalid_board",
            mentions,
        );
        assert!(problem["pointer"].as_str().unwrap().starts_with("/board"));
    }
}

#[test]
fn the_side_to_move_is_never_guessed() {
    let server = Server::start();
    for (body, mentions) in [
        (json!({"board": MOST_MOVES}), "to_move is missing"),
        (json!({"board": MOST_MOVES, "to_move": "red"}), "black or white"),
        (json!({"board": ENDGAME, "to_move": "white"}), "says black"),
    ] {
        assert_eq!(server.ask(PATH, body).problem(422, "invalid_request", mentions)["pointer"], "/to_move");
    }
}
