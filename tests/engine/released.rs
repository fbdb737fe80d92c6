//! A program written against 1.0.0, which uses every item that it made public. Only ever add to this.

use std::{
    collections::HashSet,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use othello::{
    Board, Color, IllegalMove, Kernel, Move, NotASquare, Played, Position, Square, SquareSet, Squares,
    Status, Turn, UnavailableKernel, perft,
    search::{
        Analysis, Engine, EngineError, EngineOptions, Limits, Playout, ScoredMove, Solution, StopSignal,
        Stopped, greedy, greedy_no_pass,
    },
};

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn compared<T: Clone + Eq + Debug + Send + Sync>() {}
fn copied<T: Copy + Eq + Debug + Send + Sync>() {}
fn hashed<T: Copy + Eq + Hash + Debug + Send + Sync>() {}
fn shown<T: Display>() {}
fn error<T: Error + Send + Sync + 'static>() {}

/// Compiling is the test.
const _: &[fn()] = &[
    hashed::<(Board, Color, Move, Position, Square, SquareSet, Status)>,
    copied::<(Turn, Played, IllegalMove, NotASquare, Kernel, ScoredMove, Stopped)>,
    compared::<(Analysis, Playout, Solution, UnavailableKernel)>,
    cloned::<(Engine, EngineOptions, Limits, StopSignal, Squares)>,
    shared::<EngineError>,
    shown::<Board>,
    shown::<Color>,
    shown::<Kernel>,
    error::<IllegalMove>,
    error::<NotASquare>,
    error::<UnavailableKernel>,
    error::<EngineError>,
    error::<Stopped>,
];

#[test]
fn squares_and_boards() {
    const D3: Square = Square::new(3, 4).unwrap();
    const PLACE: (usize, u8, u8) = (D3.index(), D3.row(), D3.col());
    assert_eq!(
        (PLACE, D3.name(), "D3".parse(), format!("{D3} {D3:?}")),
        ((19, 3, 4), "d3", Ok(D3), "d3 d3".into())
    );
    assert!(D3 < "a4".parse().unwrap() && "z9".parse::<Square>().is_err());

    const SET: SquareSet = SquareSet::from_bits(1 << 19 | 1);
    const FACTS: (u64, bool, usize, bool) = (SET.bits(), SET.contains(D3), SET.len(), SET.is_empty());
    assert_eq!((FACTS, SET.to_string()), ((1 << 19 | 1, true, 2, false), "a1, d3".into()));
    assert_eq!(
        (SquareSet::ALL.iter().len(), SET.into_iter().collect(), SquareSet::default()),
        (64, SET, SquareSet::EMPTY)
    );

    let mut board = Board::new(SET, SquareSet::EMPTY).unwrap();
    board.set(D3, Some(!Color::Black));
    assert_eq!(
        (board.get(D3), board.discs(Color::Black).len(), board.empties().len()),
        (Some(Color::White), 1, 62)
    );
    assert_eq!(
        (Board::EMPTY.to_string(), format!("{:?}", Board::EMPTY)),
        ("--------\n".repeat(8), "-".repeat(64))
    );
    assert_eq!((Color::White.name(), Color::Black.to_string()), ("white", "black".into()));
}

#[test]
fn moves_and_positions() {
    let mut position = Position { board: Board::START, to_move: Color::Black };
    let f5: Square = "f5".parse().unwrap();
    assert_eq!((position, position.legal_moves().len(), position.flips(f5).len()), (Position::START, 4, 1));
    assert_eq!(
        (Move::from(f5), Move::Place(f5).square(), Move::Pass.name()),
        ("F5".parse().unwrap(), Some(f5), "pass")
    );

    let Turn { player, action, flips, .. } = position.play(f5.into()).unwrap();
    assert_eq!(format!("{player} {action} {flips}"), "black f5 e5");
    assert_eq!((position.leader(), position.score_for(Color::White)), (Some(Color::Black), -62));
    assert!(
        matches!(position.play(f5.into()), Err(IllegalMove::Occupied { square, player: Color::White, legal, .. }) if !legal.contains(square))
    );
    assert!(
        matches!(position.play("a1".parse().unwrap()), Err(IllegalMove::FlipsNothing { square, player: Color::White, legal, .. }) if !legal.contains(square))
    );
    assert!(
        matches!(position.play(Move::Pass), Err(IllegalMove::NeedlessPass { player: Color::White, legal, .. }) if legal.len() == 3)
    );
    let played @ Played { forced_pass, turn, .. } = position.play_or_pass("d6".parse().unwrap()).unwrap();
    assert_eq!((forced_pass, played.into_iter().collect()), (None, vec![turn]));

    let mut over = Position { board: Board::EMPTY, ..position };
    assert!(matches!(over.play(Move::Pass), Err(IllegalMove::GameOver { attempt: Move::Pass, .. })));
    let goes_on = |status| match status {
        Status::Playing | Status::MustPass => true,
        Status::GameOver => false,
    };
    assert!(goes_on(position.status()) && !goes_on(over.status()));
}

#[test]
fn kernels() {
    let names: HashSet<_> = Kernel::available().map(Kernel::name).collect();
    let (kernel, start) = (Kernel::fastest(), Position::START);
    assert!(
        names.contains("portable")
            && kernel.to_string().parse() == Ok(kernel)
            && "mmx".parse::<Kernel>().is_err()
    );
    assert_eq!(
        (kernel.legal_moves(start), kernel.flips(start, "f5".parse().unwrap()).len()),
        (start.legal_moves(), 1)
    );
    assert_eq!(perft(start, 3, kernel), 56);
}

#[test]
fn searches() {
    let mut options = EngineOptions::default();
    (options.threads, options.table_bytes, options.kernel) = (NonZeroUsize::MIN, 1 << 20, Kernel::fastest());
    let engine = Engine::new(options).unwrap();
    let Playout { turns, end, .. } = greedy(Position::START);
    assert!(
        end.status() == Status::GameOver && greedy_no_pass(Position::START).end.board.empties().is_empty()
    );
    let mut position = Position::START;
    turns[..turns.len() - 8].iter().for_each(|turn| assert!(position.play(turn.action).is_ok()));

    let (signal, hour) = (StopSignal::default(), Duration::from_secs(3600));
    let limits = Limits::within(hour).until(Instant::now() + hour).stopped_by(&signal);
    let Solution { score: proven, line: Playout { end, .. }, nodes, .. } =
        engine.solve(position, &limits).unwrap();
    assert!(nodes > 0 && engine.winner(position, &Limits::default()) == Ok(end.leader()));
    let Analysis { score, exact, ranking, line, depth, nodes, .. } = engine.analyze(position, None, &limits);
    let ScoredMove { action, score: best, exact: is_best_exact, .. } = ranking[0];
    assert!(score == proven && best == proven && exact && is_best_exact && line[0] == action && depth > 0);
    assert!(
        engine.nodes() >= nodes
            && (engine.running(), engine.waiting(), engine.options().table_bytes) == (0, 0, 1 << 20)
    );

    signal.raise();
    assert!(signal.is_raised() && matches!(engine.solve(Position::START, &limits), Err(Stopped { .. })));
}
