//! What the targets in `.fuzz/` run: each reader on arbitrary bytes, with the properties that must hold.

use crate::{
    formats::{
        board::{BoardText, read_board},
        endgame_list, obf,
        records::{Format, Records},
        text,
        watch::Watch,
    },
    operations::{
        TimeLimits,
        fields::Fields,
        script::{self, ScriptReply},
        task::{Operation, Task},
        write_json,
    },
};

/// Boards, scripts, endgame lists and OBF files. A board that is read can be printed and read again.
pub fn texts(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    if let Ok(BoardText::Plain(board) | BoardText::WithSide(board, _)) = read_board(&text) {
        assert_eq!(read_board(&board.to_string()), Ok(BoardText::Plain(board)));
    }
    endgame_list::read(&text, &Watch::default()).ok();
    obf::read(&text).ok();
    if let Ok(script) = script::read(&text, Fields::default(), &Watch::default()) {
        write_json(&mut std::io::sink(), &ScriptReply::new(&script)).unwrap();
    }
}

/// A query, a line break and a JSON body, for each operation. An error stays short whatever was sent.
pub fn requests(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    let (query, body) = text.split_once('\n').unwrap_or(("", &text));
    for operation in [Operation::LegalMoves, Operation::Play, Operation::Solve, Operation::Analyze] {
        let fields = Fields::from_query(query).with_json(body);
        if let Err(problem) = fields.and_then(|fields| Task::read(operation, &fields, TimeLimits::UNLIMITED))
        {
            assert!(problem.detail.len() < 1000 && !problem.detail.contains(char::is_control), "{problem:?}");
        }
    }
}

/// Game records, as detected and as each format. A game that is read survives being written as a transcript.
pub fn records(bytes: &[u8]) {
    let formats =
        [Format::Transcript, Format::Pgn, Format::Ggf, Format::Sgf, Format::Wthor, Format::OthelloQuest];
    for format in formats.map(Some).into_iter().chain([None]) {
        let Ok(records) = Records::open(bytes, format) else { continue };
        for game in records.games().flatten().filter(|game| game.start == crate::Position::START) {
            let transcript = game.transcript();
            let again = Records::open(transcript.as_bytes(), None).unwrap().games().next();
            assert_eq!(again.map_or(game.start, |again| again.unwrap().end).board, game.end.board);
        }
    }
}
