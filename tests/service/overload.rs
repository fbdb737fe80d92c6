//! More searching than there are threads for.

use serde_json::json;

use crate::{
    fixtures::*,
    server::{Server, read_to_close},
};

#[test]
fn the_queue_is_bounded_and_empties_when_clients_leave() {
    let server = Server::with("--threads 2 --max-queue 3");
    let clients: Vec<_> = (0..5).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("searches_queued", 3);
    server.await_metric("searches_running", 2);
    let reply = server.post("/v1/solve", hopeless_solve());
    reply.problem(503, "overloaded", "max_queue");
    assert_eq!(reply.header("retry-after"), "1");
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
    assert!(server.get("/v1/analyze?board=start&book=false&time_limit_ms=5").json()["best_move"].is_string());
}

#[test]
fn of_300_hopeless_solves_three_quarters_of_the_places_are_searched_and_the_rest_refused() {
    let server = Server::with("--threads 1 --max-queue 95");
    let clients: Vec<_> = (0..300).map(|_| server.begin("/v1/solve", &hopeless_solve())).collect();
    server.await_metric("refusals_total{limit=\"max_queue\"}", 228);
    server.await_metric("searches_queued", 71);
    drop(clients);
    server.await_metric("search_places", 0);
    let hurried = hopeless_solve().replace("60000", "300");
    let clients: Vec<_> = (0..72).map(|_| server.begin("/v1/solve", &hurried)).collect();
    assert!(clients.into_iter().map(read_to_close).all(|reply| reply.contains("not_solved_in_time")));
}

#[test]
fn a_batch_takes_a_place_for_each_worker_while_there_are_plenty() {
    let server = Server::with("--threads 4 --max-queue 8");
    let mut batches = Vec::new();
    for (lines, places) in [(1, 1), (9, 5), (9, 6), (9, 7)] {
        batches.push(server.begin("/v1/batch", &format!("{HOPELESS}\n").repeat(lines)));
        server.await_metric("search_places", places);
    }
    drop(batches);
    server.await_metric("search_places", 0);
}
