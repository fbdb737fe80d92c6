//! `/v1/games`, and taking one of its games from `/v1/replay`.

use std::fs;

use serde_json::{Value, json};

use crate::{
    command_line::{failure_of, json_of, output_of},
    fixtures::*,
    server::Server,
};

fn pgn(games: &[(&str, &str, &str)]) -> String {
    let game =
        |(black, white, moves): &(_, _, _)| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{moves}\n\n");
    games.iter().map(game).collect()
}

fn club() -> String {
    pgn(&[
        ("Ann Lee", "Bo", WIPEOUT),
        ("Ann Lee", "Bo", "f5a1"),
        ("Bo", "Anna Roe", "f5"),
        ("Anna Roe", "Ann Lee", "d3"),
    ])
}

fn numbers(reply: &Value) -> Vec<&Value> {
    reply["games"].as_array().unwrap().iter().map(|row| &row["game"]).collect()
}

#[test]
fn each_game_has_a_row_and_a_bad_one_its_error() {
    let server = Server::start();
    let reply = server.post("/v1/games", club()).json();
    let about = json!({
        "black": "Ann Lee", "white": "Bo", "event": null, "date": null,
        "result": "64-0", "winner": "black", "ending": "board", "result_tags": [],
    });
    let discs = json!({"black": 13, "white": 0, "empty": 51});
    assert_eq!(reply["games"][0], json!({"game": 1, "transcript": WIPEOUT, "discs": discs, "about": about}));
    assert_eq!(reply["games"][1]["error"]["index"], 1);
    assert_eq!(numbers(&reply), [1, 2, 3, 4]);
    assert!(reply["total"] == 4 && reply["lacks_names"] == false);
    assert!(reply.get("players").is_none() && reply.get("suggestions").is_none());

    server.post("/v1/games", "f5a1\nf5a2").problem(422, "invalid_game", "game 1, move 2");
    server.post("/v1/games", "nothing").problem(422, "invalid_game", "no game");
}

#[test]
fn a_player_leaves_only_their_games_with_the_numbers_of_the_file() {
    let server = Server::start();
    let reply = server.post("/v1/games?player=ann", club()).json();
    assert_eq!(numbers(&reply), [1, 4]);
    assert_eq!(reply["total"], 4);
    assert_eq!(reply["players"], json!([{"name": "Ann Lee", "games": 2}]));
    assert_eq!(reply["suggestions"], json!(["Ann Lee", "Anna Roe"]));
    let line = json!({"op": "games", "record": club(), "player": "ann"});
    assert_eq!(server.ask("/v1/batch", line).json()["result"], reply);

    let nobody = server.post("/v1/games?player=zed", club()).json();
    assert_eq!(["games", "players", "suggestions"].map(|name| &nobody[name]), [&json!([]); 3]);
    server.post(&format!("/v1/games?player={}", "a".repeat(201)), club()).problem(
        422,
        "invalid_request",
        "200",
    );
}

#[test]
fn ten_names_are_suggested_at_most_and_the_busiest_first() {
    let names = Vec::from_iter(('a'..='l').map(|letter| format!("Nico{letter}")));
    let mut games = Vec::from_iter(names.iter().map(|name| (name.as_str(), "Bo", "f5")));
    games.push(("Bo", "Nicol", "f5"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, pgn(&games)).unwrap();
    let server = Server::with(&format!("--games {}", file.path().display()));

    let expected = json!([&names[11..], &names[..9]].concat());
    assert_eq!(server.post("/v1/games?player=nico", pgn(&games)).json()["suggestions"], expected);
    assert_eq!(server.get("/v1/explorer?board=start&player=nico").json()["suggestions"], expected);
}

#[test]
fn wthor_has_names_if_its_lists_follow_it() {
    let server = Server::start();
    let folder = wthor_folder(&[(0, 1, WIPEOUT), (2, 0, "f5")]);
    let [games, players, events] =
        ["WTH_2026.wtb", "WTH.JOU", "wth.trn"].map(|name| fs::read(folder.path().join(name)).unwrap());

    let bare = server.post("/v1/games?player=1", games.clone()).json();
    assert!(bare["lacks_names"] == true && bare["games"][0]["about"]["white"] == "1", "{bare}");

    let joined = [&games[..], &events, &players].concat();
    let named = server.post("/v1/games?player=renee", joined.clone()).json();
    assert_eq!(numbers(&named), [1]);
    assert!(named["lacks_names"] == false && named["games"][0]["about"]["event"] == "Open", "{named}");
    assert_eq!(
        server.post("/v1/replay?game=2", joined.clone()).json()["games"][0]["tags"]["White"],
        "Smith Ann"
    );

    server.post("/v1/games", &joined[..joined.len() - 5]).problem(422, "invalid_game", "list of names");
    server.post("/v1/games", [players, events].concat()).problem(422, "invalid_game", ".wtb");
}

#[test]
fn replay_gives_one_game_by_its_number() {
    let server = Server::start();
    let all = server.post("/v1/replay?output=tree", club()).json();
    let third = server.post("/v1/replay?output=tree&game=3", club()).json();
    assert!(third["games"] == json!([all["games"][2]]) && third["format"] == "pgn", "{third}");
    assert_eq!(third["games"][0]["about"]["white"], "Anna Roe");
    assert_eq!(server.post("/v1/replay?output=transcript&game=4", club()).text(), "d3\n");
    server.post("/v1/replay?game=2", club()).problem(422, "invalid_game", "game 2, move 2");
    server.post("/v1/replay?game=5", club()).problem(422, "invalid_request", "from 1 to 4");
    assert_eq!(json_of(&["replay", "--game", "3", "--output", "tree"], &club()), third);
}

#[test]
fn what_a_reply_says_about_a_game_is_not_read_back() {
    let server = Server::start();
    let record = "[Event \"d3 c5 f6\"]\n[Result \"1-0\"]\n1. f5 d6 1-0";
    let tree = server.post("/v1/replay?output=tree", record).json();
    assert_eq!(tree["games"][0]["about"]["result_tags"], json!(["Result"]));
    assert_eq!(server.ask("/v1/replay?output=tree", tree.clone()).json()["games"], tree["games"]);
}

#[test]
fn the_command_prints_a_table_or_the_reply() {
    let file = pgn(&[("Ann Lee", "Bo", WIPEOUT), ("Bo", "Cy", "f5")]);
    let table = output_of(&["games", "--player", "lee"], file.clone());
    let words = Vec::from_iter(table.lines().skip(1).flat_map(str::split_whitespace));
    assert_eq!(words, ["1", "Ann", "Lee", "Bo", "64-0"]);
    assert_eq!(json_of(&["games", "--json"], &file), Server::start().post("/v1/games", file.clone()).json());
    failure_of(&["games", "--player", "le"], file, "as in \"Ann Lee\"");
}
