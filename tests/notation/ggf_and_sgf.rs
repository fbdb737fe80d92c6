use crate::{HANDICAP, assert_all, assert_outcomes, assert_refused, only};
use othello::{Color, Position};

#[test]
fn a_ggf_line_can_hold_two_games() {
    let line = "2 (;GM[Othello]PB[x\\]KB[B3/2.0]B[f5/1.5/2]W[D6];)(;GM[Othello]TY[s8r18]B[e6//1];)";
    assert_all(&[line], &["f5d6", "e6"]);
}

#[test]
fn a_type_of_0_says_nothing_of_the_size() {
    assert_all(&["(;GM[Othello]TY[0]B[F5/-1.04/0.01];)"], &["f5"]);
    assert_refused("(;GM[Othello]TY[0]BO[4 ---- -O*- -*O- ---- *];)", "board size");
}

#[test]
fn other_boards_and_games_are_named() {
    assert_refused("(;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[a2];)", "board size is \"4\"");
    assert_refused("(;GM[Othello]TY[s10r20];)", "board size is \"10\"");
    assert_refused("(;GM[2]SZ[6];B[dc])", "board size is \"6\"");
    assert_refused("(;GM[1]SZ[19];B[dd])", "not of Othello");
}

#[test]
fn a_written_colour_must_have_the_turn() {
    assert_refused(
        "(;GM[Othello]B[f5]B[d6];)",
        "move 2 (line 1): d6 is written as black's move, but it is white's",
    );
    assert_refused("(;GM[2];W[f5])", "it is black's turn");
    let before_pass = "(;GM[Othello]B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]";
    assert_refused(format!("{before_pass}B[e3];)"), "the only legal move is to pass");
    assert_eq!(only(format!("{before_pass}W[e3];)")).unwrap().game.turns().len(), 10);
    assert_eq!(only(format!("{before_pass}B[PA];)")).unwrap().game.turns().len(), 9);
}

#[test]
fn a_damaged_game_does_not_lose_the_next() {
    for bad in [
        "(;GM[Othello]B[f5]W[d6]",
        "(;GM[Othello]B[f5]W[d",
        "(;GM[Othello]B[f5/1W[d6];)",
        "(;GM[Othello]B[f5][d6];)",
        "(;GM[Othello]B[f5]X[d6];)",
        "(;GM[Othello]B[f5])W[d6];)",
        "GM[Othello]B[f5]W[d6];)",
    ] {
        assert_all(&[&format!("{bad}\n(;GM[Othello]B[e6];)")], &["error", "e6"]);
    }
    for bad in
        [";B[f5](;W[d6])", ";B[f5]C[hm;W[d6])", ";B[f5];Q[d6])", ";B[f5];AB[aa])", ";B[zz])", "AB[a9])"]
    {
        assert_all(&[&format!("(;GM[2]{bad}(;GM[2];B[e6])")], &["error", "e6"]);
    }
}

#[test]
fn sgf_follows_the_first_branch() {
    assert_outcomes([
        ("(;GM[2]C[a \\] ;B[e6\\] (];B[fe](;W[df](;B[cc])(;B[ce]))(;W[ff]))", &["f5d6c3"][..]),
        ("( ;GaMe[2]\nB[f5] ;w[D6];)(;FF[4];B[ef])", &["f5d6", "e6"]),
    ]);
}

#[test]
fn sgf_keeps_the_root_as_tags() {
    let game = only("(;GM[2]PB[A\\]n\\\nn];B[f5]C[later])").unwrap();
    assert_eq!((game.tag("PB"), game.tag("C")), (Some("A]nn"), None));
}

#[test]
fn sgf_sets_up_a_whole_board_or_changes_the_usual_one() {
    let start = |setup: &str| only(format!("(;GM[2]{setup})")).unwrap().game.start();
    assert_eq!(start("AB[dd:ee]AW[dd][ee]"), Position::START);
    assert_eq!(start("AB[aa]"), only(format!("{HANDICAP} X")).unwrap().game.start());
    assert_eq!(start("AB[aa:bc]AW[hh]").board.empties().len(), 57);
    assert_eq!(start("AE[d4]").board.empties().len(), 61);
    assert_eq!(start("PL[W]").to_move, Color::White);
    assert_eq!(start("AB[aa];W[e3]").to_move, Color::White);
}

#[test]
fn a_doubled_letter_does_not_hide_a_move() {
    assert_refused("(;GM[2];B[fe];W[df];BB[cc])", "is not a property");
}

#[test]
fn anti_othello_is_refused_by_name() {
    assert_refused("(;GM[Othello]TY[8a]B[f5];)", "anti-Othello");
    assert_refused("[Variant \"Anti\"]\n1. f5", "anti-Othello");
}
