use std::time::Duration;

use othello::{
    Color, Game, Kernel, Position, Status,
    search::{Judgement, Limits, Review, winning_chances},
};

use crate::{
    engines::engine,
    game::played_greedily,
    reference::{self, alpha_beta, played},
};

/// The first `turns` of a random game.
fn random_game(start: Position, seed: u64, turns: usize) -> Game {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(start);
    while game.turns().len() < turns && game.position().status() != Status::GameOver {
        game.play(dice.choice(game.position().legal_moves()).map_or(othello::Move::Pass, Into::into))
            .unwrap();
    }
    game
}

#[track_caller]
fn assert_one_story(review: &Review, game: &Game) {
    assert!(review.turns.iter().map(|turn| turn.turn).eq(game.turns().iter().copied()));
    assert!(
        review
            .turns
            .windows(2)
            .all(|pair| pair[0].score == -pair[1].best_score && pair[0].exact <= pair[1].exact)
    );
    if let Some(last) = review.turns.last().filter(|_| game.position().status() == Status::GameOver) {
        assert_eq!(last.score, game.position().score_for(last.turn.player));
    }
    for turn in &review.turns {
        assert!(turn.loss() >= 0 && (turn.loss() == 0) == (turn.best_move == turn.turn.action));
        let mut end = turn.before;
        let mut after = turn.before;
        assert!([turn.turn.action].iter().chain(&turn.refutation).all(|&action| after.play(action).is_ok()));
        let is_best =
            |action: othello::Move| action.square().is_none_or(|square| turn.best_squares.contains(square));
        assert!(is_best(turn.best_move) && is_best(turn.turn.action) == (turn.loss() == 0));
        assert!(turn.line[0] == turn.best_move && turn.line.iter().all(|&action| end.play(action).is_ok()));
    }
}

#[test]
fn the_story_holds_whenever_the_time_runs_out() {
    let engine = engine(2, 4 << 20, Kernel::fastest());
    for (seed, micros) in (0..40).zip([0, 300, 2000, 9000, 40_000].into_iter().cycle()) {
        let game = random_game(Position::START, seed, [99, 99, 51, 23][seed as usize % 4]);
        let limits = || Limits::within(Duration::from_micros(micros));
        for review in [engine.review(&game, &limits()), engine.review_to_depth(&game, 7, &limits())] {
            assert_one_story(&review, &game);
            assert_eq!(review.turns[0].judgement(), Judgement::Best, "all four first moves are alike");
        }
    }
}

#[test]
fn proven_turns_agree_with_minimax() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    for seed in 0..120 {
        let game = random_game(played(9, seed), seed, 1 + seed as usize % 14);
        for review in
            [engine.review(&game, &Limits::default()), engine.review_to_depth(&game, 1, &Limits::default())]
        {
            assert_one_story(&review, &game);
            assert!(review.is_exact());
            for (turn, after) in review.turns.iter().zip(game.positions().skip(1)) {
                let mut end = turn.before;
                assert!(turn.line.iter().all(|&action| end.play(action).is_ok()));
                assert_eq!(
                    (end.status(), end.score_for(turn.turn.player)),
                    (Status::GameOver, turn.best_score)
                );
                assert_eq!(
                    [turn.best_score, -turn.score],
                    [turn.before, after].map(|position| alpha_beta(position, -64, 64))
                );
                let is_best = |&square: &_| {
                    -alpha_beta(reference::after(turn.before, square), -64, 64) == turn.best_score
                };
                assert_eq!(turn.best_squares, turn.before.legal_moves().iter().filter(is_best).collect());
                let mut end = after;
                assert!(turn.refutation.iter().all(|&action| end.play(action).is_ok()));
                assert_eq!((end.status(), end.score_for(turn.turn.player)), (Status::GameOver, turn.score));
            }
        }
    }
}

#[test]
fn the_losses_of_a_proven_review_add_up_to_the_result() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let start = played(14, 3);
    let game = played_greedily(start);
    let us = start.to_move;
    let review = engine.review(&game, &Limits::default());
    assert!(
        review.turns.iter().all(|turn| turn.exact)
            && review.loss(Color::Black) + review.loss(Color::White) > 0
    );
    let perfect = engine.solve(start, &Limits::default()).unwrap().score;
    assert_eq!(perfect - review.loss(us) + review.loss(!us), game.position().score_for(us));
}

#[test]
fn a_fixed_depth_gives_one_review_whatever_the_tables_and_threads() {
    let busy = engine(3, 8 << 20, Kernel::fastest());
    let plain = engine(1, 1 << 20, Kernel::fastest());
    for (seed, depth) in [(1, 3), (2, 9), (3, 11)] {
        let game = random_game(Position::START, seed, 99);
        busy.review(&game, &Limits::within(Duration::from_millis(200)));
        let [first, second] =
            [&busy, &plain].map(|engine| engine.review_to_depth(&game, depth, &Limits::default()));
        assert!(first == second && first.is_finished && first.turns[20].depth == depth, "depth {depth}");
    }
}

#[test]
fn a_depth_that_is_cut_short_says_so() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let game = random_game(Position::START, 1, 99);
    assert!(!engine.review_to_depth(&game, 20, &Limits::within(Duration::ZERO)).is_finished);
}

#[test]
fn a_judgement_weighs_the_chances_and_not_the_discs() {
    let game = random_game(played(12, 1), 1, 1);
    let mut review = engine(1, 1 << 20, Kernel::fastest()).review(&game, &Limits::default());
    let player = review.turns[0].turn.player;
    let mut judge = |best_score, score| {
        review.turns[0].best_score = best_score;
        review.turns[0].score = score;
        (review.turns[0].judgement(), review.accuracy(player).round())
    };
    assert_eq!([judge(0, 0), judge(40, 30)], [(Judgement::Best, 100.0), (Judgement::Good, 100.0)]);
    assert!(matches!(judge(4, -6), (Judgement::Blunder, ..10.0)));
    assert!((winning_chances(7, 30) + winning_chances(-7, 30) - 1.0).abs() < 1e-12);
}
