//! A tree that carries its review, and is written with no new search.

use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

/// As a client keeps it.
fn tree_of(server: &Server, record: &str) -> Value {
    let game = &server.post("/v1/replay?output=tree", record).json()["games"][0];
    json!({"start": game["start"], "line": game["line"], "comment": game["comment"], "tags": game["tags"]})
}

fn written(server: &Server, tree: &Value, output: &str) -> String {
    server.post(&format!("/v1/replay?format=json&output={output}"), tree.to_string()).text()
}

#[test]
fn the_file_is_the_one_that_the_review_would_have_written() {
    let server = Server::start();
    for record in [
        random_game(7, 0).0,
        format!("[Preset \"8\"]\n{}", random_game(3, 30).0),
        "[Black \"Ann\"]\n{Club night} 1. f5 {sharp} d6 $2 (1... f6) 2. c3 g5 3. g6 *".into(),
        "[Preset \"2\"]\nf5d6".into(),
        format!("{MUST_PASS} g5"),
    ] {
        let mut tree = tree_of(&server, &record);
        tree["review"] = server.post("/v1/review?depth=4", record.clone()).json();
        // This has the tags in the order of the tree's.
        let source = tree_of(&server, &record).to_string();
        for output in ["pgn", "ggf", "sgf"] {
            let path = format!("/v1/review?format=json&depth=4&output={output}");
            assert_eq!(written(&server, &tree, output), server.post(&path, source.clone()).text());
        }
    }
}

#[test]
fn a_last_pass_may_be_in_the_game_or_in_the_review_alone() {
    let server = Server::start();
    let moves = "d3c3b3b2f5a3a1c1";
    let with_pass = &format!("{moves} pass");
    for (game, reviewed) in [(moves, &**with_pass), (with_pass, moves)] {
        let mut tree = tree_of(&server, game);
        tree["review"] = server.post("/v1/review?depth=2", reviewed).json();
        assert_eq!(written(&server, &tree, "sgf").matches("V[").count(), 8);
    }
}

#[test]
fn a_review_that_does_not_fit_is_refused() {
    let server = Server::start();
    let review_of = |moves| server.post("/v1/review?depth=2", moves).json();
    let mut out_of_range = review_of("f5d6");
    out_of_range["turns"][1]["score"] = i32::MIN.into();
    for (review, mentions) in [
        (review_of("f5f6"), "review.turns[1] is about f6, where the game has d6"),
        (review_of("f5"), "review.turns[0] is about f5"),
        (review_of("f5d6c3"), "has 3 turns, and the game only 2"),
        (out_of_range, "review.turns[1]"),
        (json!({"turns": [{"move": "d6"}]}), "review.turns[0]"),
        (json!({}), "no list of turns"),
    ] {
        let mut tree = tree_of(&server, "f5d6");
        tree["review"] = review;
        server.ask("/v1/replay?format=json&output=pgn", tree).problem(422, "invalid_game", mentions);
    }
}

#[test]
fn a_resignation_survives_the_tree() {
    let server = Server::start();
    let tree = tree_of(&server, "(;GM[2]RE[B+R];B[fe])");
    assert!(written(&server, &tree, "sgf").contains("RE[B+R]"));
    assert!(written(&server, &tree, "ggf").contains("RE[+64.00:r]"));
    assert_eq!(written(&server, &tree, "pgn"), "[Result \"1-0\"]\n[ResultText \"B+R\"]\n\n1. f5 1-0\n");
}

#[test]
fn a_tree_needs_no_moves_and_keeps_any_tags() {
    let server = Server::start();
    let empty = json!({"start": {"board": ENDGAME}, "line": [], "comment": "Who wins?", "tags": {}});
    assert!(written(&server, &empty, "pgn").contains("\n{Who wins?}"));
    let prepared = tree_of(&server, "[Prepared \"d3c5\"]\n[Result \"*\"]\n1. f5 *");
    assert!(written(&server, &prepared, "pgn").starts_with("[Prepared \"d3c5\"]"));
}
