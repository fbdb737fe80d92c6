//! Reading takes time in proportion to the body, and only while someone is waiting for it.

use serde_json::json;

use crate::{fixtures::*, server::Server};

/// A reader that looked back over the first half at each step through the second would need hours for these.
#[test]
fn long_names_and_words_are_read_once() {
    let server = Server::start();
    let half = 2 << 20;
    let values = "[]".repeat(half / 2);
    let name = "A".repeat(half);
    // Off the main line, properties are read but not kept.
    let sgf = format!("(;GM[2](;B[f5])(;{name}{values}))");
    assert_eq!(server.post("/v1/replay", sgf).json()["games"][0]["transcript"], "f5");
    let sgf = format!("(;GM[2]{}{values};B[f5])", &name[..65_536]);
    assert_eq!(server.post("/v1/replay", sgf).json()["games"][0]["transcript"], "f5");
    let ggf = format!("(;GM[Othello]{name}{values};)");
    server.post("/v1/replay", ggf).problem(422, "invalid_game", "max_tag_bytes");
    let pgn = format!("[Event \"\"]\n{} f5", "1)".repeat(half));
    assert_eq!(server.post("/v1/replay", pgn).json()["games"][0]["transcript"], "f5");
}

#[test]
fn the_time_limit_covers_reading() {
    let server = Server::start();
    let many = |text: &str| text.repeat((8 << 20) / text.len());
    let wthor_header = [20, 24, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0];
    for file in [
        many("f5d6c3\n").into(),
        many("no moves here\n").into(),
        format!("[Event \"\"]\n{} f5", many("{} ")).into(),
        format!("(;GM[2]{};B[f5])", many(";C[]")).into(),
        many("(;GM[Othello]B[f5];)").into(),
        format!("{{\"position\": {{\"moves\": [{}{{\"m\": \"f5\"}}]}}}}", many("{\"s\": \"\"},")).into(),
        [&wthor_header[..], &vec![0; 8 << 20]].concat(),
    ] {
        server.post("/v1/review?time_limit_ms=1", file).problem(422, "not_solved_in_time", "being read");
    }
    let list = many(&format!("{START_ROWS}black\n"));
    server.post("/v1/solve?time_limit_ms=1", list).problem(422, "not_solved_in_time", "being read");
    // One game is always read, however little time there is.
    assert_eq!(server.ask("/v1/review", json!({"record": WIPEOUT, "time_limit_ms": 1})).status, 200);
}

/// Compares the server's own processor time, which other programs do not add to.
#[cfg(target_os = "linux")]
#[test]
fn reading_stops_when_the_client_leaves() {
    let server = Server::start();
    let prose = "no moves here\n".repeat(500_000);
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    server.post("/v1/replay", prose.clone()).problem(422, "invalid_game", "no game");
    let whole = ticks();

    server.await_metric("jobs_running", 0);
    let client = server.begin("/v1/replay", &prose);
    server.await_metric("jobs_running", 1);
    drop(client);
    let when_it_left = ticks();
    server.await_metric("jobs_running", 0);
    let afterwards = ticks() - when_it_left;
    assert!(afterwards < whole / 2, "{afterwards} ticks, of {whole} for the whole file");
}
