use crate::{assert_all, assert_refused, only, outcomes};

const GAME: &str = r#"{"id": "x1", "players": [{"name": "Ann", "oldR": 1500.5}, {"name": "B\u00f6"}],
    "position": {"moves": [{"t": 1, "m": "f5"}, {"m": "d6"}, {"s": "LOSE:RESIGN"}]}}"#;

#[test]
fn games_may_be_wrapped_or_listed() {
    assert_all(&[GAME, &format!(r#"{{"name": "x", "args": [{GAME}]}}"#)], &["f5d6"]);
    assert_all(&[&format!("[{GAME}, {GAME}]"), &format!("{GAME}\n{GAME}")], &["f5d6", "f5d6"]);
}

#[test]
fn players_and_the_ending_become_tags() {
    let game = only(GAME).unwrap();
    let tags = ["Black", "White", "BlackRating", "WhiteRating", "Termination"].map(|name| game.tag(name));
    assert_eq!(tags, [Some("Ann"), Some("Bö"), Some("1500.5"), None, Some("LOSE:RESIGN")]);
}

#[test]
fn dealt_moves_come_first() {
    assert_all(&[r#"{"position": {"startPos": "f5d6", "moves": [{"m": "c3"}]}}"#], &["f5d6c3"]);
}

#[test]
fn what_is_wrong_is_named() {
    assert_refused(r#"{"position": {"moves": "f5"}}"#, "is not an Othello Quest game");
    assert_refused(GAME.replace("d6", "d9"), "move 2: \"d9\" is not a move");
    assert_refused(GAME.replace(r#"{"m""#, r#"{"n""#), "move 2");
    assert_refused(r#"{"gtype": "shogi", "position": {"moves": []}}"#, "not of Othello");
    assert_refused(r#"{"position": {"size": 6, "moves": []}}"#, "only 8x8");
    assert_refused(&GAME[..GAME.len() - 9], "(line 2): the JSON is broken or cut short");
}

#[test]
fn a_bad_game_does_not_lose_the_others() {
    assert_eq!(outcomes(format!("[{GAME}, 7, {GAME}")), ["f5d6", "error", "f5d6", "error"]);
    assert_eq!(outcomes(format!("{{\"position\": 1\n{GAME}")), ["error", "f5d6"]);
}
