//! PGN, SGF and the tree turn into each other with nothing lost.

use fastrand::Rng;
use othello::{
    Color, Position,
    notation::{Annotation, Note, Record, Step},
};
use serde_json::json;

use crate::{assert_refused, layouts::pick, only, samples};

const PIECES: &[&str] = &[
    "good",
    " ",
    "\n",
    "\n\n",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ";",
    "\\",
    "\"",
    "#",
    "%",
    "//",
    "é",
    "黒",
    "f5d6",
    "+2",
    "B[f5]",
    "[Event \"x\"]",
    "(;GM[2]",
    "1-0",
    "$1",
];

/// Readers drop the blanks around each line of a comment.
fn comment(rng: &mut Rng) -> String {
    let text: String = (0..rng.usize(..6)).map(|_| pick(rng, PIECES)).collect();
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// A line of at most `length` moves. A variation has none of its own in place of its first move.
fn line(rng: &mut Rng, start: Position, length: usize, is_variation: bool) -> Vec<Step> {
    let game = samples::play(rng, start, length);
    let step = |(index, (turn, before)): (usize, (&othello::Turn, Position))| {
        let mut said = Annotation::default();
        if rng.u8(..3) == 0 {
            said.comment = comment(rng);
            said.glyphs = (0..rng.usize(..3)).map(|_| rng.u8(..20)).collect();
        }
        while (index > 0 || !is_variation) && rng.u8(..4) == 0 {
            said.variations.push(line(rng, before, length.div_ceil(3), true).into());
        }
        Step::new(turn.action, said)
    };
    game.turns().iter().zip(game.positions()).enumerate().map(step).collect()
}

fn tree(record: &Record) -> String {
    let start = record.game.start().to_string();
    json!({"start": start, "comment": record.annotation(0).comment, "line": record.line(), "preset": 0})
        .to_string()
}

#[test]
fn a_study_comes_back_whole_through_any_formats() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..400 {
        let start = if rng.u8(..4) == 0 { samples::odd_start(&mut rng) } else { Position::START };
        let length = rng.usize(..20);
        let study = line(&mut rng, start, length, false);
        let preface = comment(&mut rng);
        let mut text =
            json!({"start": start.to_string(), "comment": preface, "line": study, "preset": 0}).to_string();
        for _ in 0..5 {
            let record = only(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(record.line(), study, "{text}");
            assert_eq!(record.annotation(0).comment, preface, "{text}");
            assert_eq!(record.game.start(), start);
            text = pick(&mut rng, &[Record::to_pgn, Record::to_sgf, tree])(&record);
        }
    }
}

#[test]
fn a_tree_names_only_what_is_said() {
    let record = only("[A \"1\"] 1. f5 {+2} d6 $2 (1... f6 {calm} {} {very}) *").unwrap();
    let instead = json!([[{"move": "f6", "comment": "calm\n\nvery"}]]);
    let line = json!([{"move": "f5", "comment": "+2"}, {"move": "d6", "glyphs": [2], "variations": instead}]);
    assert_eq!(json!(record.line()), line);
}

#[test]
fn an_edited_tree_loses_nothing_in_silence() {
    let longer = r#"{"transcript": "f5", "opening": "x", "line": [{"move": "f5"}, {"move": "d6"}]}"#;
    assert_eq!(only(longer).unwrap(), only("f5d6").unwrap());
    assert_refused(
        r#"{"transcript": "f5f6", "line": [{"move": "f5"}, {"move": "d6"}]}"#,
        "\"transcript\" holds moves",
    );
    assert_refused(r#"{"line": [{"move": "f5", "coment": "x"}]}"#, "unknown field `coment`");
    assert_refused(r#"{"line": [{"move": "f5", "variations": [[{"move": "x9"}]]}]}"#, "\"x9\" is not a move");
}

#[test]
fn many_short_variations_fit_in_every_form() {
    let record = only(format!("[A \"1\"] 1. f5 {} *", "(d3 c3) ".repeat(15_000))).unwrap();
    for text in [record.to_pgn(), record.to_sgf(), tree(&record)] {
        assert_eq!(only(text).unwrap().annotation(1).variations.len(), 15_000);
    }
}

#[test]
fn a_review_adds_to_a_comment_and_says_nothing_twice() {
    type Write = fn(&Record) -> String;
    let reviewed = |text: &str, write: Write| {
        let mut record = only(text).unwrap();
        record.notes = vec![Some(Note::new(1, "fine"))];
        write(&record)
    };
    let cases: [(_, Write, _); 3] = [
        ("[A \"1\"]\n1. f5 {+2} {mine} *", Record::to_pgn, "1. f5 {+2} {mine} {+1 fine} *"),
        ("(;GM[2];B[f5]C[+2])", Record::to_sgf, "C[+2\n+1 fine]"),
        (
            "(;GM[Othello]CO[Review of turn 1: mine]B[f5];)",
            Record::to_ggf,
            "1: mine]CO[Review of turn 1: +1 fine.]",
        ),
    ];
    for (text, write, expected) in cases {
        let once = reviewed(text, write);
        assert!(once.contains(expected), "{once}");
        assert_eq!(reviewed(&once, write), once);
    }
}

#[test]
fn the_first_moves_of_an_xot_game_are_preset() {
    let presets = ["[Event \"XOT cup\"]", "[Event \"Exotic\"]"]
        .map(|tag| only(format!("{tag} {}", crate::WIPEOUT)).unwrap().preset());
    assert_eq!(presets, [8, 0]);
}

#[test]
fn a_line_with_no_move_to_replace_is_told_whole() {
    let record = only("[Result \"*\"] (1. d3 $1 c3 (1... c5 {key})) 1. f5 *").unwrap();
    assert_eq!(record.annotation(0).comment, "d3 $1 c3 (c5 key)");
}

#[test]
fn a_variation_may_write_the_pass_that_the_game_leaves_out() {
    let opening = "(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]";
    let left_out = only(format!("{opening}(;W[e3])(;B[];W[f6];B[e6]))")).unwrap();
    let written = only(format!("{opening}(;B[];W[e3])(;B[];W[f6];B[e6]))")).unwrap();
    assert_eq!(left_out.to_sgf(), written.to_sgf());
}

#[test]
fn a_variation_with_a_move_that_cannot_be_read_is_refused() {
    assert_refused("(;GM[2];B[fe](;W[df])(;W[zz];B[ef]))", "\"zz\" is not a move");
}

#[test]
fn a_comment_changes_neither_the_format_nor_the_encoding() {
    for comment in ["board_player", "from (;GM[2]CA[latin1])"] {
        let pgn = format!("[Black \"Zoé\"]\n1. f5 {{{comment}}} *");
        let tree = json!({"tags": {"Black": "Zoé"}, "line": [{"move": "f5", "comment": comment}]});
        for text in [pgn, tree.to_string()] {
            assert_eq!(only(&text).unwrap().tag("Black"), Some("Zoé"), "{text}");
        }
    }
}

#[test]
fn a_tree_with_no_start_takes_that_of_its_tags() {
    let tree = json!({"tags": {"FEN": "8/8/8/3pP3/3Pp3/8/8/8 w"}, "line": [{"move": "e3"}]});
    assert_eq!(only(tree.to_string()).unwrap().game.start().to_move, Color::White);
}

#[test]
fn a_reason_in_ggf_ends_with_one_full_stop() {
    let mut record = only("f5").unwrap();
    record.notes = vec![Some(Note::new(1, "It is fine."))];
    assert!(record.to_ggf().contains("+1 It is fine.]"), "{}", record.to_ggf());
}
