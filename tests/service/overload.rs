//! More searching than there are threads for.

use serde_json::json;

use crate::{
    fixtures::*,
    server::{Server, read_to_close, wait_until},
};

#[test]
fn the_queue_is_bounded_and_empties_when_clients_leave() {
    let server = Server::with("--threads 2 --max-queue 3");
    let clients: Vec<_> = (0..5).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("searches_queued", 3);
    server.await_metric("searches_running", 2);
    for reply in [server.post("/v1/solve", hopeless_solve()), server.post("/v1/batch", HOPELESS)] {
        reply.problem(503, "overloaded", "max_queue");
        assert_eq!(reply.header("retry-after"), "1");
    }
    assert_eq!(server.ask("/v1/solve", json!({"board": "start"})).status, 200, "greedy play needs no search");
    drop(clients);
    server.await_metric("searches_queued", 0);
    server.await_metric("searches_running", 0);
}

#[test]
fn small_solves_and_analysis_get_past_hopeless_ones() {
    let server = Server::with("--threads 1");
    let _clients: Vec<_> = (0..20).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("searches_queued", 19);
    assert_eq!(server.ask("/v1/solve?policy=perfect", json!({"board": random_game(3, 12).1})).status, 200);
    assert!(server.get("/v1/analyze?board=start&time_limit_ms=5").json()["best_move"].is_string());
}

#[test]
fn each_of_300_hopeless_solves_gets_an_answer() {
    let (server, body) =
        (Server::with("--threads 1 --max-queue 100"), hopeless_solve().replace("60000", "1000"));
    let clients: Vec<_> = (0..300).map(|_| server.begin("/v1/solve", &body)).collect();
    for reply in clients.into_iter().map(read_to_close) {
        assert!(reply.contains("not_solved_in_time") || reply.contains("overloaded"), "{reply}");
    }
}

/// Only a debug build can be made to panic.
#[cfg(debug_assertions)]
#[test]
fn a_panic_fails_one_request_and_costs_no_thread() {
    let flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--max-queue", "0"];
    let server =
        Server::launch(crate::server::othello().args(flags).env("OTHELLO_TEST_PANIC_AT_EMPTIES", "2"));
    let solve = |board| json!({"board": board, "policy": "perfect"});
    for _ in 0..3 {
        let reply = server.ask("/v1/solve", solve(MUST_PASS));
        reply.problem(500, "internal", "bug");
        assert!(server.log().contains(reply.header("x-request-id")));
    }
    assert_eq!(server.ask("/v1/solve", solve(ENDGAME)).json()["score"], 32);

    let line = |board| format!("{}\n", json!({"op": "solve", "board": board, "policy": "perfect"}));
    let replies = server.post("/v1/batch", line(MUST_PASS) + &line(ENDGAME)).json_lines();
    assert!(replies[0]["error"]["code"] == "internal" && replies[1]["result"]["score"] == 32);
}

#[test]
fn a_batch_of_one_line_takes_one_place() {
    let server = Server::with("--threads 32 --max-queue 0");
    let _batches: Vec<_> = (0..9).map(|_| server.begin("/v1/batch", HOPELESS)).collect();
    let _solves: Vec<_> = (0..22).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("search_places", 31);
    assert_eq!(server.ask("/v1/solve?policy=perfect", json!({"board": MUST_PASS})).json()["score"], -48);
}

#[test]
fn a_batch_gives_back_the_places_of_workers_that_would_wait() {
    let server = Server::with("--threads 4 --max-queue 0");
    // The replies to the quick lines pile up behind the first, until there is no room for more.
    let quick = "{\"op\": \"legal-moves\", \"board\": \"start\"}\n".repeat(10_000);
    let _batch = server.begin("/v1/batch", &format!("{HOPELESS}\n{quick}"));
    wait_until("the first line", || server.metric("search_nodes_total") > 0.0);
    server.await_metric("search_places", 1);
    wait_until("a place", || {
        server.ask("/v1/solve?policy=perfect", json!({"board": MUST_PASS})).status == 200
    });
}

#[test]
fn a_batch_starts_with_one_place_and_takes_more_as_they_come_free() {
    let server = Server::with("--threads 3 --max-queue 0");
    let solves: Vec<_> = (0..2).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("search_places", 2);
    let batch = server.begin("/v1/batch", &format!("{HOPELESS}\n").repeat(5));
    server.await_metric("search_places", 3);
    drop(solves);
    server.await_metric("connections", 2);
    server.await_metric("search_places", 3);
    drop(batch);
    server.await_metric("search_places", 0);
}
