//! What the library writes, it reads back.

use fastrand::Rng;
use othello::{
    Color, Game, Move, Position,
    notation::{Format, Record, Records},
};

use crate::{WIPEOUT, only, samples};

const WRITABLE: [Format; 4] = [Format::Transcript, Format::Pgn, Format::Ggf, Format::Sgf];

fn written(format: Format, records: &[Record]) -> String {
    let mut bytes = Vec::new();
    format.write(records, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn read_back(format: Format, records: &[Record]) -> Vec<Record> {
    let text = written(format, records);
    let file = Records::open(text.as_bytes()).unwrap();
    assert_eq!(file.format(), format, "{text}");
    let read: Vec<_> =
        file.games().map(|game| game.unwrap_or_else(|error| panic!("{error}\n{text}"))).collect();
    assert!(read.iter().map(|record| &record.game).eq(records.iter().map(|record| &record.game)), "{text}");
    read
}

/// Very short games are the hard ones, since one can pass for more of another.
fn any_game(rng: &mut Rng) -> Record {
    let mut start = if rng.u8(..6) == 0 { samples::odd_start(rng) } else { Position::START };
    if rng.u8(..20) == 0 {
        start.board.discs(Color::White).iter().for_each(|square| start.board.set(square, None));
    }
    let squares = if rng.u8(..4) == 0 { rng.usize(..70) } else { rng.usize(..5) };
    let mut game = samples::play(rng, start, squares);
    game.play(Move::Pass).ok();
    game.into()
}

#[test]
fn any_games_come_back() {
    let mut rng = Rng::with_seed(6);
    for format in WRITABLE {
        for _ in 0..if format == Format::Transcript { 3000 } else { 200 } {
            let records: Vec<_> = (0..rng.usize(1..6)).map(|_| any_game(&mut rng)).collect();
            read_back(format, &records);
            assert_eq!(records[0].game.to_string().parse::<Game>().as_ref(), Ok(&records[0].game));
        }
    }
}

#[test]
fn any_name_comes_back_in_the_formats_own_tag() {
    const PIECES: [&str; 14] =
        ["\"", "\\", "[", "]", "(;GM[", ")", "”", "“", " ", "é", "黒", "B[f5]", "{", ";"];
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let name: String = (0..rng.usize(1..6)).map(|_| rng.choice(PIECES).unwrap()).collect();
        let mut record = only("f5d6").unwrap();
        record.tags = vec![("White".into(), name.clone()), ("Not a name".into(), name.clone())];
        let records = [record.clone(), record];
        assert_eq!(read_back(Format::Pgn, &records)[1].tag("White"), Some(&*name));
        assert_eq!(read_back(Format::Sgf, &records)[1].tag("PW"), Some(&*name));
        assert_eq!(
            read_back(Format::Ggf, &records)[1].tag("PW"),
            Some(&*name.replace('[', "(").replace(']', ")"))
        );
    }
}

#[test]
fn a_record_keeps_its_tags_in_its_own_format() {
    for text in [
        "[Event \"Cup\"]\n[Result \"0-1\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/p7 w\"]\n1... e3",
        "(;GM[Othello]PC[GGS]RB[2100.5]TI[5:00//2:00]TY[s8r18]RE[-64.00:r]B[f5];)",
        "(;FF[4]GM[2]SZ[8]RE[W+R]BR[2d]C[two\nlines];B[f5])",
    ] {
        let record = only(text).unwrap();
        let format = Records::open(text.as_bytes()).unwrap().format();
        let again = read_back(format, std::slice::from_ref(&record));
        assert!(record.tags.iter().all(|tag| again[0].tags.contains(tag)), "{text} gave {again:?}");
    }
}

#[test]
fn each_format_spells_a_game_and_its_result_in_its_own_way() {
    let record = only(format!("Black: Ann\n{WIPEOUT}")).unwrap();
    assert_eq!(
        written(Format::Transcript, &[record.clone(), record.clone()]),
        format!("{WIPEOUT}\n{WIPEOUT}\n")
    );
    assert_eq!(
        record.to_pgn(),
        "[Black \"Ann\"]\n[Result \"64-0\"]\n\n1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 64-0\n"
    );
    let board = "-".repeat(27) + "O*------*O" + &"-".repeat(27);
    assert!(
        record.to_ggf().starts_with(&format!("(;GM[Othello]PB[Ann]RE[+64.00]TY[8]BO[8 {board} *]B[D3]W[C3]"))
    );
    let sgf = only(record.to_ggf()).unwrap().to_sgf();
    assert!(sgf.contains("RE[B+64]AB[ed][de]AW[dd][ee]PL[B]\n;B[dc];W[cc]"), "{sgf}");
    assert!(Format::Wthor.write([record], Vec::new()).is_err());
}

fn through(format: Format, record: &Record) -> Record {
    read_back(format, std::slice::from_ref(record)).remove(0)
}

#[test]
fn comments_glyphs_and_variations_go_to_sgf_and_back() {
    let pgn = "[Event \"Cup\"]\n{A [short] game} 1. f5! {sharp,\n and \\ good} d6 $14 (1... f6?! {or} 2. e6 (2. d3 $7) f4) (1... f4)\n\
               2. c3 (the Tiger) ; at last\n*";
    let sgf = only(pgn).unwrap().to_sgf();
    assert!(
        sgf.ends_with(
            "PL[B]\n;C[A \\[short\\] game]\n;B[fe]TE[1]C[sharp, and \\\\ good]\n(;W[df]NG[14];B[cc]C[the Tiger\nat last]\n)\n\
             (;W[ff]DO[]C[or]\n(;B[ef];W[fd])\n(;B[dc]NG[7]))\n(;W[fd]))\n"
        ),
        "{sgf}"
    );
    assert_eq!(
        only(sgf).unwrap().to_pgn(),
        "[Event \"Cup\"]\n[Result \"*\"]\n\n{A [short] game} 1. f5 $1 {sharp, and \\ good} d6 $14\n\
         (1... f6 $6 {or} 2. e6\n(2. d3 $7)\n2... f4)\n(1... f4)\n2. c3 {the Tiger} {at last} *\n"
    );
}

#[test]
fn a_comment_stays_with_its_move_where_a_pass_is_left_out() {
    let record = only("[A \"1\"]\nd3 c3 b3 b2 f5 a3 a1 c1 e3 {again} (g5 e3) d2 {black} *").unwrap();
    let sgf = record.to_sgf();
    assert!(sgf.ends_with(";B[](;W[ec]C[again]\n;B[db]C[black]\n)\n(;W[ge];W[ec]))\n"), "{sgf}");
}

#[test]
fn dates_and_results_take_each_formats_own_form() {
    let spellings = |record: Record, names: [&str; 3]| {
        let formats = [Format::Pgn, Format::Ggf, Format::Sgf].into_iter().zip(names);
        formats
            .map(|(format, name)| through(format, &record).tag(name).unwrap_or("").to_owned())
            .collect::<Vec<_>>()
    };
    for (date, expected) in [
        ("2021.03.04", ["2021.03.04", "2021.03.04", "2021-03-04"]),
        ("2021-3-4", ["2021.03.04", "2021.03.04", "2021-03-04"]),
        ("2021.03.??", ["2021.03.??", "2021.03", "2021-03"]),
        ("1977", ["1977.??.??", "1977", "1977"]),
        ("2003.12.15_12:33:18.MST", ["2003.12.15", "2003.12.15_12:33:18.MST", "2003-12-15"]),
        ("951868799", ["2000.02.29", "951868799", "2000-02-29"]),
        ("01/02/2024", ["2024.??.??", "2024", "2024"]),
        ("????.??.??", ["", "", ""]),
    ] {
        let record = only(format!("[Date \"{date}\"] f5")).unwrap();
        assert_eq!(spellings(record, ["Date", "DT", "DT"]), expected, "{date}");
    }
    for (result, moves, expected) in [
        ("62", "f5", ["63-1", "62", "B+62"]),
        ("-22.87", "f5", ["0-1", "-22.87", "W+22.87"]),
        ("-64.00:r", "f5", ["0-1", "-64.00:r", "W+R"]),
        ("B+T", "f5", ["1-0", "+64.00:t", "B+T"]),
        ("W+2", "f5", ["31-33", "-2.00", "W+2"]),
        ("1-0", "f5", ["1-0", "", "B+"]),
        ("1/2-1/2", "f5", ["1/2-1/2", "+0.00", "0"]),
        ("13-0", WIPEOUT, ["13-0", "+64.00", "B+64"]),
        ("Void", "f5", ["*", "", ""]),
    ] {
        let record = only(format!("[Result \"{result}\"] {moves}")).unwrap();
        assert_eq!(spellings(record, ["Result", "RE", "RE"]), expected, "{result}");
    }
    let vague = only("[Date \"01/02/2024\"][Result \"forfeit\"] f5").unwrap();
    let again = through(Format::Sgf, &vague);
    assert_eq!([again.tag("DateText"), again.tag("ResultText")], [Some("01/02/2024"), Some("forfeit")]);
}

#[test]
fn what_ggf_and_sgf_have_no_tag_for_is_kept_in_the_comment() {
    let record =
        only("[Event \"Club\"][BlackElo \"-\"][WhiteElo \"1500\"][TI \"soon\"][TY \"8k\"] f5").unwrap();
    let ggf = record.to_ggf();
    assert!(
        ggf.starts_with("(;GM[Othello]RW[1500]CO[Event: Club]CO[RB: -]CO[TI: soon]CO[TY: 8k]TY[8]BO["),
        "{ggf}"
    );
    assert!(record.to_sgf().contains("EV[Club]BR[-]WR[1500]GC[TI: soon\nTY: 8k]"), "{}", record.to_sgf());
    for format in [Format::Ggf, Format::Sgf] {
        let back = through(Format::Pgn, &through(format, &record));
        assert_eq!(
            ["Event", "BlackElo", "TI"].map(|name| back.tag(name)),
            [Some("Club"), Some("-"), Some("soon")]
        );
    }
}

#[test]
fn control_codes_are_written_as_their_symbols() {
    let mut record = only("[A \"1\"] f5 {\u{7}}").unwrap();
    record.tags = vec![("Black".into(), "a\x1b[31m\x01\0\u{9b}b".into()), ("Odd\x1b".into(), "\0".into())];
    for format in [Format::Pgn, Format::Ggf, Format::Sgf] {
        let text = written(format, std::slice::from_ref(&record));
        assert!(!text.contains(|character: char| character.is_control() && character != '\n'), "{text:?}");
        let name = through(format, &record).player(Color::Black).unwrap().replace('(', "[");
        assert_eq!(name, "a␛[31m␁␀\u{fffd}b");
    }
}
