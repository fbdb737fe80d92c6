use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

#[test]
fn each_format_is_detected_and_gives_the_same_game() {
    let server = Server::start();
    let board = "-".repeat(27) + "O*------*O" + &"-".repeat(27);
    let mut wthor =
        vec![20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 234, 7, 8, 0, 22, 0, 1, 0, 2, 0, 3, 0, 32, 32, 56, 64, 33];
    wthor.resize(16 + 68, 0);
    let records: [(&str, Vec<u8>); 6] = [
        ("transcript", "My game\n1. F5 D6\n2. C3\n".into()),
        ("pgn", b"[Black \"Ren\xe9e\"]\n\n1. f5 d6 {not a1} 2. c3 *\n".into()),
        ("ggf", format!("(;GM[Othello]TY[8]BO[8 {board} *]B[F5//1]W[D6]B[C3];)").into()),
        ("sgf", "(;FF[4]GM[2]SZ[8];B[fe];W[df];B[cc])".into()),
        ("wthor", wthor),
        ("othello_quest", r#"{"position": {"moves": [{"m": "f5"}, {"m": "d6"}, {"m": "c3"}]}}"#.into()),
    ];
    let mut expected = server.ask("/v1/play", json!({"board": "start", "moves": ["f5", "d6", "c3"]})).json();
    expected.as_object_mut().unwrap().remove("played");
    for (format, record) in records {
        let reply = server.post("/v1/replay", record).json();
        let game = &reply["games"][0];
        assert!(
            reply["format"] == format && game["transcript"] == "f5d6c3" && game["final"] == expected,
            "{reply}"
        );
        assert!(format != "pgn" || game["tags"]["Black"] == "Renée");
    }
}

#[test]
fn a_bad_game_does_not_lose_the_others() {
    let server = Server::start();
    let reply = server.ask("/v1/replay", json!({"record": format!("{WIPEOUT}\nf5d6a1c3\n{WIPEOUT}")})).json();
    let error = &reply["games"][1]["error"];
    assert!(error["code"] == "invalid_game" && error["line_number"] == 2 && error["index"] == 2, "{error}");
    assert_eq!(reply["games"][2]["final"]["winner"], "black");
    server.post("/v1/replay", "f5d6a1c3").problem(422, "invalid_game", "a1 flips nothing");
    server.post("/v1/replay", "no game here").problem(422, "invalid_game", "no game");
    server.post("/v1/replay?format=doc", WIPEOUT).problem(422, "invalid_request", "pgn, ggf");
    server.post("/v1/replay", r#"{"record": "f5"#).problem(400, "malformed_request", "JSON");
}

#[test]
fn a_review_agrees_with_analysis_where_it_is_exact() {
    let server = Server::start();
    let (transcript, _) = random_game(7, 0);
    let review = server.post("/v1/review?time_limit_ms=2000", transcript).json();
    let turns = review["turns"].as_array().unwrap();
    assert!(turns[0]["exact"] == false && turns.is_sorted_by_key(|turn| turn["exact"] == true));
    let number = |value: &Value| value.as_i64().unwrap();
    assert!(
        turns
            .iter()
            .all(|turn| number(&turn["loss"]) == number(&turn["best_score"]) - number(&turn["score"]))
    );
    assert!(turns.iter().all(|turn| number(&turn["loss"]) >= 0));
    let whites = turns.iter().filter(|turn| turn["player"] == "white");
    assert_eq!(review["loss"]["white"], whites.map(|turn| number(&turn["loss"])).sum::<i64>());

    for (index, turn) in turns.iter().enumerate().rev().take(12) {
        let moves: Vec<_> = turns[..index].iter().map(|turn| &turn["move"]).collect();
        let before = server.ask("/v1/play", json!({"board": "start", "moves": moves})).json();
        let analysis = server.ask("/v1/analyze?time_limit_ms=60000", before).json();
        let ranking = analysis["ranking"].as_array().unwrap();
        assert!(turn["exact"] == true && turn["best_score"] == analysis["score"]);
        let score_of =
            |action: &Value| &ranking.iter().find(|ranked| ranked["move"] == *action).unwrap()["score"];
        assert_eq!(
            [score_of(&turn["move"]), score_of(&turn["best_move"])],
            [&turn["score"], &turn["best_score"]]
        );
    }
}

#[test]
fn a_review_with_no_time_gives_estimates_and_not_an_error() {
    let review =
        Server::start().ask("/v1/review", json!({"record": random_game(1, 30).0, "time_limit_ms": 1})).json();
    assert_eq!(review["turns"].as_array().unwrap().iter().filter(|turn| turn["exact"] == false).count(), 30);
}

#[test]
fn one_of_several_games_must_be_chosen() {
    let server = Server::with("--max-time-ms 20");
    let record = format!("{}\n{WIPEOUT}", random_game(1, 0).0);
    server.post("/v1/review", record.clone()).problem(422, "invalid_request", "2 games");
    server.post("/v1/review?game=3", record.clone()).problem(422, "invalid_request", "from 1 to 2");
    assert_eq!(server.post("/v1/review?game=2", record).json()["turns"][8]["score"], 64);
}

#[test]
fn a_review_names_the_game_and_may_skip_its_opening() {
    let server = Server::start();
    let record = "[Black \"Ann\"]\nf5d6c3d3c4b5 *";
    let review = server.post("/v1/review?depth=3&skip=4", record).json();
    assert!(
        review["tags"] == json!({"Black": "Ann"}) && review["opening"] == "Tiger" && review["exact"] == false
    );
    assert_eq!(review["start"]["board"], server.get("/v1/play?moves=f5d6c3d3").json()["board"]);
    assert!(
        review["turns"][0]["move"] == "c4"
            && review["turns"][1]["depth"] == 3
            && review["turns"][2].is_null()
    );
    assert!(
        review["turns"][0]["judgement"].is_string() && review["accuracy"]["white"].as_f64() <= Some(100.0)
    );
    let line = json!({"op": "review", "record": record, "depth": 3, "skip": 4});
    assert_eq!(server.ask("/v1/batch", line).json()["result"], review);
    assert_eq!(server.post("/v1/review?depth=1&skip=6", record).json()["turns"], json!([]));
    server.post("/v1/review?skip=7", record).problem(422, "invalid_request", "only 6 moves");
    assert_eq!(server.post("/v1/replay", record).json()["games"][0]["opening"], "Tiger");
}
