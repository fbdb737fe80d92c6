use othello::{Board, Color, Position, notation::read_position};

use crate::samples::odd_start;

const CELLS: &str = "---------O-O------OO-OOO---OOXO---XOXOX---OXOX---OX---X---------";

/// The rows, each laid out by `line` from its number and its spaced cells.
fn drawn(line: impl Fn(usize, String) -> String) -> String {
    let spaced = |row: usize| CELLS[8 * row..][..8].chars().map(String::from).collect::<Vec<_>>().join(" ");
    (0..8).map(|row| line(row + 1, spaced(row)) + "\n").collect()
}

#[test]
fn a_position_is_read_back_from_its_line_and_its_diagram() {
    let mut rng = fastrand::Rng::with_seed(1);
    for position in (0..500).map(|_| odd_start(&mut rng)).chain([Position::START]) {
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(format!("{position:#}").parse(), Ok(position));
        assert_eq!(position.board.to_string().parse(), Ok(position.board));
    }
}

#[test]
fn the_side_is_found_wherever_programs_and_people_put_it() {
    let expected = read_position(CELLS, Some(Color::White));
    let rows = drawn(|_, cells| cells);
    let numbered = drawn(|row, cells| format!("{row} {cells}"));
    let margins = ["", "O to move", "", "O: discs = 15    moves = 10", "*: discs =  8", " ply = 20", "", ""];
    for text in [
        format!("{CELLS}O"),
        format!("{CELLS},white"),
        format!("{CELLS} O % from a game; X to move"),
        format!("{CELLS} (White to play)"),
        format!("[8 {} O]", rows.replace(' ', "").replace('\n', " ").replace('X', "*")),
        format!("BO[8 {CELLS} O]"),
        format!("{rows}O"),
        format!("{rows}\nWhite to move.\n"),
        format!("White to move:\n{rows}"),
        format!("{numbered}White to move").replace(' ', "\u{a0}"),
        format!("{rows}To move: W"),
        format!("{numbered}white"),
        format!("{} white", numbered.trim()),
        format!("{numbered}O; Black to move would lose"),
        format!("{CELLS}\nWhite\nProblem 40"),
        format!("{rows}Side to move: white"),
        format!("{numbered}Last turn: Black\nWhite to move"),
        drawn(|row, cells| format!("{row}: {cells}   X 20")) + "White’s move",
        format!("Problem 12\n{numbered}Black: 8 White: 15 Empty: 41\nWhite's turn (O)"),
        format!(
            "  A B C D E F G H\n{}",
            drawn(|row, cells| format!("{row} {cells} {row} {}", margins[row - 1]))
        ),
        drawn(|row, cells| format!("{row} {cells}   {}", margins[row - 1])),
        drawn(|row, cells| format!("| {row} {cells} {row}")) + "|\n| O to move",
    ] {
        assert_eq!(text.parse(), expected, "{text}");
    }
}

#[test]
fn a_margin_or_a_side_never_makes_up_for_a_lost_cell() {
    let short = |row, cells: String| if row == 2 { cells[2..].to_owned() } else { cells };
    for (text, mentions) in [
        (drawn(|row, cells| format!("{row} {}   X to move", short(row, cells))), "row 2 has 7 cells"),
        (drawn(|row, cells| format!("{row} {}   BLACK", short(row, cells))), "row 2 has 7 cells"),
        (drawn(|row, cells| format!("{row} {cells} X")), "row 1 has 9 cells"),
        (drawn(short) + "X", "row 2 has 7 cells"),
        (drawn(short).replace(' ', "").replace('\n', " ") + "X", "row 2 has 7 cells"),
        (format!("{} X", &CELLS[1..]), "63 cells"),
        (format!("{CELLS} X\nWhite to move"), "both"),
        (format!("{CELLS}\nWhite to move\ng7"), "not a cell"),
        ("  h g f e d c b a\n".to_owned() + &drawn(|row, cells| format!("{row} {cells}")), "not a cell"),
        (drawn(|row, cells| format!("{row} {cells}")).repeat(2), "16 rows"),
        (drawn(|row, cells| format!("{row} {cells}")) + "X to move, O to move", "both"),
    ] {
        let refusal = text.parse::<Board>().expect_err(&text).to_string();
        assert!(refusal.contains(mentions), "{text}: {refusal}");
    }
}

#[test]
fn the_side_is_never_guessed() {
    assert!(CELLS.parse::<Position>().unwrap_err().to_string().contains("never guessed"));
    assert!(
        read_position(&format!("{CELLS} X"), Some(Color::White))
            .unwrap_err()
            .to_string()
            .contains("says black")
    );
    assert_eq!(read_position("start", Some(Color::White)).map(|position| position.to_move), Ok(Color::White));
}

#[test]
fn an_empty_square_may_be_blank_or_a_plus() {
    let expected = read_position(CELLS, Some(Color::White));
    let blank = |cells: String| cells.replace('-', " ");
    let walled = |cells: String, wall: &str| blank(cells.replace(' ', "|")).replace('|', wall);
    let rule = "  +---+---+---+---+---+---+---+---+";
    for text in [
        format!("  a b c d e f g h\n{}", drawn(|row, cells| format!("{row} {}", blank(cells)))),
        format!(
            "    A B C D E F G H\n\n{}",
            drawn(|row, cells| format!("  {row} {}", blank(cells).trim_end()))
        ),
        format!("  a b c d e f g h\n{}", drawn(|row, cells| format!("{row}|{}|{row}", blank(cells)))),
        format!("{rule}\n{}", drawn(|row, cells| format!("{row} | {} |\n{rule}", walled(cells, " | ")))),
        format!(
            "┌─┬─┐\n{}└─┴─┘\n",
            drawn(|_, cells| format!("│{}│", walled(cells, "│").replace('X', "●").replace('O', "○")))
        ),
        format!(
            "|   | a | b | c | d | e | f | g | h |\n|---|---|---|---|---|---|---|---|---|\n{}",
            drawn(|row, cells| format!("| {row} | {} |", walled(cells, " | ")))
        ),
        format!(
            "\ta\tb\tc\td\te\tf\tg\th\n{}",
            drawn(|row, cells| format!("{row}\t{}", walled(cells, "\t").replace(' ', "")))
        ),
        drawn(|row, cells| format!("{row}{}", cells.replace(' ', "").replace('-', "+"))),
        drawn(|_, cells| cells.replace('-', "+")),
        format!(
            "　ＡＢＣＤＥＦＧＨ\n{}",
            drawn(|row, cells| format!(
                "{}{}",
                ['１', '２', '３', '４', '５', '６', '７', '８'][row - 1],
                cells.replace(' ', "").replace('-', "＋")
            ))
        ),
    ] {
        assert_eq!(read_position(&text, Some(Color::White)), expected, "{text}");
        assert_eq!(format!("{text}White to move").replace('\n', "\r\n").parse(), expected, "{text}");
    }
}

#[test]
fn a_disc_that_is_not_under_a_letter_is_refused() {
    let diagram =
        format!("  a b c d e f g h\n{}", drawn(|row, cells| format!("{row} {}", cells.replace('-', " "))));
    for (from, to) in [("\n2 ", "\n2  "), ("\n3 ", "\n3   "), ("  a b", "a b")] {
        assert!(diagram.replace(from, to).parse::<Board>().is_err(), "{to:?}");
    }
}

#[test]
fn fen_is_read_as_edax_or_as_playstrategy_means_it() {
    let after_f5 = "f5".parse::<othello::Game>().unwrap().position();
    for fen in [
        "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1",
        "8/8/8/3pP3/3PPP2/8/8/8[PPPppp] b - - 0 1",
        "8/8/8/3pP3/3PPP2/8/8/8 b 0 1",
    ] {
        assert_eq!(fen.parse(), Ok(after_f5), "{fen}");
    }
}

#[test]
fn a_hash_or_an_at_sign_is_black_where_no_other_mark_is() {
    let expected = read_position(CELLS, Some(Color::Black));
    for sign in ["#", "@"] {
        assert_eq!(format!("{CELLS} X").replace('X', sign).parse(), expected);
        assert_eq!((drawn(|_, cells| cells.replace('X', sign)) + "Black to move").parse(), expected);
        let refusal = CELLS.replace('O', sign).parse::<Board>().unwrap_err();
        assert!(refusal.to_string().contains("write all black discs alike"), "{refusal}");
    }
}
