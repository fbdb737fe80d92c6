use crate::{HANDICAP, WIPEOUT, assert_all, assert_outcomes, assert_refused, only, outcomes};
use othello::{Color, IllegalMove};

#[test]
fn moves_are_read_however_they_are_separated() {
    assert_all(
        &[
            "F5D6c3d3",
            "ｆ５Ｄ６　ｃ３、ｄ３",
            "f5, d6; c3\td3.",
            "f5-d6-c3-d3",
            "f5 – d6 → c3 -> d3",
            "\"f5\",\"d6\",\"c3\",\"d3\",,",
            ";f5;d6;c3;d3",
            "[\"f5\", \"d6\", \"c3\", \"d3\"]",
            "**f5d6c3d3**",
            "1.f5 d6 2.c3 d3",
            "1.f5d62.c3d3",
            "1) f5 2) d6 3) c3 4) d3",
            "1. f5\n1... d6\n2. c3\n2... d3",
            "Move,Black,White\n1,f5,d6\n2,c3,d3",
            "1 f5\n2 d6\n3 c3\n4 d3",
            "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3",
            "- f5\n- d6\n- c3\n- d3",
            "f5d6\nc3d3",
            "1手目 黒F5\n2手目 白D6\n3手目 黒C3\n4手目 白D3",
            "第１手：●ｆ５\n第２手：○ｄ６\n第３手：●ｃ３\n第４手：○ｄ３",
            "1手 先手 f5 2手 後手 d6 3手 先手 c3 4手 後手 d3",
            "Move 1: f5\nMove 2: d6\nMove 3: c3\nMove 4: d3",
            "1. f5 0:02\n2. d6 0:11\n3. c3 0:04\n4. d3 0:30",
            "B f5 W d6 B c3 W d3",
            "f5d6c3d3 -- -- --",
            "f5! d6?! {not a1} c3 (0:07) d3 (c4 is worse)",
        ],
        &["f5d6c3d3"],
    );
}

#[test]
fn text_around_a_game_is_ignored() {
    assert_all(
        &[
            "Club night, room 2\n=====\nf5d6c3d3",
            "# B2 league\n\nf5 d6 c3 d3 33-31",
            "f5d6c3d3 1/2-1/2",
            "f5d6c3d3 Black wins 33 - 31",
            "f5d6c3d3 Cow",
            "f5 d6 c3 d3 Cow",
            "f5d6c3d3 1",
            "f5d6c3d3\t-1",
            "R2 f5d6c3d3",
            "Board #1: f5d6c3d3",
            "1) 75% f5d6c3d3",
            "#N/A,f5d6c3d3",
            "2;87,5 %;f5d6c3d3",
            "定石1=f5d6c3d3",
            "Tiger-f5d6c3d3",
            "see (f5d6c3d3) for more",
            "+f5-d6+c3-d3: +04",
            "X f5 O d6 X c3 O d3",
            "f5d6c3d3\nBlack wins\nMe",
            "Tiger f5 d6 c3 d3",
            "f5d6c3d3\nNotes: I had prepared f5d6c5f4",
            "Moves:f5d6c3d3",
            "Table A1: f5 d6 c3 d3",
            "棋譜はf5d6c3d3です",
            "Replay f5d6c3d3 on https://example.org/c4/e3?id=a1b2 🎉",
            "Game 17 (www.example.org/b2)\nf5d6c3d3\n\nAnn (B) 3:5 (W) Bo",
            "f5d6c3d3\nBest move: c4",
            "# f5f6\nf5 d6 // or f6\n; a1 is far\n% b2\nc3 d3 # c4",
            "id,black,white,moves,score\n17,Ann,Bo,f5d6c3d3,12",
            "2024-05-01 18:30 f5d6c3d3\n-----\nPS: thanks for the game",
        ],
        &["f5d6c3d3"],
    );
    assert_all(&["", "no game here", "I had to pass", "Best move: f5", "--", &"*".repeat(65)], &[]);
    assert_eq!(outcomes(b"Andr\xe9 - Bj\xf6rn\nf5d6"), ["f5d6"]);
}

#[test]
fn a_typo_is_refused_with_its_place() {
    for (text, line, index) in [
        ("f5d6c9d3", 1, 2),
        ("f5 d6 x3 d3", 1, 2),
        ("f5d6c", 1, 2),
        ("f5d6 c9", 1, 2),
        ("f5 d6 c", 1, 2),
        ("f5 d6 3", 1, 2),
        ("f5 d6 c33", 1, 3),
        ("f5 d6 33 d3", 1, 2),
        ("f5 d6 с3", 1, 2),
        ("f5 d6 then c3", 1, 2),
        ("f5 d6 (c3 d3)", 1, 2),
        ("f5 d6 {c3 d3", 1, 2),
        ("Moves: f5d6c9d3", 1, 2),
        ("f5\nd6\ncc\nd3", 3, 2),
        ("f5\nd6\nc9", 3, 2),
        ("f5 d6\nc9 d3\nc4 f4", 2, 2),
        ("1. f5 d6\n2. then d3\n3. c4 f4", 2, 2),
        ("f5\nd6\nc3 good move", 3, 2),
        ("f5\nd6\nc3\nf5", 4, 3),
        ("1. f5 d6\n2. cc dd\n3. c4 f4", 2, 2),
        ("1. f5 d6\n2. c3 d3\n3. e6 f4", 3, 4),
        ("f5d6c3d3\nc4f4f6f3x6e7\nc6g6", 2, 8),
        ("f5 d6 pass c3", 1, 2),
    ] {
        let error = only(text).expect_err(text);
        let place = (error.line_number, error.index);
        assert!(place == (Some(line), Some(index)), "{text:?}: {error}");
    }
}

#[test]
fn an_illegal_move_comes_with_its_position() {
    let error = only("Title\nf5d6a1c3").unwrap_err();
    assert!(
        error.to_string().starts_with("game 1, move 3 (line 2): a1 flips nothing for black; legal moves are")
    );
    assert_eq!(error.illegal.unwrap().0, only("f5d6").unwrap().game.position());

    let (position, _) = only("d3c3b3b2f5a3a1c1h8").unwrap_err().illegal.unwrap();
    assert_eq!(position.to_move, Color::White, "black had to pass");
    let after_the_end = only(format!("{WIPEOUT}a1")).unwrap_err();
    assert!(matches!(after_the_end.illegal, Some((_, IllegalMove::GameOver { .. }))));
}

#[test]
fn anything_may_follow_a_finished_game() {
    for ending in [" gg", " pass pass", " 13", " B 13 W 0", " and a1 stayed empty"] {
        assert_eq!(outcomes(format!("{WIPEOUT}{ending}")), [WIPEOUT], "{ending}");
    }
}

#[test]
fn a_line_goes_where_more_of_it_can_be_played() {
    assert_outcomes([
        ("f5d6\nf5f6\nf5f4", &["f5d6", "f5f6", "f5f4"][..]),
        ("f5d6\nc3d3", &["f5d6c3d3"]),
        ("1. f5 f6\nDiagonal opening\n2. e6 f4", &["f5f6e6f4"]),
        ("1. f5f6\n\n2. e6f4 3. e3", &["f5f6e6f4e3"]),
        ("1. f5 d6 2. c3 d3\n3. c4 c5 4. b6", &["error"]),
        ("d3 c3 1-0\nc4 e3 0-1", &["d3c3", "c4e3"]),
        ("B: f5 W: d6\nB: c3 W: d3\nB: c4", &["f5d6c3d3c4"]),
        ("Round 1: f5d6\nRound 2: www.example.org/f5d6", &["f5d6", "f5d6"]),
        ("f5\nd3", &["error"]),
        ("f5\n\nd3", &["f5", "d3"]),
        ("f5 f6\ne6 f4", &["f5f6e6f4"]),
        ("1. f5 f6\n1. e6 f4", &["f5f6", "e6f4"]),
        ("Game 1: f5f6\nGame 2: e6f4", &["f5f6", "e6f4"]),
        ("1. f5d6c3\n2. f5f6e6", &["f5d6c3", "f5f6e6"]),
        ("f5\nd6\nc3\n\nf5\nf6\ne6", &["f5d6c3", "f5f6e6"]),
        ("Tiger f5 d6 c3\nParallel f5 f4", &["f5d6c3", "f5f4"]),
        ("Ann vs Bo\nTiger f5 d6 draw\nAnn vs Bo\nParallel f5 f4 draw", &["f5d6", "f5f4"]),
        ("Game 1\nf5f6\nGame 2\ne6f4\nGame 3\nd3c3", &["f5f6", "e6f4", "d3c3"]),
        ("d3c3 1\nc4e3 -1", &["d3c3", "c4e3"]),
        ("F5f6E6  Elk\nD3e3F4  Heron line", &["f5f6e6", "d3e3f4"]),
        ("d3c3b3b2f5a3a1c1PPe3", &["d3c3b3b2f5a3a1c1e3"]),
        ("d3c3b3b2f5a3a1c1 - pass - e3", &["d3c3b3b2f5a3a1c1e3"]),
        ("d3c3b3b2f5a3a1c1\n9手目 黒パス\ne3", &["d3c3b3b2f5a3a1c1e3"]),
        ("f5 d6 c3 d3\nBlack played c4", &["f5d6c3d3", "error"]),
        ("f5d6\na1c3\nf5f6", &["f5d6", "error", "f5f6"]),
        ("Game 1: f5d6\nGame 2: c4d3", &["f5d6", "error"]),
        ("f5d6\ncc", &["f5d6", "error"]),
        ("f5d6\nf5a1\nf5f6", &["f5d6", "error", "f5f6"]),
    ]);
}

#[test]
fn what_fits_two_ways_is_refused_by_name() {
    for (text, message) in [
        ("d3c3\nc4e3", "(line 2): this line may go on with the game above it or start another"),
        ("d3c3\nc4e3\nf5d6", "(line 2): this line may go on"),
        ("f5 f6\n\ne6 f4", "(line 3): this line may go on"),
        ("f5d6\nnow the tiger\nc3d3", "(line 3): this line may go on"),
        ("Corners like a1 matter", "may be moves or a remark"),
        ("f5 is a good move", "may be moves or a remark"),
        ("; ; f5d6c3", "may be a comment or a row"),
        ("Black: C4\nWhite: D3\nYear: 2024", "may be a move or a player's name"),
        ("f5\n\nd6\n\nc3\n\nd3", "(line 7): this line may go on"),
        ("f5d6 www.example.org/d3c3", "holds moves that are not played"),
    ] {
        let error = crate::read(text).remove(0).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_position_may_come_before_the_moves() {
    for text in ["@ O d6", "@ white\nd6", "Start: @ O; d6", "@ O; d6:+2; f4:-2;\n1. d6", "@Od6"] {
        let text = text.replace('@', &HANDICAP.replace("OX------XO", "OX------XX").replace("XX-", "XXX"));
        let game = only(&text).unwrap_or_else(|error| panic!("{text}: {error}")).game;
        assert_eq!((game.start().to_move, game.start().board.empties().len()), (Color::White, 58));
        assert_eq!(game.transcript(), "d6");
    }
    assert_eq!(outcomes(format!("{HANDICAP} X\n{HANDICAP} X f5")), ["", "f5"]);
    for broken in [format!("{} X", &HANDICAP[1..]), format!("{HANDICAP}X X"), HANDICAP.to_owned()] {
        assert_refused(format!("{broken}\nf5d6"), "is not a start position");
    }
}

#[test]
fn games_that_lost_their_line_breaks_are_refused_with_the_cure() {
    assert_refused(WIPEOUT.repeat(2), "--data-binary");
    assert_refused("f5d6c3d3c4".repeat(13), "--data-binary");
    assert!(!only("f5d6a1").unwrap_err().to_string().contains("--data-binary"));
}

#[test]
fn a_player_may_be_named_like_a_square() {
    for text in
        ["f5d6\n@\nWhite: Bo", "f5d6\nWhite: Bo\n@", "@\nWhite: Bo\nf5d6", "Round: 2\n@\nWhite: Bo\n\nf5 d6"]
    {
        for name in ["D1", "C3"] {
            let record = only(text.replace('@', &format!("Black: {name}"))).unwrap();
            assert_eq!(
                (record.game.transcript().as_str(), record.player(Color::Black)),
                ("f5d6", Some(name)),
                "{text}"
            );
        }
    }
    let record = only("Black: Ann\nWhite: Bo\nBlack: f5\nWhite: d6\nBlack: c3\nResult: 1-0").unwrap();
    assert_eq!((record.game.transcript().as_str(), record.player(Color::White)), ("f5d6c3", Some("Bo")));
}

#[test]
fn what_is_not_read_as_moves_is_kept_as_tags() {
    assert_eq!(only("f5d6\nNote: a1\nNote: or f5f6").unwrap().tag("Note"), Some("a1\nor f5f6"));
    let record = only("Corners matter\nTable B2: f5d6c3 Tiger\nYear: 2024").unwrap();
    let tags = ["Title", "Text", "Year"].map(|name| record.tag(name));
    assert_eq!(tags, [Some("Table B2"), Some("Corners matter\nTiger"), Some("2024")]);
}

#[test]
fn a_name_may_hold_a_square() {
    for (line, name) in [
        ("b7 line = @", "b7 line"),
        ("F5松=@", "F5松"),
        ("竹(g4)=@", "竹(g4)"),
        ("Tiger c4 @", "Tiger c4"),
        ("A12,@", "A12"),
        ("f5d6 Tiger\t@", "f5d6 Tiger"),
        ("Room B2 | f5 d6 c3 d3", "Room B2"),
        ("e6: f5 d6 c3 d3", "e6"),
    ] {
        let record = only(line.replace('@', "f5d6c3d3")).unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(record.game.transcript(), "f5d6c3d3");
        assert_eq!(record.tag("Title"), Some(name));
    }
    assert_all(
        &["f5d6c3d3Cow", "f5d6c3d3  Cow h8", "f5d6c3d3=H8松", "Table c4:\nf5d6c3d3", "f5d6c3d3 after f5d6"],
        &["f5d6c3d3"],
    );
    assert_all(
        &[
            "d3 c9 c4 e3",
            "Ann | f5 | d9 | c4 | e3",
            "Ann, f5 d9, c4 e3",
            "B: f5 W: a1 B: c4 W: e3",
            "d3c3 or c4e3f4",
            "f5d6c3d3  c4 line",
        ],
        &["error"],
    );
}

#[test]
fn numbers_and_dashes_mean_the_same_in_every_format() {
    let forms =
        |moves: &str| [moves.to_owned(), format!("[A \"1\"]\n{moves}"), format!(r#"{{"moves": "{moves}"}}"#)];
    for moves in ["1 f5 d6 2 c3", "1 f5 2 d6 3 c3", "1) f5 - d6 2: c3 --", "1.f5d62.c3", "１．ｆ５－ｄ６ｃ３"]
    {
        forms(moves).iter().for_each(|text| assert_eq!(outcomes(text), ["f5d6c3"], "{text}"));
    }
    for moves in ["f5 d6 3 d3", "1 f5 d6 2", "1 f5 d6 7 c3", "1 f5 2 d63 c3", "f5 -- d6"] {
        forms(moves).iter().for_each(|text| assert_eq!(outcomes(text), ["error"], "{text}"));
    }
}

#[test]
fn tags_go_with_the_game_that_they_touch() {
    for text in [
        "Black: A\nf5d6\nBlack: B\nf5f6",
        "f5d6\nBlack: A\nf5f6\nBlack: B",
        "f5d6\nBlack: A\n\nBlack: B\nf5f6",
        "Club games\nRound 1: f5d6\nBlack: A\nRound 2: f5f6\nBlack: B",
        "Black: A\n\nf5d6\n\nBlack: B\n\nf5f6",
    ] {
        let records: Vec<_> = crate::read(text).into_iter().flatten().collect();
        assert_eq!(
            records.iter().map(|record| record.tag("Black")).collect::<Vec<_>>(),
            [Some("A"), Some("B")],
            "{text}"
        );
    }
}

#[test]
fn a_link_stands_for_its_moves() {
    assert_all(
        &[
            "https://example.org/view/?kifu=f5d6c3&start_move=2",
            "Look: http://example.org/#moves=F5%2CD6%2CC3&at=1",
            "www.example.org/game/f5d6c3",
            "https://example.org/c4e3/?id=d3c5&moves=f5d6c3",
            "https://example.org/?moves=f5,d6,c3",
            "f5d6c3\nhttps://example.org/?moves=f5d6c3",
        ],
        &["f5d6c3"],
    );
    assert_eq!(outcomes("f5d6\nhttps://example.org/?moves=f5f6"), ["f5d6", "f5f6"]);
    assert_refused("www.example.org/f5d6 www.example.org/d3c3", "holds moves that are not played");
    assert_refused("https://example.org/?moves=f5d6c9", "\"c9\" is not a move");
    let game = only(format!("http://example.org/#board={HANDICAP}&to_move=white&moves=e3")).unwrap().game;
    assert_eq!(game.to_string(), format!("{HANDICAP} O e3"));
    assert_refused(format!("http://example.org/#board={HANDICAP}&moves=f5d6"), "is not a start position");
}
