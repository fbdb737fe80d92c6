//! A position, sent where a file of games is expected.

use othello::Position;
use serde_json::{Value, json};

use crate::{
    command_line::{failure_of, json_of},
    fixtures::*,
    server::Server,
};

fn setup_of(state: &Value) -> Value {
    json!({"board": state["board"], "to_move": state["to_move"]})
}

fn spaced(cells: &str, separator: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(separator) + "\n";
    rows(cells).lines().map(row).collect()
}

/// Values of `board` that name no side.
fn bare_boards() -> Vec<Value> {
    let cells = &ENDGAME[..64];
    let rows = Vec::from_iter(rows(cells).lines().map(String::from));
    let diagram = format!("{:#}", ENDGAME.parse::<Position>().unwrap());
    let mut boards = vec![
        json!(cells),
        json!(rows.join("/").replace('X', "#").replacen('-', "#", 8)),
        json!(format!("{cells}; to study")),
        json!(diagram.split("\n\n").next()),
        json!(rows.join("\n").replace('X', "⚫").replace('O', "⚪").replace('-', "🟩")),
        json!(rows),
        json!(Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars())))),
    ];
    boards.extend(["\n", "/", " ", ","].map(|separator| json!(rows.join(separator))));
    boards.extend([" ", ",", "\t", "|"].map(|separator| json!(spaced(cells, separator))));
    boards
}

fn as_file(board: &Value) -> String {
    board.as_str().map_or_else(|| board.to_string(), Into::into)
}

#[test]
fn a_board_that_names_its_side_is_a_game_with_no_moves() {
    let server = Server::start();
    let cells = &ENDGAME[..64];
    for board in [
        "start".into(),
        ENDGAME.into(),
        format!("{ENDGAME}; g7:+32;"),
        format!("{:#}", ENDGAME.parse::<Position>().unwrap()),
        format!("{}W\n", rows(cells)),
        format!("{}White to move\n", spaced(cells, ",")),
        format!("[8 {} O]", rows(cells).replace('\n', " ")),
        "8/8/8/3pP3/3Pp3/8/8/8 w".into(),
        "8/8/8/3pP3/3Pp3/8/8/8[PPpp] w 0 1".into(),
    ] {
        let state = server.ask("/v1/legal-moves", json!({"board": board})).json();
        for file in as_people_save(&board) {
            let games = &server.post("/v1/replay", file).json()["games"];
            assert!(
                games[0]["final"] == state && games[0]["transcript"] == "" && games[1].is_null(),
                "{board}"
            );
        }
        assert_eq!(server.post("/v1/games", board).json()["games"][0]["discs"], state["discs"]);
    }
}

#[test]
fn a_board_that_names_no_side_asks_for_it() {
    let server = Server::start();
    for board in bare_boards() {
        let state = server.ask("/v1/legal-moves", json!({"board": board, "to_move": "white"})).json();
        for file in [as_file(&board), json!({"board": board}).to_string()] {
            for route in ["/v1/replay", "/v1/games"] {
                let refusal = server.post(route, file.clone());
                let problem: Value = serde_json::from_slice(&refusal.body).unwrap();
                assert!(refusal.status == 422 && problem["pointer"] == "/to_move", "{file} gave {problem}");
            }
            let reply = server.post("/v1/replay?to_move=white", file.clone()).json();
            assert!(reply["games"][0]["start"] == setup_of(&state) && reply["games"][1].is_null(), "{file}");
            assert_eq!(server.ask("/v1/replay", json!({"record": file, "to_move": "W"})).json(), reply);
        }
    }
}

#[test]
fn the_side_is_only_for_boards_that_name_none() {
    let server = Server::start();
    let sides = |file: String| {
        let reply = server.post("/v1/replay?to_move=white", file).json();
        Vec::from_iter(reply["games"].as_array().unwrap().iter().map(|game| game["start"]["to_move"].clone()))
    };
    let cells = &ENDGAME[..64];
    assert_eq!(sides(format!("{}Black to move", rows(cells))), ["black"]);
    assert_eq!(sides(format!("{}B", rows(cells))), ["black"]);
    assert_eq!(sides("f5d6".into()), ["black"]);
    assert_eq!(sides(format!("{cells}; one\n{cells}; two")), ["white", "white"]);
    assert_eq!(sides(format!("{ENDGAME}\n{cells}")), ["black", "white"]);
    assert_eq!(sides(json!([{"board": ENDGAME}, {"board": cells}]).to_string()), ["black", "white"]);
}

#[test]
fn a_request_or_a_state_is_read_with_its_moves() {
    let server = Server::start();
    let after_g7 = server.ask("/v1/legal-moves", json!({"board": ENDGAME, "moves": "g7"})).json();
    let state = server.get("/v1/play?moves=f5d6&states=true").json();
    let diagram = format!("{:#}", ENDGAME.parse::<Position>().unwrap());
    for (file, transcript, end) in [
        (json!({"board": ENDGAME, "move": "g7"}).to_string(), "g7", &after_g7),
        (json!({"board": ENDGAME, "move": {"row": 7, "col": 7}}).to_string(), "g7", &after_g7),
        (json!({"board": ENDGAME, "moves": ["g7"]}).to_string(), "g7", &after_g7),
        (format!("{diagram}\ng7"), "g7", &after_g7),
        (state.to_string(), "", &state),
    ] {
        let game = &server.post("/v1/replay?format=auto", file.clone()).json()["games"][0];
        assert!(game["transcript"] == transcript && setup_of(&game["final"]) == setup_of(end), "{file}");
    }
    server.ask("/v1/replay", json!({"board": ENDGAME, "move": "a1"})).problem(422, "illegal_move", "a1");
}

#[test]
fn a_damaged_board_gets_the_board_readers_message() {
    let server = Server::start();
    let seven = &rows(ENDGAME)[..7 * 9];
    for route in ["/v1/replay", "/v1/games"] {
        server.post(route, seven).problem(422, "invalid_board", "7 rows");
        server.post(route, format!("{seven}Black to move")).problem(422, "invalid_board", "7 rows");
        server.post(route, rows(ENDGAME).replacen('X', "Z", 1)).problem(
            422,
            "invalid_board",
            "row 1, column 4",
        );
        server.ask(route, json!(Vec::from_iter(seven.lines()))).problem(422, "invalid_game", "7 rows");
    }
}

#[test]
fn a_diagram_beside_a_game_changes_nothing() {
    let server = Server::start();
    let diagram = format!("{:#}", "f5d6".parse::<othello::Game>().unwrap().position());
    let game = &server.post("/v1/replay", format!("Black: Ann\nf5d6\n\n{diagram}")).json()["games"][0];
    assert!(game["transcript"] == "f5d6" && game["tags"]["Black"] == "Ann", "{game}");
    server.post("/v1/replay", format!("f5 d6 c9\n\n{diagram}")).problem(422, "invalid_game", "c9");
}

#[test]
fn the_commands_read_a_board_too() {
    let board = rows(ENDGAME);
    failure_of(&["replay"], board.clone(), "--to-move");
    let reply = Server::start().post("/v1/replay?to_move=white", board.clone()).json();
    assert_eq!(json_of(&["replay", "--json", "--to-move", "white"], &board), reply);
}

#[test]
fn moves_that_may_start_from_a_diagram_are_not_played_from_the_usual_start() {
    let server = Server::start();
    let handicap = rows(&format!("X{}", &Position::START.to_string()[1..64]));
    let game = format!("{handicap}Black to move\nf5 d6\n\n");
    server.post("/v1/replay", game.repeat(2)).problem(422, "invalid_game", "line 1");
}

#[test]
fn a_diagram_counts_among_boards_in_lines() {
    let server = Server::start();
    let diagram = format!("{}White to move\n", rows(ENDGAME));
    for lines in 1..=2 {
        let file = format!("{}\n", Position::START).repeat(lines) + &diagram;
        assert_eq!(server.post("/v1/games", file).json()["total"], lines + 1);
    }
}
