//! Short forced wins, which the evaluation alone would never look into.

use std::time::Duration;

use othello::{
    Color, Game, Kernel, Move, Position, Status,
    search::{Analysis, Engine, Level, Limits, Scope},
};

use crate::{
    analysis::{assert_whole, assert_whole_top},
    engines::engine,
    reference::{after, legal_moves, position},
};

/// Games that end with a blunder, and in how many moves the mover then takes every disc.
const TRAPS: &[(&str, u32)] = &[
    ("d3c5f6f5e6e3b5f4g3f3", 3),
    ("c4c5c6c3c2b2e6d6a1b6", 3),
    ("c4c5c6c3e6d6b2f6", 3),
    ("c4c5e6f5c6e7e8d7g5f7g8b5", 3),
    ("d3c3b3f4f6c6g4f3d6f5f2g2", 3),
    ("e6d6c3f4c6c5c4e7g3b6e8d3a6f3", 3),
    ("e6f4d3c6c4d6g4c5", 3),
    ("c4c3c2b2e6d2a1a2c1b4a3c5a4a5", 5),
    ("c4e3f5e6f2e2f7g6e1d7h7g4e7d3", 5),
    ("d3c3f5d2b2b3d1b1a3b4a1e3f3e1", 5),
    ("d3e3f5c5e2f6b6b5g7f2g1g5", 5),
    ("e6d6c6f6g6g7c4g5h8g8h6e7f8d8", 5),
    ("d3c3b3b2f5b4a1b1a5b5", 7),
    ("d3c3f5d2d1e1b3b4f1b2a1b1", 7),
    ("d3c3f5f6f7g7b3e7h8h7d8d7", 7),
    ("f5f6f7g5c3e7h5h4h3g7h8h7", 7),
];

/// Positions in which a search that guesses finds a wipeout of more than eight moves, and their scores.
const LONG_WIPEOUTS: &[(&str, Color, i32)] = &[
    ("XXXXXXXXXOOOOO--XOOOOOO-XOOOOO---OOOOO--O-----------------------", Color::Black, 64),
    ("---XXXXX---OXXXX-OOOOXXX--OXOOXX---OOOOX----O-OX----------------", Color::Black, 64),
    ("XXXXOOO-X-XXOO--XXOOOOO-XOOOOO---OOOOO--O-----------------------", Color::White, -64),
    ("XXXXXXXXXXXXXXX-XXXXXXOXXXXXXXX---OOOXXX-OO----OO---------------", Color::White, -64),
];

/// Whether `winner` takes every disc within so many moves, by trying them all.
fn is_wipeout(position: Position, winner: Color, moves: u32) -> bool {
    match position.status() {
        Status::GameOver => position.score_for(winner) == 64,
        Status::MustPass => is_wipeout(Position { to_move: !position.to_move, ..position }, winner, moves),
        Status::Playing if moves == 0 => false,
        Status::Playing => {
            let mut wins =
                position.legal_moves().iter().map(|at| is_wipeout(after(position, at), winner, moves - 1));
            if position.to_move == winner { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
        }
    }
}

/// Those that take at most so many moves.
fn traps(most: u32) -> impl Iterator<Item = (Game, u32)> {
    TRAPS.iter().filter(move |trap| trap.1 <= most).map(|&(transcript, moves)| (game(transcript), moves))
}

fn game(transcript: &str) -> Game {
    let mut game = Game::default();
    for at in (0..transcript.len()).step_by(2) {
        game.play(transcript[at..at + 2].parse().unwrap()).unwrap();
    }
    game
}

fn before_blunder(game: &Game) -> (Position, Move) {
    let mut game = game.clone();
    let blunder = game.undo().unwrap().action;
    (game.position(), blunder)
}

fn small_engine() -> Engine {
    engine(2, 4 << 20, Kernel::fastest())
}

#[test]
fn more_depth_never_loses_a_wipeout_for_either_side() {
    let engine = small_engine();
    let limits = Limits::default();
    for (game, moves) in traps(7) {
        assert!(is_wipeout(game.position(), game.position().to_move, moves));
        let (before, blunder) = before_blunder(&game);
        for depth in (moves + 1..=9).chain([12, 15]) {
            let ranking = engine.analyze(before, Some(depth), &limits).ranking;
            let scored = ranking.iter().find(|scored| scored.action == blunder).unwrap();
            assert_eq!((scored.score, scored.exact), (-64, true), "{} at {depth}", game.transcript());
            let label = engine.label(game.position(), depth, &limits);
            assert_eq!((label.score, label.exact), (64, true), "{} at {depth}", game.transcript());
        }
    }
}

#[test]
fn a_wipeout_ends_the_search_and_its_line_takes_every_disc() {
    let engine = small_engine();
    for (game, _) in traps(7) {
        let mut position = game.position();
        let limits = Limits::within(Duration::from_secs(20));
        let analysis = engine.analyze_with(position, Scope::default().top(1), &limits, |_| ());
        assert!(analysis.is_finished && analysis.exact, "{}", game.transcript());
        analysis.line.iter().for_each(|&action| assert!(position.play(action).is_ok()));
        assert_eq!((position.status(), position.score_for(game.position().to_move)), (Status::GameOver, 64));
    }
}

#[test]
fn the_upper_levels_neither_walk_into_a_wipeout_nor_miss_one() {
    let engine = small_engine();
    let limits = Limits::within(Duration::from_secs(600));
    for ((game, _), seed) in traps(3).zip(0..) {
        let before = before_blunder(&game).0;
        let winner = game.position().to_move;
        let has_escape = legal_moves(before).iter().any(|at| !is_wipeout(after(before, at), winner, 3));
        for level in (6..=10).filter_map(Level::new) {
            let play = |position, limits| {
                let chosen = engine.move_at(level, seed, position, limits).unwrap();
                (chosen.depth, chosen.score, after(position, chosen.action.square().unwrap()))
            };
            let (_, score, next) = play(game.position(), &limits);
            let brief = Limits::within(Duration::from_millis(100));
            let (depth, _, escaped) = play(before, if level == Level::STRONGEST { &brief } else { &limits });
            // On a starved machine, level 10 may not have got that far.
            if level != Level::STRONGEST || depth >= 4 {
                assert!(
                    score == 64 && is_wipeout(next, winner, 7),
                    "level {level} after {}",
                    game.transcript()
                );
                assert_eq!(!is_wipeout(escaped, winner, 3), has_escape, "level {level} in {before}");
            }
        }
    }
}

#[test]
fn a_review_calls_the_step_into_a_wipeout_what_it_is() {
    let engine = small_engine();
    for (game, _) in traps(5) {
        for depth in [6, 12] {
            let review = engine.review_to_depth(&game, depth, &Limits::default());
            assert_eq!(review.turns.last().unwrap().score, -64, "{} at {depth}", game.transcript());
        }
    }
}

#[test]
fn a_forced_move_that_wins_every_disc_says_so() {
    let position = game("d3c3e6d2b2b4d1e3a5f5f3c2g5b3b1c1a3c4b5a2a1a4e1f1a6").position();
    let chosen = small_engine().best_move(position, &Limits::default()).unwrap();
    assert_eq!((chosen.action.name(), chosen.score, chosen.exact), ("a7", 64, true));
}

#[test]
fn the_line_of_a_long_wipeout_is_whole_in_every_report() {
    let engine = small_engine();
    let limits = Limits::default();
    let late = position("BWWB-----W-W----BWWWWW---W-BWW--WWBBBW-BWBWWBWBWBBBWWBW-BBBBBBBB", Color::Black);
    let analysis = engine.analyze_with(late, Scope::default(), &limits, |so_far| assert_whole(so_far, late));
    assert_eq!((analysis.score, analysis.exact), (64, true));
    assert_whole(&analysis, late);

    for &(cells, to_move, score) in LONG_WIPEOUTS {
        let start = position(cells, to_move);
        let check = |analysis: &Analysis| assert_whole_top(analysis, start, 1);
        let analysis = engine.analyze_with(start, Scope::default().top(1).depth(16), &limits, check);
        assert_eq!((analysis.score, analysis.exact), (score, true), "{start}");
        check(&analysis);
    }
}

#[test]
fn a_wipeout_from_a_book_has_its_whole_line() {
    for (game, _) in traps(5) {
        for position in [game.position(), before_blunder(&game).0] {
            let book = small_engine().survey(position, 8, &Limits::default()).unwrap();
            let analysis = small_engine().with_book(book).look_up(position, Scope::default()).unwrap();
            assert_whole(&analysis, position);
            assert!(position != game.position() || analysis.exact);
        }
    }
}
