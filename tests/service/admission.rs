//! With default settings, no kind of work and no kind of slow client locks the others out.

use std::net::TcpStream;

use serde_json::json;

use crate::{
    fixtures::*,
    server::{Server, read_to_close, wait_until},
};

fn status_of(socket: &TcpStream) -> String {
    let mut start = [0; 12];
    socket.peek(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into()
}

#[test]
fn batches_of_long_searches_leave_room_for_small_ones() {
    let server = Server::with("--threads 2");
    let batch = format!("{HOPELESS}\n").repeat(4096 / (HOPELESS.len() + 1));
    let _batches: Vec<_> = (0..260).map(|_| server.begin("/v1/batch", &batch)).collect();
    wait_until("a refusal", || server.metric("refusals_total{limit=\"max_queue\"}") > 0.0);
    assert_eq!(server.get("/v1/move?moves=f5&level=1").status, 200);
    let solve = json!({"op": "solve", "board": ENDGAME, "policy": "perfect", "time_limit_ms": 60_000});
    assert_eq!(server.ask("/v1/batch", solve).json()["result"]["score"], 32);
}

#[test]
fn hopeless_solves_leave_room_for_small_ones() {
    let server = Server::with("--threads 1");
    let _solves: Vec<_> = (0..300).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    wait_until("a refusal", || server.metric("refusals_total{limit=\"max_queue\"}") > 0.0);
    assert_eq!(
        server.ask("/v1/solve?policy=perfect&time_limit_ms=60000", json!({"board": ENDGAME})).json()["score"],
        32
    );
}

#[test]
fn long_searches_of_every_route_leave_room_for_shorter_ones() {
    let server = Server::with("--threads 2");
    let long = json!({"moves": "f5d6c3", "time_limit_ms": 60_000}).to_string();
    let paths = [
        ("/v1/solve?policy=perfect", 200),
        ("/v1/outcome", 50),
        ("/v1/review", 14),
        ("/v1/analyze?book=false", 4),
        ("/v1/move?book=false", 2),
    ];
    let mut held = Vec::new();
    for (path, count) in paths {
        held.extend((0..count).map(|_| server.begin(path, &long)));
    }
    let settled = || server.metric("search_places") + server.metric("refusals_total{limit=\"max_queue\"}");
    wait_until("each to be let in or refused", || settled() == held.len() as f64);

    assert_eq!(server.get("/v1/move?moves=f5&level=3").status, 200);
    assert_eq!(
        server
            .ask("/v1/solve?policy=perfect&time_limit_ms=60000", json!({"board": random_game(3, 8).1}))
            .status,
        200
    );
    assert_eq!(server.get("/v1/analyze?moves=f5&book=false&time_limit_ms=20").status, 200);
}

#[test]
fn a_small_picture_does_not_wait_for_large_ones() {
    let server = Server::start();
    let _large: Vec<_> =
        (0..30).map(|_| server.raw("GET /v1/board.png?moves=f5&size=2048 HTTP/1.1\r\n\r\n")).collect();
    wait_until("the large ones", || server.metric("jobs_running") > 25.0);
    assert_eq!(server.get("/v1/board.png?moves=f5&size=64").status, 200);
    assert!(server.metric("jobs_running") > 10.0);
}

#[test]
fn large_pictures_leave_room_for_scripts() {
    let server = Server::start();
    let _pictures: Vec<_> =
        (0..300).map(|_| server.raw("GET /v1/board.png?moves=f5&size=2048 HTTP/1.1\r\n\r\n")).collect();
    wait_until("a refusal", || server.metric("refusals_total{limit=\"max_jobs\"}") > 0.0);
    assert_eq!(server.post("/v1/script", listing_script(1)).status, 200);
}

#[test]
fn slow_readers_of_large_tables_leave_room_for_a_replay() {
    let server = Server::start();
    let games = |bytes| format!("{WIPEOUT}\n").repeat(bytes / (WIPEOUT.len() + 1));
    let large = games(LARGEST_BODY);
    let slow: Vec<_> = (0..8)
        .map(|_| server.begin("/v1/positions", &large))
        .map(|socket| (status_of(&socket), socket))
        .collect();
    assert!(slow[0].0 == "200" && slow[7].0 == "503");
    assert_eq!(server.post("/v1/replay", games(60_000)).status, 200);
}

#[test]
fn slow_clients_cannot_keep_the_last_connections() {
    let server = Server::with("--max-connections 8 --header-timeout-ms 3600000 --body-timeout-ms 3600000");
    let _early: Vec<_> = (0..6).map(|_| server.raw("")).collect();
    let late = [server.raw("GET /"), server.raw("POST /v1/script HTTP/1.1\r\ncontent-length: 9\r\n\r\n")];
    assert!(late.map(read_to_close).iter().all(|reply| reply.starts_with("HTTP/1.1 408")));
    wait_until("room", || read_to_close(server.raw("GET /healthz HTTP/1.0\r\n\r\n")).contains("200 OK"));
}

#[cfg(target_os = "linux")]
mod memory {
    use super::*;

    fn tagged(tags: usize, bytes: usize) -> String {
        (0..tags).map(|tag| format!("[T{tag} \"{}\"]\n", "\u{1b}".repeat(bytes))).collect::<String>()
            + "1. f5 d6 *\n"
    }

    #[test]
    fn all_the_tags_of_a_game_have_one_limit() {
        let server = Server::start();
        for file in [tagged(100, 65_000), tagged(3, 50_000), tagged(257, 1)] {
            server.post("/v1/review", file).problem(422, "invalid_game", "max_tag_bytes");
        }
        let kept = server.post("/v1/replay", tagged(256, 1)).json();
        assert_eq!(kept["games"][0]["tags"].as_object().unwrap().len(), 256);
        drop(server.crowd(20, "/v1/review", tagged(100, 65_000).as_bytes()));
        assert!(server.memory_mib("VmHWM") < 450.0);
    }

    #[test]
    fn a_reply_counts_until_it_has_been_sent() {
        let games = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&games, tagged(2, 65_000).repeat(10)).unwrap();
        let server = Server::with(&format!("--games {}", games.path().display()));
        for (path, body) in [
            ("/v1/explorer", r#"{"moves": "f5"}"#.into()),
            ("/v1/batch", "{\"op\": \"explorer\", \"moves\": \"f5\"}\n".repeat(50)),
        ] {
            let unread = server.crowd(60, path, String::as_bytes(&body));
            assert!(
                server.metric("held_body_bytes") > 7e6 && server.memory_mib("VmHWM") < 450.0,
                "{path}: {}",
                server.memory_mib("VmHWM")
            );
            drop(unread);
            server.await_metric("held_body_bytes", 0);
        }
        assert!(server.get("/v1/explorer?moves=f5").json()["examples"][9]["tags"]["T1"].is_string());
    }

    #[test]
    fn it_lives_in_a_gibibyte_of_address_space() {
        let mut limited = std::process::Command::new("sh");
        limited.args([
            "-c",
            "ulimit -v 1048576 && exec \"$0\" --listen 127.0.0.1:0",
            env!("CARGO_BIN_EXE_othello"),
        ]);
        let server = Server::launch(&mut limited);
        let game = random_game(1, 0).0;
        for (clients, least_answered) in [(30, 30), (300, 30)] {
            let replies = server.crowd(clients, "/v1/review?time_limit_ms=1500&depth=20", game.as_bytes());
            let count = |status| replies.iter().filter(|socket| status_of(socket) == status).count();
            assert!(count("200") >= least_answered && count("200") + count("503") == clients);
        }
        assert_eq!(server.get("/healthz").status, 200);
    }
}
