//! Damaged and degenerate files neither panic nor pass for shorter games.

use std::time::Instant;

use fastrand::Rng;

use crate::{
    read,
    samples::{self, FORMATS},
};
use othello::{
    Position,
    notation::{EncodingError, FileError, Format, Records},
};

fn read_as_every_format(bytes: &[u8]) {
    let opened = Format::ALL.iter().map(|&format| Records::open_as(bytes, format));
    for records in opened.chain([Records::open(bytes)]).flatten() {
        records.games().filter_map(Result::err).for_each(|error| assert!(error.to_string().len() < 1000));
    }
}

#[test]
fn random_damage_never_panics() {
    const SPLINTERS: [&str; 16] = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\\",
        "\n",
        ";",
        "é",
        "５",
        "⚫",
        "パ",
        "99999999999999999999",
        "(;GM[",
    ];
    let mut rng = Rng::with_seed(4);
    for format in FORMATS.repeat(100) {
        let games = [samples::game(&mut rng, format)];
        let mut bytes = samples::write(&mut rng, format, &games);
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..=bytes.len());
            match rng.u8(..8) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, rng.u8(..)),
                2 | 3 => _ = bytes.drain(at..bytes.len().min(at + rng.usize(1..9))),
                _ => _ = bytes.splice(at..at, rng.choice(SPLINTERS).unwrap().bytes()),
            }
        }
        read_as_every_format(&bytes);
    }
}

#[test]
fn a_typo_in_a_move_never_gives_a_shorter_game() {
    let mut rng = Rng::with_seed(5);
    let mut misread = Vec::new();
    for format in
        [Format::Transcript, Format::Transcript, Format::Pgn, Format::Ggf, Format::OthelloQuest].repeat(300)
    {
        let length = rng.usize(3..24);
        let games = [samples::play(&mut rng, Position::START, length)];
        let mut bytes = samples::write(&mut rng, format, &games);
        // The ends of a game are where a lost move does not make the next one illegal.
        let anywhere = rng.usize(..length);
        let index = rng.choice([0, 1, anywhere, length - 2, length - 1, length - 1]).unwrap();
        let transcript = games[0].transcript();
        let name = transcript.as_bytes().get(2 * index..2 * index + 2).unwrap_or(b"??");
        if [b"a1", b"b2", b"h8"].iter().any(|also_elsewhere| name == *also_elsewhere) {
            continue;
        }
        let Some(at) = bytes.windows(2).position(|pair| pair.eq_ignore_ascii_case(name)) else { continue };
        let at = at + rng.usize(..2);
        let typo = rng.alphanumeric() as u8;
        match rng.u8(..3) {
            0 => bytes[at] = typo,
            1 => bytes.insert(at, typo),
            _ => _ = bytes.remove(at),
        }
        let results = read(&bytes);
        let is_refused = results.iter().any(Result::is_err);
        let is_whole =
            matches!(&results[..], [Ok(record)] if record.game.transcript().len() == transcript.len());
        if !is_refused && !is_whole {
            misread.push(String::from_utf8(bytes).unwrap());
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

/// One file takes as long as sixteen that are as large together, and would take sixteen times that if the work grew
/// with its square. Recursion would overflow.
#[test]
fn degenerate_files_are_read_in_one_pass() {
    for (start, repeated) in [
        ("", "f5"),
        ("f5 ", "("),
        ("", "1. f5 * "),
        ("", "[a \"b\"]"),
        ("[a \"b\"] * ", "$1 "),
        ("[a \"b\"] f5 ", "({"),
        ("(;GM[2]", "(;"),
        ("", "(;GM["),
        ("", "{\"a\":\n"),
        ("{\"args\":", "["),
        ("[{\"moves\": \"f5\"}", ",0"),
        ("", "[\n"),
        ("", "www.a/f5d6 "),
        ("f5 ", "B "),
        ("", "{ "),
        ("", "pa"),
        ("", "1."),
        ("", "Black: d3\n"),
        ("name,moves\nA,f5d6\n", "\"a,"),
        ("game,move\n", "1,f5\n"),
        ("[a \"b\"] f5 ", "(d3 "),
        ("name,moves\nA,f5d6\n", "a\",\"\n"),
        ("f5d6\n", "Elm: a1a2\n"),
        ("f5d6\n", "a1 b\n"),
        ("", "a1 x: "),
        ("", "# a\n"),
        ("", "--------,"),
        ("", "{\"a\":"),
        ("[a \"b\"] f5 * ", "x a1\n"),
        ("play b f5\n", "a1a2\n"),
        ("", "1 "),
        ("", "+-"),
    ] {
        let time = |files: usize| {
            let file = start.to_owned() + &repeated.repeat(64_000 / files / repeated.len());
            let began = Instant::now();
            (0..files).for_each(|_| read_as_every_format(file.as_bytes()));
            began.elapsed()
        };
        // Other programs may slow any one try.
        assert!((0..10).any(|_| time(1) < 3 * time(16)), "{start:?} and {repeated:?}");
    }
}

#[test]
fn a_damaged_or_packed_file_is_named() {
    assert_eq!(Records::open(b"\xff\xfef\x005").unwrap_err(), EncodingError::NotUtf16.into());
    assert!(Records::open(b"PK\x03\x04").unwrap_err().to_string().contains("unpack"));
}

#[test]
fn a_picture_is_refused_as_one() {
    let pictures: [&[u8]; 4] = [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06 f5d6",
        b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01 f5d6",
        b"GIF89a\x01\0\x01\0",
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\nstream\nx\x9c\x03\x17",
    ];
    for picture in pictures {
        assert_eq!(Records::open(picture).unwrap_err(), FileError::Encoding(EncodingError::Binary));
    }
    assert_eq!(crate::outcomes(b"f5d6\x08\n"), ["f5d6"]);
    assert_eq!(crate::outcomes(b"f5d6 {Jos\xe9}\n\0\0\0"), ["f5d6"]);
}
