//! Othello square by square, with no bitboards, and the generators of test positions.

use othello::{Board, Color, Position, Square, SquareSet};
use proptest::{prelude::*, test_runner::RngSeed};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(220), failure_persistence: None, ..Default::default() }
}

pub fn flips(position: Position, square: Square) -> SquareSet {
    let mut found = Vec::new();
    if position.board.get(square).is_some() {
        return SquareSet::EMPTY;
    }
    for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
        let step = |at: &Square| {
            Square::new(at.row().wrapping_add_signed(down), at.col().wrapping_add_signed(right))
        };
        let ray = std::iter::successors(step(&square), step);
        let run = ray.clone().take_while(|&at| position.board.get(at) == Some(!position.to_move));
        if ray.clone().nth(run.clone().count()).and_then(|at| position.board.get(at))
            == Some(position.to_move)
        {
            found.extend(run);
        }
    }
    found.into_iter().collect()
}

pub fn legal_moves(position: Position) -> SquareSet {
    position.board.empties().iter().filter(|&square| !flips(position, square).is_empty()).collect()
}

pub fn after(position: Position, square: Square) -> Position {
    let mut board = position.board;
    for changed in flips(position, square).iter().chain([square]) {
        board.set(changed, Some(position.to_move));
    }
    Position { board, to_move: !position.to_move }
}

pub fn final_score(position: Position) -> i32 {
    let own = position.board.discs(position.to_move).len() as i32;
    let other = position.board.discs(!position.to_move).len() as i32;
    match own.cmp(&other) {
        std::cmp::Ordering::Greater => 64 - 2 * other,
        std::cmp::Ordering::Less => 2 * own - 64,
        std::cmp::Ordering::Equal => 0,
    }
}

pub fn minimax(position: Position) -> i32 {
    let passed = Position { to_move: !position.to_move, ..position };
    match legal_moves(position).iter().map(|square| -minimax(after(position, square))).max() {
        Some(best) => best,
        None if legal_moves(passed).is_empty() => final_score(position),
        None => -minimax(passed),
    }
}

/// Textbook alpha-beta over the library's rules, for positions too large for `minimax`.
pub fn alpha_beta(position: Position, mut alpha: i32, beta: i32) -> i32 {
    let child = |square: Square| {
        let mut next = position;
        next.play(square.into()).unwrap();
        next
    };
    let mut children: Vec<_> = position.legal_moves().iter().map(child).collect();
    if children.is_empty() {
        let passed = Position { to_move: !position.to_move, ..position };
        return if passed.legal_moves().is_empty() {
            final_score(position)
        } else {
            -alpha_beta(passed, -beta, -alpha)
        };
    }
    children.sort_by_cached_key(|next| next.legal_moves().len());
    for next in children {
        alpha = alpha.max(-alpha_beta(next, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// One of the eight symmetries of the board.
pub fn map_square(square: Square, symmetry: u8) -> Square {
    let row = if symmetry & 1 == 0 { square.row() } else { 9 - square.row() };
    let col = if symmetry & 2 == 0 { square.col() } else { 9 - square.col() };
    if symmetry & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) }.unwrap()
}

pub fn map_set(set: SquareSet, symmetry: u8) -> SquareSet {
    set.iter().map(|square| map_square(square, symmetry)).collect()
}

pub fn map_position(position: Position, symmetry: u8) -> Position {
    let [black, white] =
        [Color::Black, Color::White].map(|color| map_set(position.board.discs(color), symmetry));
    Position { board: Board::new(black, white).unwrap(), ..position }
}

/// 64 cells of `XO-` or `BW-`.
pub fn position(cells: &str, to_move: Color) -> Position {
    let of = |letters: &str| {
        SquareSet::ALL.iter().zip(cells.chars()).filter(|c| letters.contains(c.1)).map(|c| c.0).collect()
    };
    Position { board: Board::new(of("XB"), of("OW")).unwrap(), to_move }
}

/// Discs at random. One colour often dominates, which brings passes, wipeouts and stable discs.
pub fn arbitrary(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (empties, any::<u64>(), 0.03..0.97_f32).prop_map(|(empties, seed, black_share)| {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut squares: Vec<_> = SquareSet::ALL.iter().collect();
        dice.shuffle(&mut squares);
        let mut board = Board::EMPTY;
        for &square in &squares[empties..] {
            board.set(square, Some(if dice.f32() < black_share { Color::Black } else { Color::White }));
        }
        Position { board, to_move: if dice.bool() { Color::Black } else { Color::White } }
    })
}

/// Where random play from the start leads.
pub fn played(empties: usize, seed: u64) -> Position {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut position = Position::START;
    while position.board.empties().len() > empties {
        // `choice` would draw other numbers on a 32-bit target.
        let moves = position.legal_moves();
        let square = (!moves.is_empty()).then(|| moves.iter().nth(dice.u64(..moves.len() as u64) as usize));
        let action = square.flatten().map_or(othello::Move::Pass, Into::into);
        if position.play(action).is_err() {
            break;
        }
    }
    position
}
