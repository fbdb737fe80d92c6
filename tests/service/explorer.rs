use std::fs;

use serde_json::json;

use crate::{
    command_line::{failure_of, json_of, output_of},
    fixtures::*,
    server::Server,
};

#[test]
fn with_no_games_the_names_still_work() {
    let reply = Server::start().get("/v1/explorer?moves=f5d6c3d3").json();
    assert!(
        reply["opening"] == "Perpendicular Opening" && reply["games"] == 0 && reply["examples"] == json!([])
    );
    let is_tiger =
        |next: &serde_json::Value| next["move"] == "c4" && next["opening"] == "Tiger" && next["games"] == 0;
    assert!(reply["moves"].as_array().unwrap().iter().any(is_tiger));
}

#[test]
fn a_folder_is_read_with_its_names_and_its_faults_are_counted() {
    let folder = wthor_folder(&[(0, 1, WIPEOUT), (1, 0, "f5d6"), (0, 9, "f5a1")]);
    fs::write(folder.path().join("club.txt"), "c4c3\nc4a1\n").unwrap();
    fs::write(folder.path().join("logo.gif"), b"GIF89a\x01\0\x01\0").unwrap();
    fs::write(folder.path().join(".hidden"), "f5").unwrap();
    let path = folder.path().to_str().unwrap();
    let server = Server::with(&format!("--games {path} --games {path}/club.txt"));
    assert_eq!(server.get("/v1/info").json()["archive"], json!({"games": 3, "bad_games": 2, "bad_files": 1}));
    assert!(
        server.log().contains("bad_games=2") && server.log().contains("game 3, move 2"),
        "{}",
        server.log()
    );

    let reply = server.get("/v1/explorer?moves=e6").json();
    assert_eq!(["games", "black", "draws", "white"].map(|name| &reply[name]), [3, 1, 0, 0]);
    assert!(reply["moves"][0]["move"] == "f6" && reply["moves"][0]["games"] == 2);
    let newest = &reply["examples"][0];
    assert!(
        newest["transcript"] == "e6f4"
            && newest["tags"]["Black"] == "Renée Bo"
            && newest["tags"]["Event"] == "Open"
    );
    assert_eq!(server.ask("/v1/batch", json!({"op": "explorer", "moves": "e6"})).json()["result"], reply);
}

#[test]
fn a_path_with_no_games_stops_the_start() {
    let empty = tempfile::tempdir().unwrap();
    failure_of(&["serve", "--games", "no-such-folder"], "", "--games: cannot read no-such-folder");
    failure_of(&["--games", empty.path().to_str().unwrap()], "", "holds no game");
}

#[test]
fn the_command_line_explores_too() {
    let folder = wthor_folder(&[(2, 1, WIPEOUT)]);
    let path = folder.path().to_str().unwrap();
    let table = output_of(&["explorer", "f5f6", "--games", path], "");
    assert!(
        table.contains("all         1        1        0        0         Diagonal Opening\n")
            && !table.contains('\x1b'),
        "{table}"
    );
    assert_eq!(
        json_of(&["batch", "--games", path], r#"{"op": "explorer", "board": "start"}"#)["result"]["games"],
        1
    );
}

#[test]
fn the_reply_names_each_player_who_matched() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let games = [
        ("de la Boisserie Vin", "Lee Ann", "f5d6"),
        ("de la Boisserie Bru", "de la Boisserie Vin", "f5f6"),
        ("Lee Ann", "Nicolet Stephane", "f5f6"),
    ];
    let pgn = |(black, white, moves)| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{moves} *\n");
    fs::write(&file, games.map(pgn).concat()).unwrap();
    let path = file.path().to_str().unwrap();
    let server = Server::with(&format!("--games {path}"));
    let players = |moves, player| {
        server.ask("/v1/explorer", json!({"moves": moves, "player": player})).json()["players"].take()
    };
    let one = |name, games| json!({"name": name, "games": games});

    assert_eq!(
        players("f5", "boisserie"),
        json!([one("de la Boisserie Vin", 2), one("de la Boisserie Bru", 1)])
    );
    assert_eq!(
        players("f5d6", "boisserie"),
        json!([one("de la Boisserie Vin", 1), one("de la Boisserie Bru", 0)])
    );
    assert_eq!(players("f5", "Bruno de la Boisserie"), json!([one("de la Boisserie Bru", 1)]));
    assert_eq!(players("f5", "Stéphane Nicolet"), json!([one("Nicolet Stephane", 1)]));
    assert_eq!(players("f5", "Ann Nicolet"), json!([]));
    assert!(server.get("/v1/explorer?moves=f5").json().get("players").is_none());

    let table = output_of(&["explorer", "f5", "--games", path, "--player", "boisserie"], "");
    assert!(table.contains(" 2  de la Boisserie Vin\n"), "{table}");
}

#[test]
fn the_beginning_of_a_name_gets_suggestions_and_an_example_says_who_played_it() {
    let folder = wthor_folder(&[(0, 1, WIPEOUT), (1, 2, "f5d6")]);
    let path = folder.path().to_str().unwrap();
    let server = Server::with(&format!("--games {path}"));
    let reply = server.get("/v1/explorer?moves=f5&player=RENE").json();
    assert_eq!([&reply["players"], &reply["suggestions"]], [&json!([]), &json!(["Renée Bo"])]);
    assert!(
        output_of(&["explorer", "f5", "--games", path, "--player", "rene"], "").contains("mean Renée Bo?")
    );

    let reply = server.get("/v1/explorer?moves=f5f6").json();
    assert!(reply.get("suggestions").is_none());
    let about = &reply["examples"][0]["about"];
    assert_eq!(
        ["black", "event", "result", "ending"].map(|name| &about[name]),
        ["Smith Ann", "Open", "64-0", "board"]
    );
}
