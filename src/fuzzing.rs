//! What the targets in `.fuzz/` run: each reader on arbitrary bytes, with the properties that must hold.

use crate::{
    Board, Position,
    api::{OPERATIONS, Request},
    notation::{
        Format, Records,
        contest::{endgame_list, script::Script},
        encoding::decode,
        position_list::Side,
        positions,
        watch::Watch,
    },
};

/// Boards, scripts and files of positions. A board that is read can be printed and read again.
pub fn texts(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(format!("{position:#}").parse(), Ok(position));
    }
    endgame_list::read(&text, &Watch::default()).ok();
    if let Ok(file) = Records::open(bytes) {
        positions::read(&file, Side { color: None, must_agree: true }).ok();
    }
    Script::read(&text, &Watch::default()).map(|script| script.to_string()).ok();
}

/// A query, a line break and a body, for each kind of request. An error stays short whatever was sent.
pub fn requests(bytes: &[u8]) {
    let (query, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    for name in OPERATIONS.iter().map(|entry| entry.name) {
        if let Err(problem) = Request::from_query_and_body(name, &String::from_utf8_lossy(query), body.into())
        {
            assert!(problem.detail.len() < 1500 && !problem.detail.contains(char::is_control), "{problem:?}");
        }
    }
}

/// Game records, as detected and as each format. The games that are read survive being written in any, as text.
pub fn records(bytes: &[u8]) {
    let opened = Format::ALL.iter().map(|&format| Records::open_as(bytes, format));
    for file in opened.chain([Records::open(bytes)]).flatten() {
        let records: Vec<_> = file.games().flatten().collect();
        for format in [Format::Transcript, Format::Pgn, Format::Ggf, Format::Sgf] {
            let mut written = Vec::new();
            format.write(&records, &mut written).unwrap();
            assert!(!written.iter().any(|&byte| byte < b' ' && byte != b'\n'), "{}", written.escape_ascii());
            let again = Records::open(&written).unwrap();
            let games = again.games().map(|record| record.unwrap().game);
            assert!(games.eq(records.iter().map(|record| record.game.clone())), "{}", written.escape_ascii());
        }
    }
}
