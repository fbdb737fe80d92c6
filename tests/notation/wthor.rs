use crate::{WIPEOUT, assert_refused, only, outcomes, read, samples};
use othello::notation::{FileError, Records};

fn file(games: usize) -> Vec<u8> {
    samples::wthor(&vec![only(WIPEOUT).unwrap().game; games])
}

#[test]
fn the_numbers_of_a_game_become_tags() {
    let game = only(file(1)).unwrap();
    let names =
        ["TournamentId", "BlackId", "WhiteId", "Year", "BlackScore", "TheoreticalScore", "TheoreticalDepth"];
    assert_eq!(names.map(|name| game.tag(name).unwrap()), ["1", "258", "3", "2021", "40", "36", "24"]);
}

#[test]
fn a_header_needs_no_date() {
    let mut bytes = file(1);
    bytes[..4].fill(0);
    assert_eq!(outcomes(bytes), [WIPEOUT]);
}

#[test]
fn the_games_before_a_cut_are_kept() {
    for length in [16 + 2 * 68, 16 + 2 * 68 + 30] {
        let bytes = &file(3)[..length];
        assert_eq!(outcomes(bytes), [WIPEOUT, WIPEOUT, "error"]);
        assert!(read(bytes)[2].as_ref().unwrap_err().to_string().contains("truncated"));
    }
    assert_eq!(Records::open(&file(1)[..9]).unwrap_err(), FileError::WthorHeaderCut(9));
}

#[test]
fn another_board_size_is_named() {
    let mut bytes = file(1);
    bytes[12] = 10;
    assert_eq!(Records::open(&bytes).unwrap_err(), FileError::WthorBoardSize(10));
}

#[test]
fn a_hole_in_the_moves_is_refused() {
    for byte in [0, 19, 255] {
        let mut bytes = file(1);
        bytes[16 + 8 + 2] = byte;
        assert_refused(bytes, &format!("game 1, move 3: the byte {byte} is not a move"));
    }
}

#[test]
fn a_short_game_may_be_padded_as_edax_does() {
    let mut bytes = file(1);
    bytes[16 + 8 + 9..].fill(92);
    assert_eq!(outcomes(bytes), [WIPEOUT]);
}

#[test]
fn an_old_header_without_a_depth_means_22() {
    let mut bytes = file(1);
    bytes[14] = 0;
    assert_eq!(only(bytes).unwrap().tag("TheoreticalDepth"), Some("22"));
}
