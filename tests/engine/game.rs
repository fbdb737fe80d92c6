//! Whole games: keeping their turns.

use othello::{
    Game, Kernel, Move, Position,
    search::{Limits, greedy},
};

use crate::{engines::engine, reference::played};

pub fn played_greedily(start: Position) -> Game {
    let mut game = Game::new(start);
    greedy(start).turns.iter().for_each(|turn| assert!(game.play(turn.action).is_ok()));
    game
}

#[test]
fn a_game_keeps_implied_passes_and_takes_turns_back() {
    let mut game = Game::default();
    for name in ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"] {
        game.play(name.parse().unwrap()).unwrap();
    }
    assert!(game.play(Move::Pass).is_err());
    assert_eq!((game.turns().len(), game.turns()[8].action), (10, Move::Pass));
    for position in game.positions().collect::<Vec<_>>().into_iter().rev() {
        assert_eq!(game.position(), position);
        game.undo();
    }
    assert_eq!(game, Game::default());
}

#[test]
fn the_static_value_is_what_the_move_before_is_first_judged_by() {
    let engine = engine(1, 1 << 20, Kernel::fastest());
    let position = played(30, 1);
    for scored in engine.analyze(position, Some(1), &Limits::default()).ranking {
        let mut after = position;
        after.play(scored.action).unwrap();
        assert_eq!(engine.static_value(after), -scored.estimate());
    }
    let end = played_greedily(position).position();
    assert_eq!(engine.static_value(end), f64::from(end.score_for(end.to_move)));
}
