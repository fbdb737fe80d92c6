use othello::{Color, IllegalMove, Kernel, Move, Position, SquareSet, Status, perft};
use proptest::prelude::*;

use crate::reference::{self, arbitrary, map_position, map_set, map_square, position, seeded};

pub const MUST_PASS: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO";
pub const MOST_MOVES: &str = "B-----B---W-WBW--WWBBBW--BB-W---BW--W-----BB-BW--WWWWBW-------B-";

fn after_transcript(transcript: &str) -> Position {
    let mut position = Position::START;
    for at in (0..transcript.len()).step_by(2) {
        position.play_or_pass(transcript[at..at + 2].parse().unwrap()).unwrap();
    }
    position
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_kernel_matches_the_reference_in_all_symmetries(original in arbitrary(0..=64)) {
        let moves = reference::legal_moves(original);
        for symmetry in 0..8 {
            let position = map_position(original, symmetry);
            prop_assert_eq!(position.legal_moves(), map_set(moves, symmetry));
            for kernel in Kernel::available() {
                prop_assert_eq!(kernel.legal_moves(position), map_set(moves, symmetry));
            }
            for square in SquareSet::ALL {
                let expected = map_set(reference::flips(original, square), symmetry);
                for kernel in Kernel::available() {
                    prop_assert_eq!(kernel.flips(position, map_square(square, symmetry)), expected, "{}", kernel);
                }
            }
        }
    }

    #[test]
    fn a_move_is_played_as_the_reference_plays_it_or_changes_nothing(before in arbitrary(0..=64)) {
        for square in SquareSet::ALL {
            let mut position = before;
            let is_legal = reference::legal_moves(before).contains(square);
            prop_assert_eq!(position.play(square.into()).is_ok(), is_legal);
            prop_assert_eq!(position, if is_legal { reference::after(before, square) } else { before });
        }
        prop_assert_eq!(before.score_for(before.to_move), reference::final_score(before));
    }
}

/// The counts are from Aart Bik's table. Depth 9 is the first with passes, and 10 with finished games.
#[test]
fn perft_matches_the_published_table() {
    let table = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    for kernel in Kernel::available() {
        for (depth, lines) in (0..).zip(table) {
            assert_eq!(perft(Position::START, depth, kernel), lines, "depth {depth} with {kernel}");
        }
    }
}

#[test]
fn a_player_without_a_move_must_pass_and_the_game_goes_on() {
    let mut position = position(MUST_PASS, Color::Black);
    assert_eq!(position.status(), Status::MustPass);
    let played = position.play_or_pass("g5".parse().unwrap()).unwrap();
    let turns: Vec<_> = played.into_iter().map(|turn| (turn.player, turn.action.name())).collect();
    assert_eq!(turns, [(Color::Black, "pass"), (Color::White, "g5")]);
    assert_eq!(position.to_move, Color::Black);
}

#[test]
fn a_refused_move_does_not_leave_its_forced_pass_behind() {
    let before = position(MUST_PASS, Color::Black);
    let mut position = before;
    let refusal = position.play_or_pass("a1".parse().unwrap());
    assert!(matches!(refusal, Err(IllegalMove::Occupied { player: Color::White, .. })));
    assert_eq!(position, before);
}

#[test]
fn a_board_can_have_35_legal_moves() {
    assert_eq!(position(MOST_MOVES, Color::Black).legal_moves().len(), 35);
}

#[test]
fn the_winner_gets_the_empty_squares_and_a_draw_does_not() {
    let mut wipeout = after_transcript("d3c3b3d2e1d6d7e3f4");
    assert_eq!((wipeout.status(), wipeout.score_for(Color::Black)), (Status::GameOver, 64));
    assert!(matches!(wipeout.play(Move::Pass), Err(IllegalMove::GameOver { attempt: Move::Pass, .. })));

    let draw = after_transcript("f5f4c3f6g7f7f3h7f8b2h6e7h8g3d7e3f2f1a1c5");
    assert_eq!((draw.status(), draw.score_for(Color::Black), draw.leader()), (Status::GameOver, 0, None));
}

#[test]
fn a_refusal_names_the_legal_moves() {
    let refusal = after_transcript("f5").play("a1".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "a1 flips nothing for white; legal moves are f4, d6, f6");
}
