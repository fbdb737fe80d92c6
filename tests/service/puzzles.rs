//! Puzzles, from the model's games and from a user's own.

use othello::{Position, Status};
use serde_json::{Value, json};

use crate::{command_line::output_of, fixtures::random_game, server::Server};

/// The score with best play, by the rules alone.
fn minimax(position: Position) -> i32 {
    match position.status() {
        Status::GameOver => position.score_for(position.to_move),
        Status::MustPass => score_of("pass", position),
        Status::Playing => {
            position.legal_moves().iter().map(|square| score_of(square.name(), position)).max().unwrap()
        }
    }
}

fn score_of(action: &str, mut position: Position) -> i32 {
    position.play(action.parse().unwrap()).unwrap();
    -minimax(position)
}

fn position_of(puzzle: &Value) -> Position {
    let rows = puzzle["position"]["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    format!("{} {}", String::from_iter(rows), puzzle["position"]["to_move"].as_str().unwrap())
        .parse()
        .unwrap()
}

#[track_caller]
fn assert_is_sound(puzzle: &Value, server: &Server) {
    let start = position_of(puzzle);
    let scores = start.legal_moves().iter().map(|square| (square.name(), score_of(square.name(), start)));
    let wins = Vec::from_iter(scores.filter(|&(_, score)| score > 0));
    assert_eq!(json!(wins), json!([[puzzle["solution"], puzzle["score"]]]), "{puzzle}");
    assert!(start.legal_moves().len() >= 3);

    let mut position = start;
    for action in puzzle["line"].as_array().unwrap() {
        position.play(action.as_str().unwrap().parse().unwrap()).unwrap();
        let side = if position.to_move == start.to_move { 1 } else { -1 };
        assert_eq!(side * minimax(position), puzzle["score"], "{puzzle}");
    }
    assert_eq!(position.status(), Status::GameOver);

    let best = server.ask("/v1/analyze", puzzle["position"].clone()).json()["ranking"][0].take();
    assert_eq!(best["share"], puzzle["share"]);
    let share = puzzle["share"].as_f64().unwrap();
    let difficulty = ["hard", "medium", "easy"][usize::from(share >= 0.3) + usize::from(share >= 0.7)];
    assert_eq!(puzzle["difficulty"], difficulty);
}

#[test]
fn a_puzzle_has_one_winning_move_and_the_size_and_difficulty_that_were_asked_for() {
    let server = Server::start();
    for (seed, empties) in [(1, 4), (2, 5), (3, 7)] {
        for difficulty in ["easy", "medium", "hard"] {
            let puzzle = server
                .ask("/v1/puzzle", json!({"seed": seed, "empties": empties, "difficulty": difficulty}))
                .json();
            assert_is_sound(&puzzle, &server);
            assert_eq!(puzzle["position"]["discs"]["empty"], empties);
            assert_eq!(puzzle["difficulty"], difficulty);
        }
    }
}

#[test]
fn a_seed_gives_one_puzzle_whatever_the_tables_hold() {
    let server = Server::with("--threads 2");
    let first = server.get("/v1/puzzle?seed=20261231");
    assert_eq!(first.json()["position"]["discs"]["empty"], 8);
    assert_eq!(first.json()["difficulty"], "medium");
    assert_eq!(first.header("cache-control"), "no-cache");

    let printed =
        output_of(&["puzzle", "--json", "--seed", "20261231", "--threads", "1", "--hash-mb", "1"], "");
    assert_eq!(printed, first.text());
    assert_eq!(
        server.ask("/v1/batch", json!({"op": "puzzle", "seed": 20261231})).json()["result"],
        first.json()
    );
    assert_ne!(server.get("/v1/puzzle?seed=20270101").json(), first.json());
    assert_eq!(server.get("/v1/puzzle").header("cache-control"), "no-store");
}

#[test]
fn a_bad_seed_size_or_difficulty_is_told_what_would_be_right() {
    let server = Server::start();
    for (query, mentions) in [
        ("seed=2026-12-31", "from 0 to 4294967295"),
        ("empties=3", "from 4 to 16"),
        ("empties=17", "from 4 to 16"),
        ("difficulty=expert", "easy, medium, hard"),
    ] {
        server.get(&format!("/v1/puzzle?{query}")).problem(422, "invalid_request", mentions);
    }
    Server::with("--max-time-ms 1").get("/v1/puzzle?empties=16").problem(
        422,
        "not_solved_in_time",
        "fewer empties",
    );
}

#[test]
fn a_users_games_give_rows_of_the_same_shape() {
    let server = Server::start();
    let games = String::from_iter((0..60).map(|seed| random_game(seed, 0).0 + "\n"));
    let rows = |flags: &[&str]| {
        let text =
            output_of(&[&["puzzles", "--json", "--max-empties", "8"], flags].concat(), games.repeat(2));
        Vec::from_iter(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()))
    };
    let all = rows(&[]);
    assert!(all.len() > 3);
    for puzzle in &all {
        assert_is_sound(puzzle, &server);
        assert!(puzzle["game"].as_u64() <= Some(60), "a position comes once");
    }

    let easy = Vec::from_iter(all.iter().filter(|puzzle| puzzle["difficulty"] == "easy").cloned());
    assert_eq!(rows(&["--difficulty", "easy"]), easy);
    assert_eq!(
        rows(&["--difficulty", "medium"]).len() + rows(&["--difficulty", "hard"]).len(),
        all.len() - easy.len()
    );

    let missed = output_of(&["puzzles", "--missed", "--max-empties", "8"], &*games);
    let solved = output_of(&["solve", "--policy", "perfect", "--json"], missed);
    assert_eq!(
        solved.lines().count(),
        all.iter().filter(|puzzle| puzzle["played"] != puzzle["solution"]).count()
    );
}

#[test]
fn a_puzzle_and_an_analysis_are_read_back_as_their_position() {
    let reply = output_of(&["puzzle", "--seed", "1", "--json"], "");
    let position = serde_json::from_str::<Value>(&reply).unwrap()["position"].take();
    let analysis = output_of(&["analyze", "--json"], &*reply);
    for printed in [reply, analysis, output_of(&["puzzle", "--seed", "1"], "")] {
        assert_eq!(serde_json::from_str::<Value>(&output_of(&["legal-moves"], &*printed)).unwrap(), position);
    }
}
