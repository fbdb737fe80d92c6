use super::{
    Kernel, Position, Sides, Squares,
    kernel::{Backend, enter, with_backend},
};

/// Counts the lines of play `depth` plies long. A pass is a ply, and a finished game is one line.
///
/// ```
/// use othello::{Kernel, Position, perft};
/// assert_eq!(perft(Position::START, 6, Kernel::fastest()), 8200);
/// ```
pub fn perft(position: Position, depth: u32, kernel: Kernel) -> u64 {
    if depth < 2 {
        return if depth == 0 { 1 } else { position.legal_moves().len().max(1) as u64 };
    }
    with_backend!(kernel, |k| count(k, position.sides(), depth))
}

/// `depth` is at least 2: the last ply is counted without being played.
fn count<K: Backend>(k: K, sides: Sides, depth: u32) -> u64 {
    enter!(k, {
        let moves = k.moves(sides);
        if moves == 0 {
            return match k.moves(sides.passed()) {
                0 => 1,
                replies if depth == 2 => u64::from(replies.count_ones()),
                _ => count(k, sides.passed(), depth - 1),
            };
        }
        let mut lines = 0;
        for square in Squares(moves) {
            let child = k.load(sides).play(square);
            lines += if depth == 2 {
                u64::from(child.moves().count_ones().max(1))
            } else {
                count(k, child.sides(), depth - 1)
            };
        }
        lines
    })
}
