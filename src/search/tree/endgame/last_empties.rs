//! The last four empties: no move list and no table. Moves in quadrants with an odd number of empties go
//! first, since the player who opens such a region tends to get its last move.

use std::hint::{black_box, select_unpredictable as select};

use crate::{
    rules::{
        Sides, Square, Squares,
        kernel::{Backend, Loaded, enter, last_flip::last_flip_counts},
        terrain::CORNERS,
    },
    search::{
        tree::Searcher,
        vocabulary::{Node, Unit},
    },
};

/// Below every score.
const NO_MOVE: i32 = -i32::INFINITY;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

static QUADRANT_OF: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = QUADRANTS[square / 32 * 2 + square % 8 / 4];
        square += 1;
    }
    table
};

/// The squares of the quadrants that hold an odd number of empties.
#[derive(Clone, Copy)]
pub struct Parity(pub u64);

impl Parity {
    #[inline(always)]
    pub fn of(sides: Sides) -> Self {
        let odd = QUADRANTS.into_iter().filter(|quadrant| (sides.empties() & quadrant).count_ones() % 2 == 1);
        Self(odd.sum())
    }

    #[inline(always)]
    pub fn after(self, square: Square) -> Self {
        Self(self.0 ^ QUADRANT_OF[square.index()])
    }

    /// The first of `moves` to try: odd before even, and within those, corners first.
    #[inline(always)]
    fn pick(self, moves: u64) -> Square {
        first(prefer(prefer(moves, self.0), CORNERS))
    }
}

/// The `liked` ones of `squares`, or all if none is.
#[inline(always)]
fn prefer(squares: u64, liked: u64) -> u64 {
    select(squares & liked != 0, squares & liked, squares)
}

#[inline(always)]
fn first(squares: u64) -> Square {
    Square::from_low_bits(squares.trailing_zeros())
}

impl Searcher {
    /// Only the root of a search or of a line gets here.
    #[cold]
    pub fn four_or_fewer<K: Backend>(&mut self, k: K, sides: Sides, bound: i32) -> i32 {
        enter!(k, {
            let mut empties = Squares(sides.empties());
            match [(); 4].map(|()| empties.next()) {
                [None, ..] => sides.final_score(),
                [Some(a), None, ..] => self.last_one(sides, a),
                [Some(a), Some(b), None, _] => self.last_two(k.load(sides), (a, b), bound),
                [Some(a), Some(b), Some(c), None] => self.last_three(k.load(sides), [a, b, c], bound),
                _ => self.last_four(k, Node::new(k, sides), Parity::of(sides), bound),
            }
        })
    }

    #[inline(always)]
    pub fn last_four<K: Backend>(&mut self, k: K, node: Node, parity: Parity, bound: i32) -> i32 {
        self.nodes += 1;
        if node.moves != 0 {
            return self.best_of_four(k, node, parity, bound);
        }
        enter!(k, {
            match node.after_pass(k) {
                Some(next) => -self.best_of_four(k, next, parity, -bound),
                None => node.sides.final_score(),
            }
        })
    }

    #[inline(always)]
    fn best_of_four<K: Backend>(&mut self, k: K, node: Node, parity: Parity, bound: i32) -> i32 {
        let Node { sides, mut moves } = node;
        let mut best = NO_MOVE;
        while (moves != 0) & (best < bound) {
            let square = parity.pick(moves);
            moves ^= square.bit();
            // Of three empties, at least one is in an odd quadrant.
            let left = sides.empties() ^ square.bit();
            let odd = first(left & parity.after(square).0);
            let pair = left ^ odd.bit();
            let others = [odd, first(pair), first(pair & (pair - 1))];
            best = best.max(-self.last_three(k.load(sides).play(square), others, -bound));
        }
        best
    }

    /// From here a flip that is not empty is the test of legality.
    #[inline(always)]
    fn last_three<K: Backend>(&mut self, board: Loaded<K>, squares: [Square; 3], bound: i32) -> i32 {
        self.nodes += 1;
        match self.best_of_three(board, squares, bound) {
            score if score > NO_MOVE => score,
            _ => self.pass_at_three(board.k, board.sides(), squares, bound),
        }
    }

    #[inline(always)]
    fn pass_at_three<K: Backend>(&mut self, k: K, sides: Sides, squares: [Square; 3], bound: i32) -> i32 {
        enter!(k, {
            match self.best_of_three(k.load(sides.passed()), squares, -bound) {
                score if score > NO_MOVE => -score,
                _ => sides.final_score(),
            }
        })
    }

    /// `NO_MOVE` if the player has no move.
    #[inline(always)]
    fn best_of_three<K: Backend>(&mut self, board: Loaded<K>, [a, b, c]: [Square; 3], bound: i32) -> i32 {
        let mut best = NO_MOVE;
        let flips_a = board.flips(a);
        let flips_b = board.flips(b);
        let flips_c = board.flips(c);
        // Without this the compiler puts off the flip until the branch before it, which is often mispredicted.
        black_box(flips_b);
        if flips_a.into() != 0 {
            best = -self.last_two(board.after(a, flips_a), (b, c), -bound);
        }
        if (best < bound) & (flips_b.into() != 0) {
            best = best.max(-self.last_two(board.after(b, flips_b), (a, c), -bound));
        }
        if (best < bound) & (flips_c.into() != 0) {
            best = best.max(-self.last_two(board.after(c, flips_c), (a, b), -bound));
        }
        best
    }

    #[inline(always)]
    fn last_two<K: Backend>(&mut self, board: Loaded<K>, squares: (Square, Square), bound: i32) -> i32 {
        self.nodes += 1;
        match self.best_of_two(board, squares, bound) {
            score if score > NO_MOVE => score,
            _ => match self.best_of_two(board.passed(), squares, -bound) {
                score if score > NO_MOVE => -score,
                _ => board.sides().final_score(),
            },
        }
    }

    /// `NO_MOVE` if the player has no move.
    #[inline(always)]
    fn best_of_two<K: Backend>(&mut self, board: Loaded<K>, (a, b): (Square, Square), bound: i32) -> i32 {
        let mut best = NO_MOVE;
        let sides = board.sides();
        let flips_a = board.flips(a).into();
        let flips_b = board.flips(b).into();
        if flips_a != 0 {
            best = -self.last_one(sides.after(a, flips_a), b);
        }
        if (best < bound) & (flips_b != 0) {
            best = best.max(-self.last_one(sides.after(b, flips_b), a));
        }
        best
    }

    /// The last move is counted, not played.
    #[inline(always)]
    fn last_one(&mut self, sides: Sides, square: Square) -> i32 {
        self.nodes += 1;
        let lead = 2 * sides.player.count_ones() as i32 - 63;
        let (won, lost) = last_flip_counts(sides, square);
        if won != 0 {
            return lead + 1 + 2 * won;
        }
        // Keeps this a branch, so that the opponent's flips are counted only after a pass.
        black_box(());
        select(lost != 0, lead - 1 - 2 * lost, select(lead > 0, lead + 1, lead - 1))
    }
}
