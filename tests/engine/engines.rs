//! Engines for the other tests.

use othello::{
    Kernel, Position, Status,
    search::{Engine, EngineOptions, Limits},
};

pub fn engine(threads: usize, table_bytes: usize, kernel: Kernel) -> Engine {
    let mut options = EngineOptions::default();
    options.threads = threads.try_into().unwrap();
    options.table_bytes = table_bytes;
    options.kernel = kernel;
    Engine::new(options).unwrap().without_books()
}

/// Solves, checks that the line is legal and complete and ends on the score, and returns the score.
pub fn checked_score(engine: &Engine, start: Position) -> i32 {
    let solution = engine.solve(start, &Limits::default()).unwrap();
    let mut position = start;
    for turn in &solution.line.turns {
        assert_eq!(position.play(turn.action).as_ref(), Ok(turn));
    }
    assert_eq!((position, position.status()), (solution.line.end, Status::GameOver));
    assert_eq!(position.score_for(start.to_move), solution.score);
    solution.score
}
