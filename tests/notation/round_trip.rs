//! Random games are read back from every style of every format.

use fastrand::Rng;

use crate::{
    only,
    samples::{self, FORMATS},
};
use othello::{
    Game, Move, Position,
    notation::{Format, Record, Records},
};

#[track_caller]
fn assert_reads_back(bytes: &[u8], format: Format, games: &[Game]) {
    let shown = String::from_utf8_lossy(bytes);
    let records = Records::open(bytes).unwrap();
    assert_eq!(records.format(), format, "{shown}");
    let read: Result<Vec<_>, _> = records.games().map(|read| read.map(|record| record.game)).collect();
    assert!(read.unwrap_or_else(|error| panic!("{error}\n{shown}")) == games, "{shown}");
}

#[test]
fn random_games_come_back_in_every_format() {
    let mut rng = Rng::with_seed(1);
    for format in FORMATS {
        for _ in 0..if format == Format::Transcript { 400 } else { 60 } {
            let games: Vec<_> = (0..rng.usize(1..4)).map(|_| samples::game(&mut rng, format)).collect();
            assert_reads_back(&samples::write(&mut rng, format, &games), format, &games);
        }
    }
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let mut rng = Rng::with_seed(2);
    for format in FORMATS.into_iter().filter(|&format| format != Format::Wthor) {
        let games = [(); 2].map(|()| samples::game(&mut rng, format));
        let text = String::from_utf8(samples::write(&mut rng, format, &games)).unwrap();
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_reads_back(&bytes, format, &games);
        }
    }
}

fn game_longer_than_64_turns(rng: &mut Rng) -> Game {
    let is_long = |game: &Game| game.turns().len() > 64;
    std::iter::repeat_with(|| samples::play(rng, Position::START, 60)).find(is_long).unwrap()
}

#[test]
fn a_game_can_be_longer_than_64_turns() {
    let mut rng = Rng::with_seed(3);
    let games = [game_longer_than_64_turns(&mut rng)];
    for format in FORMATS {
        for _ in 0..8 {
            assert_reads_back(&samples::write(&mut rng, format, &games), format, &games);
        }
    }
}

#[test]
fn the_last_turn_can_be_a_pass() {
    let before_pass = "d3c3b3b2f5a3a1c1";
    for pass in ["pass", " PA", "ps", "--", "-", " -", "\npass", "\n5. --"] {
        let game = only(format!("{before_pass}{pass}")).unwrap().game;
        assert_eq!((game.turns().len(), game.turns()[8].action), (9, Move::Pass), "{pass}");
    }
}

#[test]
fn a_game_that_was_written_opens_whatever_its_tags_hold() {
    for value in ["d3c5", "c3d3c4", "B[f5]W[f6]", crate::WIPEOUT] {
        let mut record: Record = "f5d6".parse().unwrap();
        record.tags.push(("Prepared".into(), value.into()));
        for format in [Format::Pgn, Format::Ggf, Format::Sgf] {
            let mut file = Vec::new();
            format.write([&record], &mut file).unwrap();
            let again = only(&file).unwrap();
            assert!(again.game == record.game && again.tag("Prepared").is_some(), "{format} with {value}");
        }
        let reply = format!(
            r#"{{"games": [{{"transcript": "f5d6", "final": {{}}, "tags": {{"Prepared": "{value}"}}}}]}}"#
        );
        assert_eq!(only(reply).unwrap().tags, record.tags);
    }
}
