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

fn list(names: &[&str], width: usize) -> Vec<u8> {
    let mut bytes = vec![20, 26, 2, 16, 0, 0, 0, 0];
    bytes.extend((names.len() as u16).to_le_bytes());
    bytes.resize(16, 0);
    for name in names {
        bytes.extend(name.bytes());
        bytes.resize(bytes.len() + width - name.len(), 0);
    }
    bytes
}

fn players() -> Vec<u8> {
    let mut names = vec!["Somebody"; 259];
    names[258] = "Smith Ann";
    names[3] = "de la Boisserie Bru";
    list(&names, 20)
}

fn tournaments() -> Vec<u8> {
    list(&["Other", "Championnat de France 202"], 26)
}

#[test]
fn lists_after_the_games_give_their_names_in_any_order() {
    let [black, white, event] = ["Smith Ann", "de la Boisserie Bru", "Championnat de France 202"].map(Some);
    for (lists, expected) in [
        ([players(), tournaments()].concat(), [black, white, event]),
        ([tournaments(), players()].concat(), [black, white, event]),
        (players(), [black, white, None]),
        (tournaments(), [None, None, event]),
    ] {
        let bytes = [file(1), lists].concat();
        let game = only(&bytes).unwrap();
        assert_eq!(["Black", "White", "Event"].map(|name| game.tag(name)), expected);
        assert_eq!(Records::open(&bytes).unwrap().lacks_names(), expected[0].is_none());
    }
}

#[test]
fn the_lists_after_a_file_that_is_cut_short_are_not_games() {
    for (announced, length) in [(3, 16 + 2 * 68 + 30), (3, 16 + 2 * 68), (500, 16 + 2 * 68 + 1)] {
        let bytes = [&file(announced)[..length], &players(), &tournaments()].concat();
        assert_eq!(outcomes(&bytes), [WIPEOUT, WIPEOUT, "error"]);
        assert_eq!(read(bytes)[0].as_ref().unwrap().tag("Black"), Some("Smith Ann"));
    }
}

#[test]
fn two_lists_are_not_taken_for_one_of_the_same_length() {
    let lists = [list(&["Ann"; 7], 20), list(&["Open"], 26)].concat();
    assert_eq!(lists.len(), list(&["Open"; 7], 26).len());
    assert_eq!(only([file(1), lists].concat()).unwrap().tag("White"), Some("Ann"));
}

#[test]
fn a_list_that_is_cut_short_or_repeated_or_alone_is_refused() {
    let refusal = |parts: &[&[u8]]| Records::open(parts.concat()).unwrap_err();
    for length in [3, 12, 16, 16 + 20 * 100, players().len() - 1] {
        let cut = &players()[..length];
        assert_eq!(refusal(&[&file(1), cut]), FileError::WthorListCut, "{length}");
        assert_eq!(refusal(&[&file(1), &tournaments(), cut]), FileError::WthorListCut, "{length}");
    }
    assert_eq!(refusal(&[&file(1), &players()[..500], &tournaments()]), FileError::WthorListCut);
    assert_eq!(refusal(&[&file(1), &players(), &players()]), FileError::WthorListTwice);
    assert_eq!(refusal(&[&players(), &tournaments()]), FileError::WthorWithoutGames);
    assert_eq!(refusal(&[&file(0), &players()]), FileError::WthorWithoutGames);
}
