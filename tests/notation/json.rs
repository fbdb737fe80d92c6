use othello::{Color, Game};

use crate::{HANDICAP, assert_all, assert_refused, only, outcomes, samples};

#[test]
fn moves_may_be_a_list_or_a_string() {
    assert_all(
        &[
            r#"{"no": 7, "players": ["a1", "b2"], "moves": ["F5", "d6"]}"#,
            r#"[{"Moves": "1. f5 d6", "position": 3}]"#,
            r#"{"games": [{"moves": 2, "transcript": "f5d6"}]}"#,
            r#"{"moves": [{"player": "black", "move": "f5"}, {"square": "d6"}, "--"]}"#,
            r#"[["f5", "d6"]]"#,
            r#"{"games": 3, "moves": [], "moveList": [{"move": "f5", "position": {"row": 4}}, "d6"]}"#,
        ],
        &["f5d6"],
    );
    assert_eq!(outcomes("{\"moves\": \"f5\"}\n{\"moves\": \n{\"moves\": \"d3\"}\n"), ["f5", "error", "d3"]);
}

#[test]
fn other_values_are_tags() {
    let record =
        only(r#"{"black": "Ann", "no": 7, "seen": null, "tags": {"Event": "Cup"}, "moves": []}"#).unwrap();
    assert_eq!(record.player(Color::Black), Some("Ann"));
    assert_eq!(["no", "seen", "Event"].map(|name| record.tag(name)), [Some("7"), None, Some("Cup")]);
}

#[test]
fn a_start_is_never_ignored() {
    let rows: Vec<_> = (0..8).map(|row| &HANDICAP[8 * row..][..8]).collect();
    for start in [
        format!(r#""board": "{HANDICAP} O""#),
        format!(r#""position": "{HANDICAP} O""#),
        format!(r#""initialBoard": {rows:?}, "toMove": "W""#),
        format!(r#""board": "{HANDICAP}", "to_move": "white""#),
        format!(r#""start": {{"board": {rows:?}, "to_move": "white"}}"#),
    ] {
        assert_eq!(
            only(format!(r#"{{{start}, "moves": ["e3"]}}"#)).unwrap().game.to_string(),
            format!("{HANDICAP} O e3")
        );
    }
    assert_refused(format!(r#"{{"board": "{HANDICAP}", "moves": ["f5"]}}"#), "the side to move is missing");
}

#[test]
fn what_is_not_a_game_is_named() {
    assert_refused(r#"{"name": "Ann"}"#, "is not a game; give its moves as in");
    assert_refused(r#"{"moves": ["f5", 43]}"#, "move 2: \"43\" is not a move");
    assert_refused(r#"{"board_size": 10, "moves": ["e6"]}"#, "only 8x8");
    assert_refused(r#"{"moves": [{"player": "white", "move": "f5"}]}"#, "it is black's turn");
    assert_refused(r#"{"moves": "f5d6c"}"#, "move 3: \"c\" is not a move");
}

#[test]
fn egaroucids_boards_give_the_moves() {
    for text in ["d3c3b3b2f5a3a1c1e3", &format!("{HANDICAP} O e3f3")] {
        let game: Game = text.parse().unwrap();
        let record = only(samples::egaroucid(&game)).unwrap();
        assert_eq!((&record.game, record.player(Color::Black)), (&game, Some("Ann")));
    }
    let with_a_gap = samples::egaroucid(&"f5d6c3".parse().unwrap()).replace("\"6\":", "\"six\":");
    assert_refused(with_a_gap, "move 2: no move leads to the position with 7 discs");
}

#[test]
fn a_list_of_strings_is_games_unless_each_is_one_move() {
    assert_all(
        &[
            r#"["d3c3", "c4 e3", "f5"]"#,
            r#"{"transcripts": ["D3C3", "1. c4 e3", "f5"]}"#,
            "[\"d3\", \"c3\"]\n[\"c4\", \"e3\"]\n[\"f5\"]",
        ],
        &["d3c3", "c4e3", "f5"],
    );
    assert_eq!(outcomes(r#"["f5d6", "f5a1", "", "d3c3"]"#), ["f5d6", "error", "error", "d3c3"]);
    assert_eq!(outcomes(serde_json::to_string(&vec!["f5d6"; 5000]).unwrap()), vec!["f5d6"; 5000]);
}

#[test]
fn games_are_found_under_any_name() {
    assert_all(
        &[
            r#"{"version": 2, "room": "b2", "lines": [{"moves": ["d3", "c3"]}, {"Züge": "c4 e3"}]}"#,
            r#"{"data": {"2024": [[{"move": "d3"}, {"move": "c3"}]], "2025": ["c4e3"]}}"#,
            r#"{"games": ["d3c3"], "archived": ["c4e3"], "note": "f5d6"}"#,
        ],
        &["d3c3", "c4e3"],
    );
    let named = crate::read(r#"{"Tiger": "f5d6c3d3c4", "Cow": ["f5", "d6", "c5"]}"#);
    assert_eq!(
        Vec::from_iter(named.iter().flatten().map(|record| record.tag("Title"))),
        [Some("Tiger"), Some("Cow")]
    );
}

#[test]
fn a_board_without_moves_is_a_position() {
    let cells: Vec<Vec<_>> = HANDICAP
        .as_bytes()
        .chunks(8)
        .map(|row| row.iter().map(|&cell| char::from(cell).to_string()).collect())
        .collect();
    for json in [
        format!(r#"{{"board": "{HANDICAP}", "to_move": "white"}}"#),
        format!(
            r#"{{"puzzles": [{{"id": 1, "position": {cells:?}, "turn": "O", "solution": ["e3", "f3"]}}]}}"#
        ),
        format!(r#"[{{"cells": "{HANDICAP}", "side": "W", "move": "e3"}}]"#),
        format!(r#"{{"positions": ["{HANDICAP} O"]}}"#),
    ] {
        assert_eq!(only(&json).unwrap().game.to_string(), format!("{HANDICAP} O"), "{json}");
    }
    assert_refused(format!(r#"{{"board": "{HANDICAP} O", "Züge": "e3f3"}}"#), "\"Züge\" holds moves");
}
