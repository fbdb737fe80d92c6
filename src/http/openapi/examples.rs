//! Example requests. A test sends each of them.

pub const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
pub const ENDGAME_LIST: &str =
    "wwwbbbbw\nwwwwwwww\nwwwwwbwb\nwwwwbwbb\nwwwwbbeb\nwwwwwbbe\nwwbbbwbb\nwwwwwwww\nblack\nendofinput\n";
pub const SCRIPT: &str =
    "1\n--------\n--------\n--------\n---WB---\n---BW---\n--------\n--------\n--------\nB\nL\nM34\nQ\n";
pub const GAME: &str = "d3c3b3d2e1d6d7e3f4";
pub const BATCH: &str = r#"{"id": 1, "op": "play", "board": "start", "move": "f5"}
{"id": 2, "op": "analyze", "board": "start", "depth": 4}
"#;
