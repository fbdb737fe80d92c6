//! A request has one meaning: to its route, in a batch and in the library.

use fastrand::Rng;
use othello::{
    api::Api,
    search::{Engine, EngineOptions},
};
use serde_json::{Value, json};

use crate::{fixtures::*, server::Server};

const REQUESTS: u64 = 1500;

/// Each operation, with the option that keeps it quick and repeatable, and the other fields that it may have.
const OPERATIONS: [(&str, &str, &[&str]); 14] = [
    ("legal-moves", "", &["status"]),
    ("play", "", &["move", "states"]),
    ("script", "commands", &["script"]),
    ("solve", "", &["policy"]),
    ("analyze", "depth", &["top", "book"]),
    ("move", "level", &["book"]),
    ("outcome", "", &["komi"]),
    ("opening", "length", &[]),
    ("explain", "depth", &["move", "against"]),
    ("puzzle", "", &["difficulty"]),
    ("replay", "", &["record", "tags", "format", "encoding", "game"]),
    ("games", "", &["record", "tags", "player"]),
    ("review", "depth", &["record", "tags", "skip", "game", "format"]),
    ("explorer", "", &["player", "color", "since"]),
];

/// Values that fit hardly any field, and names that no operation has.
const MISFITS: [&str; 12] = [
    "-1",
    "2.5",
    "1e30",
    r#""3""#,
    r#""true""#,
    r#""""#,
    r#""z9""#,
    "[]",
    "[[7]]",
    "{}",
    r#"{"row": 9}"#,
    r#""\ud800""#,
];
const STRANGERS: [&str; 5] = ["skipp", "Black", "Moves", "transcript", "a/b~c"];

fn pick(dice: &mut Rng, values: &[Value]) -> Value {
    dice.choice(values).unwrap().clone()
}

/// A value of the right type for a field. It may still be an illegal move, say.
fn fitting(dice: &mut Rng, name: &str) -> Value {
    match name {
        "board" => pick(dice, &[json!("start"), json!(ENDGAME), json!(MUST_PASS), json!(&MUST_PASS[..64])]),
        "to_move" | "color" => pick(dice, &[json!("black"), json!("White"), json!("O")]),
        "moves" => pick(
            dice,
            &[
                json!("f5"),
                json!("e3"),
                json!("f5a1"),
                json!(["f5", {"row": 6, "col": 4}]),
                json!(WIPEOUT),
                json!([]),
            ],
        ),
        "move" => pick(dice, &[json!("g7"), json!("pass"), json!({"row": 3, "col": 4})]),
        "commands" => pick(dice, &[json!(["L", "Q"]), json!(["M34", "L"]), json!(["Q", "L"])]),
        "script" => json!(listing_script(1)),
        "record" => {
            pick(dice, &[json!(WIPEOUT), json!("f5d6\n\nf5a1"), json!("[Black \"Zoë\"]\n1. f5 d6 *")])
        }
        "tags" => pick(dice, &[json!({"Black": "007"}), json!({"Round": 3, "Event": "XOT"})]),
        "format" => pick(dice, &[json!("pgn"), json!("auto"), json!("transcript")]),
        "difficulty" => json!("easy"),
        "encoding" => json!("latin2"),
        "policy" => pick(dice, &[json!("greedy"), json!("greedy_no_pass")]),
        "player" | "status" => pick(dice, &[json!("007"), json!("Ann")]),
        "against" => pick(dice, &[json!("d3"), json!("b2")]),
        "book" | "states" => json!(dice.bool()),
        "since" => json!(2020),
        _ => pick(dice, &[json!(1), json!(2.0)]),
    }
}

/// An operation, and the members of its JSON. They are text, since a name may stand twice.
fn request(dice: &mut Rng) -> (&'static str, String) {
    let (operation, bound, optional) = dice.choice(OPERATIONS).unwrap();
    let mut names: Vec<_> = optional.iter().copied().filter(|_| dice.u8(..3) == 0).collect();
    names.extend(Some(bound).filter(|name| !name.is_empty()));
    if ["move", "opening", "puzzle"].contains(&operation) {
        names.push("seed");
    }
    if !["opening", "puzzle", "outcome"].contains(&operation) {
        names.extend(["board", "to_move"].into_iter().filter(|_| dice.u8(..3) == 0));
        // Without these, the body of a route that reads games would be a file.
        if !names.contains(&"record") && !names.contains(&"move") || dice.u8(..8) == 0 {
            names.push("moves");
        }
    }
    if dice.u8(..8) == 0 {
        names.extend(dice.choice(STRANGERS));
    }
    if dice.u8(..8) == 0 {
        names.extend(dice.choice(names.clone()));
    }
    dice.shuffle(&mut names);

    let mut members = Vec::new();
    for name in names {
        let value = if dice.u8(..12) == 0 {
            dice.choice(MISFITS).unwrap().into()
        } else {
            fitting(dice, name).to_string()
        };
        members.push(format!("\"{name}\": {value}"));
    }
    if operation == "outcome" {
        members.push(format!("\"board\": \"{MUST_PASS}\""));
    }
    (operation, members.join(", "))
}

/// Without what a clock or a warm table changes, and what a batch says of its lines.
fn steady(mut answer: Value) -> Value {
    if let Some(detail) = answer["detail"].as_str() {
        answer["detail"] = detail.trim_start_matches("line 1: ").into();
    }
    for name in ["elapsed_ms", "nodes", "line_number"] {
        answer.as_object_mut().unwrap().remove(name);
    }
    answer
}

#[test]
fn generated_requests_get_one_answer_at_every_door() {
    let server = Server::with("--threads 1");
    let api = Api::new(Engine::new(EngineOptions::default()).unwrap()).with_max_time_ms(60_000);
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..REQUESTS {
        let (operation, members) = request(&mut Rng::with_seed(seed));
        let json = format!("{{{members}}}");

        let of_route =
            serde_json::from_slice(&server.post(&format!("/v1/{operation}"), &*json).body).unwrap();
        let mut line = server.post("/v1/batch", format!("{{\"op\": \"{operation}\", {members}}}")).json();
        let of_batch = if line["error"].is_null() { line["result"].take() } else { line["error"].take() };
        let of_library = match api.call(operation, &json) {
            Ok(reply) => serde_json::from_slice(&reply.body).unwrap(),
            Err(problem) => json!(problem),
        };

        let [of_route, of_batch, of_library] = [of_route, of_batch, of_library].map(steady);
        assert_eq!(of_route, of_batch, "{operation} {json}");
        assert_eq!(of_route, of_library, "{operation} {json}");
        kinds.insert(of_route["code"].as_str().unwrap_or(operation).to_owned());
    }
    let refusals = [
        "illegal_move",
        "invalid_board",
        "invalid_game",
        "invalid_move",
        "invalid_request",
        "invalid_script",
    ];
    let expected = OPERATIONS.iter().map(|(operation, ..)| *operation).chain(refusals).map(String::from);
    assert_eq!(kinds, expected.collect(), "each operation has been answered, and each refusal met");
}

#[test]
fn the_side_to_move_counts_beside_moves() {
    let server = Server::start();
    let review = |moves| server.ask("/v1/review?depth=1", json!({"moves": moves, "to_move": "white"}));
    assert_eq!(review("e3").json()["turns"][0]["player"], "white");
    review("f5").problem(422, "illegal_move", "f5 flips nothing for white");
}

#[test]
fn a_misspelt_option_is_refused_and_the_refusal_says_where_tags_go() {
    let server = Server::start();
    let game = json!({"moves": "f5d6c3", "skipp": 2});
    for advice in ["skipp", "under tags", "format=json"] {
        server.ask("/v1/review", game.clone()).problem(422, "invalid_request", advice);
    }
    server.ask("/v1/replay?format=pgn", json!({"record": "1. f5 *"})).problem(
        422,
        "invalid_request",
        "into its JSON",
    );
    let tags_of = |path, body| server.ask(path, body).json()["games"][0]["tags"].take();
    assert_eq!(tags_of("/v1/replay?format=json", game), json!({"skipp": "2"}));
    assert_eq!(
        tags_of("/v1/replay", json!({"moves": "f5", "tags": {"Black": "007"}})),
        json!({"Black": "007"})
    );
}

#[test]
fn a_request_that_is_cut_short_is_not_read_as_a_file_nor_a_comment_as_a_request() {
    let server = Server::start();
    server.post("/v1/replay", r#"{"output": "pgn", "record": "f5d6"#).problem(
        400,
        "malformed_request",
        "JSON",
    );
    let replayed = server.post("/v1/replay", "{a \"record\" game}\n[Black \"Ann\"]\n1. f5 d6 *").json();
    assert_eq!(replayed["games"][0]["transcript"], "f5d6");
}

#[test]
fn a_value_is_typed_by_its_field_and_not_by_its_looks() {
    let games = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&games, "[Black \"007\"]\n1. f5 *\n\n[Black \"7\"]\n1. f5 d6 *\n").unwrap();
    let server = Server::with(&format!("--games {}", games.path().display()));
    assert_eq!(server.get("/v1/explorer?moves=f5&player=007").json()["examples"][0]["transcript"], "f5");
    server.ask("/v1/explorer", json!({"moves": "f5", "player": 7})).problem(
        422,
        "invalid_request",
        "a string",
    );
    server.get("/v1/opening?seed=1e300").problem(422, "invalid_request", "not 1e300");
    server.ask("/v1/opening", json!({"seed": "7"})).problem(422, "invalid_request", "a whole number");
}
