//! Records and tables that the service writes.

use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

const WITH_A_PASS: &str = "d3c3b3b2f5a3a1c1e3";

#[test]
fn games_come_back_from_every_format_with_their_names() {
    let server = Server::start();
    let record = format!("[Black \"A ] \\\"B\\\" é;)\"]\n{WITH_A_PASS} *\n\n[FEN \"{ENDGAME}\"]\ng7 *");
    let read = |file: String| server.post("/v1/replay", file).json();
    let original = read(record.clone());
    for (output, tag, name) in [
        ("transcript", "Black", Value::Null),
        ("pgn", "Black", json!("A ] \"B\" é;)")),
        ("ggf", "PB", json!("A ) \"B\" é;)")),
        ("SGF", "PB", json!("A ] \"B\" é;)")),
    ] {
        let written = server.post(&format!("/v1/replay?output={output}"), record.clone());
        assert_eq!(written.header("content-type"), "text/plain; charset=utf-8");
        let again = read(written.text());
        assert!(
            again["format"] == output.to_lowercase() && again["games"][0]["tags"][tag] == name,
            "{again}"
        );
        for (game, part) in [(0, "transcript"), (0, "final"), (1, "start"), (1, "final")] {
            assert_eq!(again["games"][game][part], original["games"][game][part]);
        }
    }
}

#[test]
fn one_bad_game_fails_a_file_but_is_a_row_of_json_lines() {
    let server = Server::start();
    let record = "f5d6\nf5a1\nf5f6";
    for path in ["/v1/replay?output=pgn", "/v1/positions?output=csv"] {
        server.post(path, record).problem(422, "invalid_game", "game 2");
    }
    let rows = server.post("/v1/positions", record).json_lines();
    assert!(
        rows.iter().map(|row| &row["game"]).eq(&[1, 1, 2, 3, 3])
            && rows[2]["error"]["code"] == "invalid_game"
    );
    server.post("/v1/replay?output=wthor", record).problem(
        422,
        "invalid_request",
        "json, tree, transcript, pgn, ggf, sgf",
    );
}

#[test]
fn a_review_is_written_with_its_scores_and_better_moves() {
    let server = Server::start();
    for (output, last_move) in [("pgn", "f4 {+64}"), ("ggf", "B[F4/64.00]"), ("sgf", ";B[fd]V[64]C[+64]")] {
        let file = server.post(&format!("/v1/review?depth=2&skip=2&output={output}"), WIPEOUT).text();
        assert!(file.contains(last_move) && file.contains("-64 ") && file.contains("; better is "), "{file}");
        assert_eq!(server.post("/v1/replay", file).json()["games"][0]["transcript"], WIPEOUT);
    }
    let review = |file: String| server.post("/v1/review?depth=2&output=ggf", file).text();
    assert_eq!(review(review(WIPEOUT.into())), review(WIPEOUT.into()));
    server.post("/v1/review?output=transcript", WIPEOUT).problem(422, "invalid_request", "no room");
    let line = server.ask("/v1/batch", json!({"op": "review", "record": WIPEOUT, "output": "pgn"})).json();
    assert_eq!(line["error"]["pointer"], "/output");
}

#[test]
fn a_table_has_a_row_for_each_turn_and_pass() {
    let reply = Server::start().post("/v1/positions?output=csv", format!("{WITH_A_PASS}\n{WIPEOUT}"));
    let table = reply.text();
    let rows: Vec<_> = table.lines().collect();
    assert_eq!((reply.header("content-type"), rows.len()), ("text/csv; charset=utf-8", 1 + 10 + 9));
    assert_eq!(rows[0], "game,turn,board,to_move,move,legal_moves,result");
    assert_eq!(
        rows[1],
        format!("1,1,{},black,d3,d3 c4 f5 e6,", START_ROWS.replace('\n', "").replace('-', "."))
    );
    assert!(rows[9].starts_with("1,9,") && rows[9].ends_with(",black,pass,,"));
    assert!(rows[18].ends_with(",-64") && rows[19].ends_with(",64"));
}

#[test]
fn canonical_rows_are_the_same_for_a_reflected_game() {
    let server = Server::start();
    let table = |query: &str, moves: &str| server.post(&format!("/v1/positions?{query}"), moves).json_lines();
    assert_eq!(table("canonical=true", "f5d6c3"), table("canonical=True", "c4e3f6"));
    assert_ne!(table("canonical=false", "f5d6c3"), table("", "c4e3f6"));
    for row in server.ask("/v1/positions", json!({"record": "f5d6c3", "canonical": true})).json_lines() {
        let request = json!({"board": row["board"], "to_move": row["to_move"], "move": row["move"]});
        assert_eq!(server.ask("/v1/play", request).status, 200);
    }
    server.post("/v1/positions?canonical=1", "f5").problem(422, "invalid_request", "a boolean");
}

#[test]
fn a_file_that_is_converted_names_the_encoding_that_was_assumed() {
    let server = Server::start();
    let encoding = |name: &[u8]| {
        let reply = server.post("/v1/replay?output=sgf", [b"[Black \"", name, b"\"]\n1. f5 *"].concat());
        reply.header("x-record-encoding").to_owned()
    };
    assert_eq!([encoding(b"Ren\xe9e Fran\xe7ois"), encoding("Renée".as_bytes())], ["windows-1252", ""]);
}
