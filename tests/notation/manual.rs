//! Each input in `docs/formats.md` gives what the page says.

use crate::{assert_outcomes, outcomes};

#[test]
fn the_inputs_of_the_manual_give_what_it_says() {
    let tables = include_str!("../../docs/formats.md").split("| Input | Gives |").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(2).take_while(|row| row.starts_with('|')));
    assert!(rows.clone().count() > 30);
    for row in rows {
        let (input, gives) = row.trim_matches(['|', ' ']).split_once(" | ").unwrap();
        let input = input.trim_matches('`').replace("` ⏎ `", "\n");
        let first_sentence = gives.split('.').next().unwrap();
        let games =
            first_sentence.split(", ").map(|game| game.trim_matches('`').replace("an error", "error"));
        assert_eq!(outcomes(&input), Vec::from_iter(games), "{input}");
    }
}

#[test]
fn its_rules_hold_for_inputs_that_it_does_not_show() {
    assert_outcomes([
        ("// from the app\n{\"moves\": \"f5d6\"}", &["f5d6"][..]),
        ("; a1 was next\nf5d6", &["f5d6"]),
        ("1. f5 d6\nCorners like a1 matter\n2. c3 d3", &["f5d6c3d3", "error"]),
        ("1. f5 d6\n2. c9 d3\n3. c4 f4", &["error"]),
        (r#"[{"moves": "f5d6", "transcript": "f5d6c3d3"}]"#, &["error"]),
        ("id,moves,best_line\nd3c3,f5d6,c3d3", &["f5d6"]),
        ("1 f5 d6 2 c3", &["f5d6c3"]),
        ("f5 d6 -- --", &["f5d6"]),
        ("1手目 黒F5\n2手目 白D6", &["f5d6"]),
        ("b7 line = d3c5b6", &["d3c5b6"]),
        ("f5d6\nhttps://example.org/?moves=f5d6", &["f5d6"]),
        ("Black: f5\nWhite: d6\nBlack: c3", &["f5d6c3"]),
        ("f5d6\nBlack: D1", &["f5d6"]),
        ("Ann: d3c3\nBo: c4e3", &["d3c3", "c4e3"]),
        ("1. f5f6\nDiagonal\n2. e6f4", &["f5f6e6f4"]),
        ("f5d6\nc3d3c4f4x6", &["error"]),
        ("f5 d6 (c3 d3)", &["error"]),
        ("f5 d6 c9", &["error"]),
        ("Club games\nid,moves\na,f5d6\nb,", &["f5d6"]),
        ("id,moves,note\n1,f5d6,\"5\n2,d3c5,", &["error", "d3c5"]),
        ("id,winner,moves\n7,1,f5d6", &["f5d6"]),
        ("[Black \"Ann\"]\n1. f5 *\nAlso d3c3", &["f5", "error"]),
        ("[Black \"Ann\"]\n1. f5 *\n(;GM[2]\n;B[dc])", &["f5", "error"]),
        ("(;GM[2];W[f5])", &["error"]),
        ("loadsgf game.sgf\nplay b f5", &["error"]),
        (r#"{"games": [{"transcript": "f5", "line": [{"move": "f5"}, {"move": "d6"}]}]}"#, &["f5d6"]),
        (r#"{"games": [{"transcript": "f5f6", "line": [{"move": "f5"}, {"move": "d6"}]}]}"#, &["error"]),
    ]);
}
