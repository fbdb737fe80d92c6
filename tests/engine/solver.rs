use std::{sync::LazyLock, time::Duration};

use othello::{
    Board, Color, Kernel, Position,
    search::{Engine, Limits, StopSignal},
};
use proptest::prelude::*;

use crate::{
    engines::{checked_score, engine},
    reference::{alpha_beta, arbitrary, map_position, minimax, played, position, seeded},
    rules::{MOST_MOVES, MUST_PASS},
};

/// Every kernel with a roomy table and with a tiny one. They stay warm from case to case.
static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    Kernel::available().flat_map(|kernel| [engine(4, 4 << 20, kernel), engine(1, 1024, kernel)]).collect()
});

fn assert_all_engines_find(expected: i32, position: Position) {
    let winner = [Some(!position.to_move), None, Some(position.to_move)][(expected.signum() + 1) as usize];
    for engine in ENGINES.iter() {
        assert_eq!(engine.winner(position, &Limits::default()), Ok(winner), "{position:?} with {engine:?}");
        assert_eq!(checked_score(engine, position), expected, "{position:?} with {engine:?}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn small_boards_match_plain_minimax(position in arbitrary(0..=7)) {
        assert_all_engines_find(minimax(position), position);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_layer_matches_plain_alpha_beta(position in arbitrary(8..=13)) {
        assert_all_engines_find(alpha_beta(position, -64, 64), position);
    }

    #[test]
    fn every_move_of_the_line_is_a_best_move(seed: u64) {
        let mut position = played(11, seed);
        let solution = ENGINES[0].solve(position, &Limits::default()).unwrap();
        let mut score = solution.score;
        for turn in solution.line.turns {
            prop_assert_eq!(alpha_beta(position, -64, 64), score);
            position.play(turn.action).unwrap();
            score = -score;
        }
    }
}

#[test]
fn selective_passes_leave_the_proof_right() {
    for seed in 0..2 {
        let position = played(18, seed);
        let score = checked_score(&ENGINES[0], position);
        assert_eq!(alpha_beta(position, score - 1, score + 1), score);
    }
}

#[test]
fn scores_do_not_depend_on_threads_kernel_table_size_or_symmetry() {
    for seed in 0..8 {
        let position = played(18, seed);
        let expected = checked_score(&engine(1, 8 << 20, Kernel::fastest()), position);
        for (engine, symmetry) in ENGINES.iter().zip((0..8).cycle().skip(seed as usize)) {
            assert_eq!(checked_score(engine, map_position(position, symmetry)), expected, "{engine:?}");
        }
    }
}

/// These are large enough for two selective passes and for ordering by search. Version 1.0.0, which has
/// another evaluation and other ordering, proves the same scores.
#[test]
fn endgames_of_20_to_22_empties_have_their_known_scores() {
    let engines = [engine(1, 16 << 20, Kernel::fastest()), engine(3, 1 << 20, Kernel::fastest())];
    let endgames = [
        ("--O-OX---OOOOX--XOOXO---XOOOOOO-XXOXXOOOXXOXOXX-X-XOXX---XXXX---", 6),
        ("-XXXXX---OOOOO--XOOXOXXXOOXOOXX-XXXOOX--XXXXOX----OOOX----OOO---", -4),
        ("--XXXXX-X-XOOX---XOXOXX-OOXXOXXXOOXXXOX-OOOOOOO-OOOO------X-----", -6),
        ("--X--O----OOOO--XOXXXXXXOOOOOXX-OOOXXXXXOOOOXXXO---XXX-----XX---", 6),
    ];
    for ((cells, score), engine) in endgames.into_iter().zip(engines.iter().cycle()) {
        assert_eq!(checked_score(engine, position(cells, Color::Black)), score, "{cells}");
    }
}

#[test]
fn stopped_searches_leave_nothing_wrong_behind() {
    let mut dice = fastrand::Rng::with_seed(3);
    let disturbed = engine(3, 1 << 20, Kernel::fastest());
    let mut stops = 0;
    for seed in 100..115 {
        let position = played(18, seed);
        let expected = checked_score(&engine(1, 1 << 20, Kernel::fastest()), position);
        for _ in 0..12 {
            match disturbed.solve(position, &Limits::within(Duration::from_micros(dice.u64(..3000)))) {
                Ok(solution) => assert_eq!(solution.score, expected),
                Err(_) => stops += 1,
            }
        }
        assert_eq!(checked_score(&disturbed, position), expected);
    }
    assert!(stops > 10);
}

#[test]
fn extreme_boards_are_solved_or_stopped() {
    assert_all_engines_find(-48, position(MUST_PASS, Color::Black));
    assert_all_engines_find(0, Position { board: Board::EMPTY, to_move: Color::White });
    assert_all_engines_find(-64, position("W", Color::Black));
    assert_all_engines_find(64, position("BW", Color::Black));
    assert_all_engines_find(-64, position("BW", Color::White));
    let limits = Limits::within(Duration::from_millis(30));
    assert!(ENGINES[0].solve(position(MOST_MOVES, Color::Black), &limits).is_err());
}

#[test]
fn a_signal_stops_a_search_that_has_no_deadline() {
    let engine = engine(2, 1 << 20, Kernel::fastest());
    let signal = StopSignal::default();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| engine.solve(Position::START, &Limits::default().stopped_by(&signal)));
        crate::sharing::wait_until(|| engine.nodes() > 0);
        signal.raise();
        assert!(search.join().unwrap().is_err());
    });
}

/// Position 49 of the French Othello Federation's test suite. With 26 empty squares it takes every selective pass.
#[test]
fn an_endgame_of_26_empties_has_its_published_score() {
    let start = position("--OX-O----XXOO--OOOOOXX-OOOOOX--OOOXOXX-OOOOXX-----OOX----X-O---", Color::Black);
    assert_eq!(checked_score(&engine(2, 64 << 20, Kernel::fastest()), start), 16);
}
