use othello::{
    Color,
    notation::{Format, Records},
};

use crate::{HANDICAP, WIPEOUT, assert_all, assert_refused, only, outcomes, read};

/// Each of these fits after the one before, so only a table's rows keep them apart.
const GAMES: [&str; 3] = ["d3c3", "c4e3", "f5d6"];

#[test]
fn a_row_is_a_game_whatever_its_other_cells_hold() {
    let tables = [
        "id,rating,moves\n1,1500,d3c3\n2,#N/A,c4e3\n3,,f5d6\n",
        "Nr;Quote;Partie\r\n1;;d3c3\r\n2;87,5 %;c4e3\r\n3;;f5d6",
        "date; player; moves\r2025-02-01; A; d3 c3\r; A; \"c4 e3\"\r; B; 1. F5 D6\r",
        "moves\tblack\twhite\nd3c3\tD3\tBo\nc4e3\tC4\tBo\nf5d6\t\t\n",
        "id,note,moves\n1,\"good, then a1 // lost\",d3c3\n2,\"two\nlines\",\"c4,e3\"\n3,\"\"\"\",f5d6\n",
        "sep=;\nClub games, room B2;;\n;;\n\nid;Black;Moves\n;;\n1;A;d3c3\n\n2;B;c4e3\n3;C;f5d6\n4;forfeit;\nSum;3;\n",
        "id,opening,moves\n1,d3,d3c3\n2,c4e3,c4e3\n3,f5,f5d6\n",
        "n,ouverture,suite\n1,d3,d3c3\n2,c4e3,c4e3\n3,f5,f5d6\n",
        "name,moves,transcript\nA,2,d3c3\nname,moves,transcript\nB,2,c4e3\nC,2,f5d6,,\n",
    ];
    assert_all(&tables, &GAMES);
    for table in tables {
        assert_eq!(Records::open(table.as_bytes()).unwrap().format(), Format::Csv, "{table}");
        assert_eq!(
            Records::open_as(table.as_bytes(), Format::Transcript).unwrap().games().flatten().count(),
            3
        );
    }
}

#[test]
fn a_row_is_a_move_of_the_game_that_a_column_numbers() {
    assert_all(
        &[
            "game,ply,player,move\n1,1,black,d3\n1,2,white,c3\n2,1,black,c4\n2,2,white,e3\n3,1,B,f5\n3,2,W,d6",
            "Game ID;Move\nx;D3\n;C3\ny;C4\n;E3\nz;F5\n;D6",
            "turn,move\n1,d3\n2,c3\n1,c4\n2,e3\n1,f5\n2,d6",
            "id,move,square\n7,1,d3\n7,2,c3\n8,1,c4\n8,2,e3\n9,1,f5\n9,2,d6",
        ],
        &GAMES,
    );
    let record = only("game,black,move,seconds\n1,Ann,f5,3\n1,Ann,d6,9").unwrap();
    assert_eq!(record.tags, [("game".into(), "1".into()), ("Black".into(), "Ann".into())]);
    let slip = format!(
        "game,turn,board,to_move,move\n#N/A,1,{HANDICAP},black,f5\n1,2,{},white,d6",
        HANDICAP.replace("XO-", "XXX")
    );
    assert_eq!(outcomes(slip), ["f5d6"]);
    assert_refused("game,color,move\n1,black,f5\n1,black,d6", "(line 3): d6 is written as black's move");
}

#[test]
fn other_columns_are_tags_and_may_give_the_start() {
    let record = only("blackPlayerId,blackPlayerName,White,black,moves\n7,Ann,Bo,33,f5d6").unwrap();
    assert_eq!([Color::Black, Color::White].map(|color| record.player(color)), [Some("Ann"), Some("Bo")]);
    assert_eq!([record.tag("blackPlayerId"), record.tag("black")], [Some("7"), Some("33")]);
    assert_eq!(only("id,winner,moves\n7,-1,f5d6").unwrap().tag("winner"), Some("-1"));
    for table in ["board,to_move,moves\n@,white,e3f3", "start,moves\n@ O,e3f3", "id,moves\nx,@ O e3f3"] {
        assert_eq!(
            only(table.replace('@', HANDICAP)).unwrap().game.to_string(),
            format!("{HANDICAP} O e3f3")
        );
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line_and_stops_no_other() {
    for (row, message) in [
        ("B,c4c3x3,", "move 3 (line 5): \"x3\" is not a move"),
        ("B,#REF!,", "(line 5): \"#REF!\" is not a move"),
        ("B,c4,e3,f5", "(line 5): the row has 4 cells and the header 3"),
        ("B,,c4e3", "(line 5): the row has nothing under \"moves\""),
        (&format!("B,c4e3,{WIPEOUT}"), "(line 5): \"note\" holds moves"),
        ("B,c4e3,\"5", "(line 5): the quote in this row is never closed"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let table = format!("name,moves,note\n\nA,d3c3,\"x\ny\"\n{row}\nD,f5d6,").replace('\n', line_end);
            assert_eq!(outcomes(&table), ["d3c3", "error", "f5d6"], "{table:?}");
            let error = read(&table).remove(1).unwrap_err().to_string();
            assert!(error.contains(message), "{table:?}: {error}");
        }
    }
}

#[test]
fn a_row_past_the_limit_is_one_error() {
    let table = format!("name,moves\nA,d3c3\n{}\nB,c4e3", ",".repeat(300_000));
    assert_eq!(outcomes(&table), ["d3c3", "error", "c4e3"]);
    assert_eq!(outcomes("name,moves\n".to_owned() + &"A,d3c3\n".repeat(50_000)).len(), 50_000);
}

#[test]
fn a_quote_that_is_not_closed_swallows_no_row() {
    for row in ["C,e6f4,6\"", "\"Lee, C\",e6f4,"] {
        assert_eq!(outcomes(format!("name,moves,note\nB,c4e3,\"5\n{row}")), ["error", "e6f4"]);
    }
    let record = only("note,moves\n\"one\n\n# two, \"\"three\"\"\",f5d6").unwrap();
    assert_eq!(record.tag("note"), Some("one\n\n# two, \"three\""));
}

#[test]
fn a_row_with_a_board_and_no_moves_is_a_position() {
    for table in [
        "id,board,side,best move\n7,@,W,e3",
        "Position;Solution\n@ O;e3 f3",
        "turn\tboard\nwhite\t@",
        "Brett,Seite,Lösung\n@,O,e3",
    ] {
        assert_eq!(only(table.replace('@', HANDICAP)).unwrap().game.to_string(), format!("{HANDICAP} O"));
    }
    assert_eq!(outcomes("board,side,move\n@,W,e3\n@,B,f5".replace('@', HANDICAP)), ["", ""]);
}
