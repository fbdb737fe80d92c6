//! Work that is cut short says so, and a guess stands beside its proof.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::{
    fixtures::*,
    server::{Server, othello},
};

fn printed(arguments: &[&str]) -> String {
    let output = othello().args(arguments).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_move_that_loses_every_disc_is_ranked_last() {
    let reply =
        Server::start().get("/v1/analyze?moves=d3c5f6f5e6e3b5f4g3&depth=16&time_limit_ms=60000").json();
    let last = reply["ranking"].as_array().unwrap().last().unwrap();
    assert!(last["move"] == "f3" && last["score"] == -64 && last["exact"] == true, "{last}");
}

#[test]
fn only_a_finished_analysis_is_cacheable() {
    let server = Server::start();
    let mut finished = 0;
    let mut unfinished = 0;
    for seed in 0..12 {
        let (moves, _) = random_game(seed, 17);
        let ask = |query: &str| server.get(&format!("/v1/analyze?moves={moves}&{query}"));
        let scores = |reply: Value| [0, 1].map(|place| reply["ranking"][place]["score"].clone());
        let reply = (1..).map(|ms| ask(&format!("top=2&time_limit_ms={ms}"))).find(|reply| {
            let is_finished = reply.json()["finished"] == true;
            assert_eq!(reply.header("cache-control").contains("max-age"), is_finished);
            *if is_finished { &mut finished } else { &mut unfinished } += 1;
            is_finished
        });
        assert_eq!(scores(reply.unwrap().json()), scores(ask("time_limit_ms=60000").json()));
    }
    assert!(finished == 12 && unfinished > 0);
}

#[test]
fn a_level_that_was_cut_short_says_so() {
    let server = Server::start();
    let ask = |seed, ms| {
        server.get(&format!("/v1/move?moves={}&level=9&seed=1&time_limit_ms={ms}", random_game(seed, 36).0))
    };
    assert_eq!(ask(0, 60_000).json()["finished"], true);
    let hurried = (0..50).map(|seed| ask(seed, 1)).find(|reply| reply.json()["finished"] == false);
    assert_eq!(hurried.unwrap().header("cache-control"), "no-store");
    assert_eq!(server.get("/v1/move?moves=f5d6&time_limit_ms=1").json()["finished"], true);
}

#[test]
fn a_review_as_a_file_is_refused_unless_it_reached_its_depth() {
    let server = Server::start();
    let (game, _) = random_game(1, 0);
    for output in ["pgn", "ggf", "sgf"] {
        let path = format!("/v1/review?depth=20&time_limit_ms=5&output={output}");
        server.post(&path, game.clone()).problem(422, "not_solved_in_time", "lower depth");
    }
    assert_eq!(server.post("/v1/review?depth=20&time_limit_ms=5", game.clone()).json()["finished"], false);
    assert!(server.post("/v1/review?time_limit_ms=50&output=pgn", game).text().contains("1. "));
}

#[test]
fn komi_asks_on_which_side_of_a_score_the_result_lies() {
    let server = Server::start();
    let ask =
        |komi: &str| server.get(&format!("/v1/outcome?board={}&komi={komi}", ENDGAME.replace(' ', "+")));
    for (komi, outcome, winner) in
        [("-64", "win", "black"), ("+31", "win", "black"), ("32", "draw", "draw"), ("33", "loss", "white")]
    {
        let reply = ask(komi).json();
        assert!(reply["outcome"] == outcome && reply["winner"] == winner, "{komi}: {reply}");
    }
    assert_eq!(ask("30").json()["best_move"], "g7");
    ["65", "-65", "0.5", "much"]
        .into_iter()
        .for_each(|komi| drop(ask(komi).problem(422, "invalid_request", "-64 to 64")));
    assert!(
        printed(&["outcome", MUST_PASS, "--komi", "-48"])
            .starts_with("result  a draw with perfect play and a komi of -48\n")
    );
}

#[test]
fn the_proven_result_stands_beside_the_greedy_one() {
    let server = Server::with("--threads 1");
    let solve =
        |board: &str, policy| server.ask("/v1/solve", json!({"board": board, "policy": policy})).json();
    let mut misled = 0;
    for seed in 0..20 {
        let (_, board) = random_game(seed, 12 - seed as usize % 4);
        let greedy = solve(&board, "greedy");
        let perfect = solve(&board, "perfect");
        assert_eq!(greedy["perfect"], json!({"winner": perfect["winner"], "score": perfect["score"]}));
        assert_eq!(
            (&solve(&board, "greedy_no_pass")["perfect"], perfect.get("perfect")),
            (&greedy["perfect"], None)
        );
        misled += u32::from(greedy["winner"] != perfect["winner"]);
    }
    assert!(misled > 0);
    assert_eq!(solve(&random_game(1, 13).1, "greedy").get("perfect"), Some(&Value::Null));
    assert!(printed(&["solve", MUST_PASS]).contains("\nperfect white wins, -48 for black\n"));
}

#[test]
fn labels_do_not_depend_on_the_engines_flags_and_are_exact_near_the_end() {
    let (game, _) = random_game(2, 0);
    let labels = |depth, flags: &[&str]| printed(&[&["positions", &game, "--depth", depth], flags].concat());
    assert_eq!(labels("12", &["--hash-mb", "1", "--threads", "1"]), labels("12", &["--threads", "2"]));
    for row in labels("4", &[]).lines().map(|row| serde_json::from_str::<Value>(row).unwrap()) {
        assert_eq!(row["exact"], row["board"].as_str().unwrap().matches('.').count() <= 12, "{row}");
    }
}

#[test]
fn a_depth_lifts_the_default_time_limit_of_a_command() {
    let start = |arguments: &[&str], input: &str| {
        let mut process = othello()
            .args(arguments)
            .args(["--threads", "1", "--no-book"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        std::io::Write::write_all(&mut process.stdin.take().unwrap(), input.as_bytes()).unwrap();
        process
    };
    let endless = [
        start(&["analyze", "f5", "--depth", "58"], ""),
        start(&["batch"], r#"{"op": "analyze", "moves": "f5", "depth": 58}"#),
    ];
    // The default limit would end the others no later than it ends these two in a row.
    let timed = [(); 2].map(|()| printed(&["analyze", "f5", "--threads", "1", "--no-book"]));
    let ended = endless.map(|mut process| {
        let has_ended = process.try_wait().unwrap().is_some();
        process.kill().and_then(|()| process.wait()).unwrap();
        has_ended
    });
    assert_eq!(ended, [false; 2]);
    assert!(timed.iter().all(|text| text.ends_with("stopped by the time limit\n")), "{timed:?}");
}
