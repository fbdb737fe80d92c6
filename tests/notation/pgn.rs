use crate::{HANDICAP, assert_all, assert_outcomes, assert_refused, only};
use othello::{Color, Position};

#[test]
fn only_the_main_line_is_played() {
    assert_all(
        &[
            "[Event \"a1\"]\n1. f5 {or\ne6 (} d6! $14 (1... f6 {)} (1... f4)) 2.c3?! +/- ; d3\n% c4\n*",
            "Games from room B2\n\n[Event \"?\"] [Round \"-\"] 1. F5\nD6 2. C3 ½-½\nExported by Ann, table a1",
            "[Event \"?\"]\n1 f5 d6 2 c3 0:64",
        ],
        &["f5d6c3"],
    );
}

#[test]
fn tags_are_unescaped_and_unique() {
    let game = only(r#"[Event "a \"b\" \\ ]"] [Black "Ann "Ace" Lee"] [Date "1"] [Date "2"] 1. f5"#).unwrap();
    assert_eq!(game.tag("Event"), Some(r#"a "b" \ ]"#));
    assert_eq!(game.tag("Black"), Some(r#"Ann "Ace" Lee"#));
    assert_eq!((game.tag("Date"), game.tags.len()), (Some("1"), 3));
}

#[test]
fn a_tag_can_give_the_start() {
    let start = |tag: &str| only(format!("[Board \"3\"][SetUp \"1\"]{tag} *")).unwrap().game.start();
    assert_eq!(start("[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]"), Position::START);
    let handicap = start(&format!("[Position \"{HANDICAP} O\"]"));
    assert_eq!(handicap.to_move, Color::White);
    assert_eq!(start("[FEN \"8/8/8/3pP3/3Pp3/8/8/p7 w\"]"), handicap);
    assert_refused("[FEN \"8/8/8/3pP3/3Pp3/8/8 b\"] 1. f5", "is not a start position");
    assert_refused("[Size \"10\"] 1. f5", "only 8x8");
}

#[test]
fn games_need_no_blank_line_between_them() {
    assert_outcomes([(
        "[A \"1\"]\n1. f5 d6\n[A \"2\"]\n[A \"3\"]\n1. e6 1-0 1. c4 *",
        &["f5d6", "", "e6", "c4"][..],
    )]);
}

#[test]
fn a_bad_game_does_not_lose_the_next() {
    for bad in
        ["1. f5 x6", "1. f5 d6 2. 3", "1. f5 {d6", "1. f5 (d6", "1. f5 1-0 d6", "[B \"]\n1. f5", "1. a1"]
    {
        assert_all(&[&format!("[A \"1\"]\n{bad}\n[A \"2\"]\n1. e6")], &["error", "e6"]);
    }
    assert_refused(
        "[A \"1\"]\r\n\r\n1. f5 {\r\n} d6\r\n2. c9",
        "game 1, move 3 (line 5): \"c9\" is not a move",
    );
}

#[test]
fn blanks_may_pad_a_game_but_not_stand_for_a_move() {
    assert_all(
        &["[A \"1\"]\n1. f5 d6\n2. c3 --\n3. -- --\n64-0", "{a \"record\" game}\n[A \"1\"]\nf5 d6 c3"],
        &["f5d6c3"],
    );
    assert_refused("[A \"1\"]\n1. f5 --\n2. d6", "white cannot pass");
}

#[test]
fn a_transcript_between_games_is_not_taken_for_a_title() {
    assert_all(&["[A \"1\"]\n1. f5 *\n\nAlso d3c3\n\n[A \"2\"]\n1. e6 *"], &["f5", "error", "e6"]);
    assert_all(&["(;GM[2];B[f5])\nd3c3\n(;GM[2];B[e6])"], &["f5", "error", "e6"]);
}

#[test]
fn a_game_is_not_lost_in_a_tag() {
    assert_refused(format!("[Moves \"{}\"]\n*", crate::WIPEOUT), "\"Moves\" holds moves");
}
