//! The explorer's filters, level openings, names of openings, and a player's habits.

use serde_json::json;

use crate::{
    command_line::{json_of, output_of},
    fixtures::*,
    server::Server,
};

#[test]
fn the_explorers_filters_count_what_a_plain_search_counts() {
    let names = ["Ann Smith", "Bo Smith", "Ann-Marie Jones", "1984"];
    let games =
        Vec::from_iter((0..300).map(|seed| {
            (names[seed % 4], names[seed / 4 % 4], 2000 + seed % 7, random_game(seed as u64, 56).0)
        }));
    let file = tempfile::NamedTempFile::new().unwrap();
    let pgn = |(black, white, year, moves): &(&str, &str, usize, String)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{year}.01.02\"]\n{moves} *\n")
    };
    std::fs::write(&file, String::from_iter(games.iter().map(pgn))).unwrap();
    let server = Server::with(&format!("--games {}", file.path().display()));
    for (player, fits) in [
        ("smith+ANN", &names[..1]),
        ("smith", &names[..2]),
        ("marie", &names[2..3]),
        ("1984", &names[3..]),
        ("smit", &[]),
    ] {
        for (color, since) in [("", 1900), ("", 2004), ("black", 1900), ("white", 2005)] {
            let count = |(black, white, year, _): &&(&str, &str, usize, String)| {
                *year >= since
                    && (color != "white" && fits.contains(black) || color != "black" && fits.contains(white))
            };
            let color = if color.is_empty() { String::new() } else { format!("&color={color}") };
            let found =
                server.get(&format!("/v1/explorer?moves=f5&player={player}&since={since}{color}")).json();
            let expected = games.iter().filter(count).count();
            let moves = found["moves"].as_array().unwrap();
            let going_on: u64 = moves.iter().map(|explored| explored["games"].as_u64().unwrap()).sum();
            assert_eq!(
                (&found["games"], going_on),
                (&json!(expected), expected as u64),
                "{player} {color} {since}"
            );
            assert_eq!(found["players"].as_array().unwrap().len(), fits.len());
            assert_eq!(found["examples"].as_array().unwrap().len(), expected.min(10));
        }
    }
    server.get("/v1/explorer?moves=f5&color=white").problem(422, "invalid_request", "give player");
}

#[test]
fn the_explorer_has_the_books_scores() {
    let server = Server::start();
    let explored = server.get("/v1/explorer?moves=f5d6").json();
    let analysis = server.get("/v1/analyze?moves=f5d6").json();
    for ranked in analysis["ranking"].as_array().unwrap() {
        assert!(
            explored["moves"]
                .as_array()
                .unwrap()
                .iter()
                .any(|own| own["move"] == ranked["move"] && own["score"] == ranked["score"])
        );
    }
    assert!(
        server.get(&format!("/v1/explorer?moves={}", random_game(1, 30).0)).json()["moves"][0]["score"]
            .is_null()
    );
}

#[test]
fn a_random_opening_is_level_and_fixed_by_its_seed() {
    let server = Server::start();
    let opening = |query: &str| server.get(&format!("/v1/opening?{query}")).json();
    for (query, length) in [("seed=1", 8), ("seed=2&length=1", 1), ("seed=3&length=20", 20)] {
        let reply = opening(query);
        assert_eq!(reply, opening(query));
        let moves = reply["transcript"].as_str().unwrap();
        assert_eq!(moves.len(), 2 * length);
        let mut state = server.get(&format!("/v1/play?moves={moves}")).json();
        state.as_object_mut().unwrap().remove("played");
        assert_eq!(reply["after"], state);
        let score = server.get(&format!("/v1/analyze?moves={moves}&depth=12&top=1")).json()["score"]
            .as_i64()
            .unwrap();
        assert!(score.abs() <= 3 && reply["estimate"].as_f64().unwrap().abs() <= 2.0, "{moves}");
    }
    assert_ne!(opening("seed=1"), opening("seed=2"));
    assert_eq!(json_of(&["opening", "--seed", "1", "--json"], ""), opening("seed=1"));
    assert_eq!(
        server.ask("/v1/batch", json!({"op": "opening", "seed": 1})).json()["result"],
        opening("seed=1")
    );

    for game in output_of(&["generate", "3", "--opening", "10"], "").lines() {
        let analysis = json_of(&["analyze", &game[..20], "--depth", "12", "--top", "1", "--json"], "");
        assert!(analysis["score"].as_i64().unwrap().abs() <= 3 && game.len() > 40, "{game}");
    }
}

#[test]
fn a_review_skips_the_preset_moves_of_an_xot_game() {
    let server = Server::start();
    let (moves, _) = random_game(1, 50);
    let turns = |tag: &str, query: &str| {
        server.post(&format!("/v1/review?depth=1{query}"), format!("{tag}\n{moves} *")).json()["turns"]
            .as_array()
            .unwrap()
            .len()
    };
    let xot = "[Variant \"XOT\"]";
    assert_eq!(
        [
            turns(xot, ""),
            turns(xot, "&skip=0"),
            turns("[Black \"xot\"]", ""),
            turns("[Event \"Exotic\"]", "")
        ],
        [2, 10, 10, 10]
    );
}

#[test]
fn an_opening_can_be_given_by_its_name() {
    for (name, moves) in [("Tiger", "f5d6c3d3c4"), ("the perpendicular", "f5d6")] {
        for command in ["explorer", "replay", "board", "analyze"] {
            assert_eq!(output_of(&[command, name], ""), output_of(&[command, moves], ""));
        }
    }
}

#[test]
fn a_players_report_counts_each_repeated_opening_mistake_once() {
    // The second game of each two is the first, turned. The last one's mistake is made once.
    let folder = wthor_folder(&[
        (0, 1, "f5f6f7g7"),
        (0, 1, "e6f6g6g7"),
        (1, 0, "f5d6c3d3c4b5"),
        (2, 0, "e6f4c3c4d3e2"),
        (1, 0, "f5f4e3"),
    ]);
    let path = folder.path().to_str().unwrap();
    let report = output_of(&["review", path, "--depth", "4", "--player", "ann"], "");
    let (black, white) = report.split_once("With black").unwrap().1.split_once("With white").unwrap();
    assert!(black.contains("Smith Ann: 2 times after e6f6 (Diagonal Opening), g6 loses"), "{report}");
    assert!(white.contains("Smith Ann: 2 times after e6f4c3c4d3 (Tiger), e2 loses"), "{report}");
    assert_eq!(report.matches(" loses ").count(), 2, "{report}");
    assert!(!report.contains("No opening mistake"), "{report}");
}
