//! Why a move was bad: in an explanation, a review, its files and a player's report.

use othello::study::ReasonCode;
use serde_json::{Value, json};

use crate::{
    command_line::output_of,
    fixtures::{ENDGAME, MUST_PASS, random_game},
    server::Server,
};

const TRAP: &str = "d3c5f6f5e6e3b5f4g3";

#[test]
fn an_explanation_names_a_wipeout_and_plays_it_out() {
    let server = Server::start();
    let turn = server.get(&format!("/v1/explain?moves={TRAP}&move=f3&time_limit_ms=5000&depth=8")).json();
    assert_eq!(
        [&turn["player"], &turn["score"], &turn["judgement"]],
        [&json!("white"), &json!(-64), &json!("blunder")]
    );
    assert_eq!(turn["reasons"][0]["code"], "wipeout");
    let before = server.get(&format!("/v1/play?moves={TRAP}f3")).json();
    let request = json!({"board": before["board"], "to_move": "black", "moves": turn["refutation"]});
    assert_eq!(server.ask("/v1/play", request).json()["discs"]["white"], 0);

    let best =
        server.ask("/v1/explain", json!({"moves": TRAP, "move": turn["best_move"], "depth": 8})).json();
    assert_eq!([&best["loss"], &best["reasons"]], [&json!(0), &json!([])]);
}

#[test]
fn the_shares_of_a_turn_are_those_of_an_analysis() {
    let server = Server::start();
    let mut turns_with_equal_moves = 0;
    for seed in 0..60 {
        let (_, board) = random_game(seed, 9);
        let analysis = server.ask("/v1/analyze", json!({"board": board})).json();
        let ranking = analysis["ranking"].as_array().unwrap();
        let best = Vec::from_iter(ranking.iter().filter(|ranked| ranked["score"] == analysis["score"]));
        let best_share: f64 = best.iter().map(|ranked| ranked["share"].as_f64().unwrap()).sum();
        turns_with_equal_moves += usize::from(best.len() > 1);
        for ranked in ranking {
            let turn = server.ask("/v1/explain", json!({"board": board, "move": ranked["move"]})).json();
            assert_eq!([&turn["score"], &turn["share"]], [&ranked["score"], &ranked["share"]]);
            assert!((turn["best_share"].as_f64().unwrap() - best_share).abs() < 0.001, "{turn} in {board}");
        }
    }
    assert!(turns_with_equal_moves > 0);
}

#[test]
fn mirror_images_of_the_best_move_lose_nothing_either() {
    let server = Server::start();
    for options in ["depth=3", "time_limit_ms=50"] {
        let review = server.post(&format!("/v1/review?{options}"), "f5d6").json();
        assert_eq!(
            [&review["turns"][0]["share"], &review["turns"][0]["best_share"]],
            [0.25, 1.0],
            "{options}"
        );
    }
}

#[test]
fn a_forced_pass_is_explained_or_may_be_left_out() {
    let server = Server::start();
    let pass = server.ask("/v1/explain", json!({"board": MUST_PASS, "move": "pass"})).json();
    assert_eq!([&pass["loss"], &pass["share"], &pass["best_share"]], [0.0, 1.0, 1.0]);
    let reply = server.ask("/v1/explain", json!({"board": MUST_PASS, "move": pass["refutation"][0]})).json();
    assert_eq!([&reply["player"], &reply["score"]], [&json!("white"), &json!(48)]);
}

#[test]
fn a_bad_move_to_explain_is_refused_with_what_would_be_right() {
    let server = Server::start();
    server.get("/v1/explain?moves=f5&move=a1").problem(422, "illegal_move", "f4, d6, f6");
    server.get("/v1/explain?moves=f5&move=z9").problem(422, "invalid_move", "column a-h");
    server.get("/v1/explain?moves=f5").problem(422, "invalid_request", "the square to explain");
    server.get("/v1/explain?moves=f5&move=d6&depth=21").problem(422, "invalid_request", "1 to 20");
    let cut_short = server.get("/v1/explain?moves=f5&move=d6&depth=20&time_limit_ms=1");
    cut_short.problem(422, "not_solved_in_time", "lower depth");
}

#[test]
fn a_reviewed_file_carries_the_weightiest_sentence_of_each_turn() {
    let server = Server::start();
    let (moves, _) = random_game(5, 0);
    let review = server.post("/v1/review?depth=6", &*moves).json();
    let texts =
        review["turns"].as_array().unwrap().iter().filter_map(|turn| turn["reasons"][0]["text"].as_str());
    let texts = Vec::from_iter(texts);
    assert!(texts.len() > 5);
    for output in ["pgn", "sgf"] {
        let file = server.post(&format!("/v1/review?depth=6&output={output}"), &*moves).text();
        assert!(texts.iter().all(|text| file.contains(text)), "{file}");
    }
}

#[test]
fn the_command_explains_in_words_or_as_the_route_does() {
    let words = output_of(&["explain", TRAP, "--move", "f3", "--depth", "8"], "");
    assert!(
        words.contains("blunder, with a loss of") && words.contains("- After f3, Black can take every disc"),
        "{words}"
    );
    let reply: Value =
        serde_json::from_str(&output_of(&["explain", ENDGAME, "--move", "b2", "--json"], "")).unwrap();
    assert_eq!([&reply["best_move"], &reply["loss"]], [&json!("g7"), &json!(4)]);
}

#[test]
fn a_report_says_what_cost_a_player_most_in_each_phase() {
    let games =
        String::from_iter([3, 4].map(|seed| format!("[Black \"Ann\"]\n{} *\n", random_game(seed, 0).0)));
    let flags = ["review", "--depth", "6", "--player", "Ann"];
    let reviews = output_of(&[&flags[..], &["--json"]].concat(), &*games);
    let mut endgame_loss = 0.0;
    let mut costs = std::collections::BTreeMap::<String, f64>::new();
    for review in reviews.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let moves = review["turns"].as_array().unwrap().iter().filter(|turn| turn["move"] != "pass");
        for turn in moves.skip(40).filter(|turn| turn["player"] == "black") {
            let loss = turn["loss"].as_f64().unwrap() / 2.0;
            endgame_loss += loss;
            if let Some(code) = turn["reasons"][0]["code"].as_str() {
                *costs.entry(code.into()).or_default() += loss;
            }
        }
    }
    let (code, cost) = costs.iter().max_by(|one, other| one.1.total_cmp(other.1)).unwrap();
    let report = output_of(&flags, &*games);
    assert!(report.contains(&format!("endgame      {endgame_loss:10.1}  {code} {cost:.1}")), "{report}");
}

#[test]
fn the_manual_has_a_true_example_of_every_code() {
    let server = Server::start();
    for code in ReasonCode::ALL {
        let start = format!("| `{code}` |");
        let row = include_str!("../../docs/study.md").lines().find(|line| line.starts_with(&start)).unwrap();
        let (_, link) = row.split_once("| [").unwrap();
        let (text, path) = link.split_once("](http://localhost:8080").unwrap();
        let turn = server.get(path.strip_suffix(") |").unwrap()).json();
        assert_eq!([&turn["reasons"][0]["code"], &turn["reasons"][0]["text"]], [code.name(), text]);
    }
}

#[test]
fn a_move_can_be_explained_against_any_other() {
    let server = Server::start();
    let path = |options: &str| format!("/v1/explain?moves=f5d6c3d3c4&depth=8&{options}");
    let explain = |options: &str| server.get(&path(options)).json();
    let usual = explain("move=g6");
    let turn = explain("move=g6&against=b3");
    assert_ne!(usual["best_move"], "b3");
    assert_eq!([&turn["best_move"], &turn["line"][0]], ["b3", "b3"]);
    assert_eq!(turn["score"], usual["score"]);
    assert!(turn["best_score"].as_i64() < usual["best_score"].as_i64());
    assert!(turn["reasons"][0]["text"].as_str().unwrap().contains("after b3"), "{turn}");
    assert_eq!(explain("move=g6&against=b3"), turn);

    for options in ["move=b3&against=g6", "move=b3&against=b3"] {
        let turn = explain(options);
        assert!(turn["best_move"] == "b3" && turn["loss"] == 0 && turn["reasons"] == json!([]), "{turn}");
    }
    let refusal = server.get(&path("move=g6&against=a1")).problem(422, "illegal_move", "a1 flips nothing");
    assert_eq!(refusal["pointer"], "/against");
}

#[test]
fn in_an_endgame_the_other_move_gets_its_proven_score() {
    let server = Server::start();
    let analysis = server.ask("/v1/analyze", json!({"board": ENDGAME, "time_limit_ms": 60000})).json();
    let (worst, others) = analysis["ranking"].as_array().unwrap().split_last().unwrap();
    for other in others.iter().filter(|other| other["score"] != worst["score"]) {
        let request = json!({"board": ENDGAME, "move": worst["move"], "against": other["move"], "depth": 10});
        let turn = server.ask("/v1/explain", request).json();
        assert_eq!([&turn["best_move"], &turn["best_score"]], [&other["move"], &other["score"]]);
        assert_eq!(turn["exact"], true);
    }
    assert_ne!(others[1]["score"], worst["score"]);
}
