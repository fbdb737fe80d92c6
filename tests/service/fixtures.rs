use othello::{Position, Status};

pub const START_ROWS: &str =
    "--------\n--------\n--------\n---WB---\n---BW---\n--------\n--------\n--------\n";
/// Black must pass, and loses by 48.
pub const MUST_PASS: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
/// g7 wins by 32 and b2 by 28.
pub const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
/// Black has 35 legal moves.
pub const MOST_MOVES: &str = "B-----B---W-WBW--WWBBBW--BB-W---BW--W-----BB-BW--WWWWBW-------B-";
pub const WIPEOUT: &str = "d3c3b3d2e1d6d7e3f4";
pub const HOPELESS: &str =
    r#"{"op": "solve", "board": "start", "policy": "perfect", "time_limit_ms": 60000}"#;
pub const LARGEST_BODY: usize = 16 << 20;

pub fn largest_body(start: &str, filling: u8, end: &str) -> Vec<u8> {
    [start.as_bytes(), &vec![filling; LARGEST_BODY - start.len() - end.len()], end.as_bytes()].concat()
}

/// [`HOPELESS`] as the body of `/v1/solve`.
pub fn hopeless_solve() -> String {
    HOPELESS.replace(r#""op": "solve", "#, "")
}

/// The first 64 letters as 8 lines.
pub fn rows(cells: &str) -> String {
    (0..8).map(|row| format!("{}\n", &cells[8 * row..][..8])).collect()
}

/// A script whose output is about a hundred times its size.
pub fn listing_script(commands: usize) -> String {
    format!("1\n{}B\n{}Q\n", rows(MOST_MOVES), "L\n".repeat(commands))
}

/// A random game, stopped at `empties`: its transcript, and its last position as an OBF line.
pub fn random_game(seed: u64, empties: usize) -> (String, String) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut position = Position::START;
    let mut transcript = String::new();
    while position.board.empties().len() > empties && position.status() != Status::GameOver {
        let square = dice.choice(position.legal_moves());
        position.play(square.map_or(othello::Move::Pass, Into::into)).unwrap();
        transcript.extend(square.map(othello::Square::name));
    }
    (transcript, position.to_string())
}

/// One text, in the ways that people save files.
pub fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\n\n{}", text.replace('\n', " \t\n\n  ")).into(),
        text.trim_end().into(),
    ]
}

/// A WTHOR year with its lists of names. Each game is two players' ids and a transcript.
pub fn wthor_folder(games: &[(u8, u8, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let header = [20, 26, 1, 1, games.len() as u8, 0, 0, 0, 0, 0, 234, 7, 8, 0, 22, 0];
    let padded = |bytes: &[u8], width: usize| [bytes, &vec![0; width - bytes.len()]].concat();
    let games = games.iter().flat_map(|&(black, white, transcript)| {
        let squares = transcript.as_bytes().chunks(2).map(|name| 10 * (name[1] - b'0') + name[0] - b'a' + 1);
        padded(&[0, 0, black, 0, white, 0, 32, 32].into_iter().chain(squares).collect::<Vec<_>>(), 68)
    });
    let players = [&b"Smith Ann"[..], b"Ren\xe9e Bo", b"Cy \x1b[2J"].map(|name| padded(name, 20)).concat();
    let list_header = |names| [20, 26, 1, 1, 0, 0, 0, 0, names, 0, 0, 0, 0, 0, 0, 0];
    for (name, header, body) in [
        ("WTH_2026.wtb", header, games.collect()),
        ("WTH.JOU", list_header(3), players),
        ("wth.trn", list_header(1), padded(b"Open", 26)),
    ] {
        std::fs::write(folder.path().join(name), [&header[..], &body].concat()).unwrap();
    }
    folder
}
