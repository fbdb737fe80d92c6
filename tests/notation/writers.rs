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
        let (record, format) = (only(text).unwrap(), Records::open(text.as_bytes()).unwrap().format());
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
