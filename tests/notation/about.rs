//! What a record says of its game, in any format.

use othello::{
    Color,
    notation::{Ending, Record},
};

use crate::{WIPEOUT, only, samples};

fn outcome_of(record: &Record) -> Option<(String, Ending)> {
    record.about().outcome.map(|outcome| (outcome.result(), outcome.ending))
}

#[test]
fn each_format_names_its_players_its_event_and_its_date() {
    for (text, date) in [
        ("[Black \"Ann\"] [White \"Bo\"] [Event \"Open\"] [Date \"2024.05.??\"] 1. f5 *", "2024-05"),
        ("(;GM[2]PB[Ann]PW[Bo]EV[Open]DT[2024-05-03];B[fe])", "2024-05-03"),
        ("(;GM[Othello]PB[Ann]PW[Bo]CO[Event: Open]DT[1714730400]B[f5];)", "2024-05-03"),
        (
            r#"{"black": "Ann", "white": "Bo", "tournament": "Open", "date": "3 May 2024", "moves": "f5"}"#,
            "2024",
        ),
    ] {
        let record = only(text).unwrap();
        let about = record.about();
        assert_eq!([about.black, about.white, about.event], ["Ann", "Bo", "Open"].map(Some), "{text}");
        assert_eq!(about.date.as_deref(), Some(date));
    }
}

#[test]
fn a_placeholder_is_not_a_name() {
    let record = only("[Black \"?\"] [White \"\"] [Event \"?\"] [Date \"????.??.??\"] 1. f5 *").unwrap();
    let about = record.about();
    assert_eq!([about.black, about.white, about.event, about.date.as_deref()], [None; 4]);
}

#[test]
fn an_unfinished_game_has_the_result_that_its_tags_state() {
    let quest = |status| format!(r#"{{"position": {{"moves": [{{"m": "f5"}}, {{"s": "{status}"}}]}}}}"#);
    for (text, result, ending) in [
        ("(;GM[2]RE[B+R];B[fe])", "1-0", Ending::Resignation),
        ("(;GM[2]RE[W+Time];B[fe])", "0-1", Ending::Time),
        ("(;GM[2]RE[W+12];B[fe])", "26-38", Ending::Stated),
        ("(;GM[2]RE[0];B[fe])", "32-32", Ending::Stated),
        ("(;GM[Othello]RE[-64.00:r]B[f5];)", "0-1", Ending::Resignation),
        ("[Result \"1-0\"] 1. f5", "1-0", Ending::Stated),
        ("[Result \"20-40\"] 1. f5", "20-44", Ending::Stated),
        ("[Result \"0-1\"] [Termination \"time forfeit\"] 1. f5", "0-1", Ending::Time),
        ("[Result \"64-0\"] [Termination \"white resigned\"] 1. f5", "64-0", Ending::Resignation),
        (&quest("LOSE:RESIGN"), "1-0", Ending::Resignation),
        (&quest("WIN:TIMEUP"), "0-1", Ending::Time),
    ] {
        assert_eq!(outcome_of(&only(text).unwrap()), Some((result.into(), ending)), "{text}");
    }
    assert_eq!(outcome_of(&only("[Result \"*\"] [Termination \"time\"] 1. f5").unwrap()), None);
}

#[test]
fn the_board_decides_a_game_that_was_played_out() {
    let record = only(format!("[Result \"0-1\"] {WIPEOUT}")).unwrap();
    assert_eq!(outcome_of(&record), Some(("64-0".into(), Ending::Board)));
    assert_eq!(record.winner(), Some(Color::Black));
}

#[test]
fn a_resignation_is_still_one_in_every_format_that_is_written() {
    let quest = r#"{"position": {"moves": [{"m": "f5"}, {"s": "LOSE:RESIGN"}]}}"#;
    for record in ["(;GM[2]RE[B+R];B[fe])", quest].map(|text| only(text).unwrap()) {
        for text in [record.to_pgn(), record.to_ggf(), record.to_sgf()] {
            assert_eq!(
                outcome_of(&only(&text).unwrap()),
                Some(("1-0".into(), Ending::Resignation)),
                "{text}"
            );
        }
    }
}

#[test]
fn wthor_without_its_lists_has_numbers_for_names() {
    let record = only(samples::wthor(&["f5d6".parse().unwrap()])).unwrap();
    let about = record.about();
    assert_eq!([about.black, about.white, about.event], [Some("258"), Some("3"), None]);
    assert_eq!(about.result_tags, ["BlackScore", "TheoreticalScore", "TheoreticalDepth"]);
    assert_eq!(outcome_of(&record), Some(("40-24".into(), Ending::Stated)));
}

#[test]
fn a_stated_result_is_the_same_in_every_format_that_is_written() {
    for (text, result) in [
        ("[Black \"Ann\"]\n1. f5 d6 0-1", "0-1"),
        ("[Result \"1-0\"] 1. f5 1-0", "1-0"),
        ("[Result \"40-20\"] 1. f5", "44-20"),
        ("BLACK,WHITE,RESULT,MOVES\nAnn,Bo,0-1,f5d6", "0-1"),
        (r#"{"result": "B+12", "moves": "f5"}"#, "38-26"),
    ] {
        let record = only(text).unwrap();
        for text in [text.into(), record.to_pgn(), record.to_ggf(), record.to_sgf()] {
            assert_eq!(outcome_of(&only(&text).unwrap()), Some((result.into(), Ending::Stated)), "{text}");
        }
    }
}

#[test]
fn a_figure_that_names_no_winner_is_no_result() {
    for text in ["[Result \"0-0\"] 1. f5", "[Black \"Ann\"] 1. f5 0:07", "result,moves\n1,f5"] {
        assert_eq!(outcome_of(&only(text).unwrap()), None, "{text}");
    }
}

#[test]
fn prose_in_a_games_comment_is_not_taken_for_its_tags() {
    for text in [
        "(;GM[2]PB[Ann]GC[Black: played well\nSize: 40 players];B[fe])",
        "(;GM[2]GC[Size: 40 players\nBlack: played well]PB[Ann];B[fe])",
        "(;GM[Othello]CO[Black: played well]CO[Size: 40 players]PB[Ann]B[f5];)",
    ] {
        let record = only(text).unwrap();
        for text in [text.into(), record.to_pgn(), record.to_ggf(), record.to_sgf()] {
            assert_eq!(only(&text).unwrap().about().black, Some("Ann"), "{text}");
            assert!(text.contains("Black: played well") && text.contains("Size: 40 players"), "{text}");
        }
    }
}
