//! The lowest layer: no move list and no table. Moves in quadrants with an odd number of empties go
//! first, since the player who opens such a region tends to get its last move.

use std::hint::select_unpredictable as select;

use crate::{
    rules::{
        Sides, Square, Squares,
        kernel::{Backend, enter, last_flip::last_flip_counts},
    },
    search::{
        INFINITY, Searcher,
        ordering::{CORNERS, Node},
    },
};

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

static QUADRANT_OF: [u64; 64] = {
    let (mut table, mut square) = ([0; 64], 0);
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
    pub(super) fn four_or_fewer<K: Backend>(&mut self, k: K, sides: Sides, bound: i32) -> i32 {
        enter!(k, {
            let mut empties = Squares(sides.empties());
            match [(); 4].map(|()| empties.next()) {
                [None, ..] => sides.final_score(),
                [Some(a), None, ..] => self.last_one(sides, a),
                [Some(a), Some(b), None, _] => self.last_two(k, sides, (a, b), bound),
                [Some(a), Some(b), Some(c), None] => self.last_three(k, sides, (a, b, c), bound),
                _ => self.last_four(k, Node::new(k, sides), Parity::of(sides), bound),
            }
        })
    }

    pub(super) fn last_four<K: Backend>(&mut self, k: K, node: Node, parity: Parity, bound: i32) -> i32 {
        enter!(k, {
            self.nodes += 1;
            let Node { sides, mut moves } = node;
            if moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => -self.last_four(k, next, parity, -bound),
                    None => sides.final_score(),
                };
            }
            let mut best = -INFINITY;
            while (moves != 0) & (best < bound) {
                let square = parity.pick(moves);
                moves ^= square.bit();
                // Of three empties, at least one is in an odd quadrant.
                let left = sides.empties() ^ square.bit();
                let odd = first(left & parity.after(square).0);
                let pair = left ^ odd.bit();
                let others = (odd, first(pair), first(pair & (pair - 1)));
                best = best.max(-self.last_three(k, k.play(sides, square), others, -bound));
            }
            best
        })
    }

    /// From here a flip that is not empty is the test of legality.
    #[inline(always)]
    fn last_three<K: Backend>(
        &mut self,
        k: K,
        sides: Sides,
        squares: (Square, Square, Square),
        bound: i32,
    ) -> i32 {
        self.nodes += 1;
        match self.best_of_three(k, sides, squares, bound) {
            score if score > -INFINITY => score,
            _ => enter!(k, {
                match self.best_of_three(k, sides.passed(), squares, -bound) {
                    score if score > -INFINITY => -score,
                    _ => sides.final_score(),
                }
            }),
        }
    }

    /// `-INFINITY` if the player has no move.
    #[inline(always)]
    fn best_of_three<K: Backend>(
        &mut self,
        k: K,
        sides: Sides,
        (a, b, c): (Square, Square, Square),
        bound: i32,
    ) -> i32 {
        let mut best = -INFINITY;
        let (flips_a, flips_b, flips_c) = (k.flips(sides, a), k.flips(sides, b), k.flips(sides, c));
        if flips_a != 0 {
            best = -self.last_two(k, sides.after(a, flips_a), (b, c), -bound);
        }
        if (best < bound) & (flips_b != 0) {
            best = best.max(-self.last_two(k, sides.after(b, flips_b), (a, c), -bound));
        }
        if (best < bound) & (flips_c != 0) {
            best = best.max(-self.last_two(k, sides.after(c, flips_c), (a, b), -bound));
        }
        best
    }

    #[inline(always)]
    fn last_two<K: Backend>(&mut self, k: K, sides: Sides, squares: (Square, Square), bound: i32) -> i32 {
        self.nodes += 1;
        match self.best_of_two(k, sides, squares, bound) {
            score if score > -INFINITY => score,
            _ => match self.best_of_two(k, sides.passed(), squares, -bound) {
                score if score > -INFINITY => -score,
                _ => sides.final_score(),
            },
        }
    }

    /// `-INFINITY` if the player has no move.
    #[inline(always)]
    fn best_of_two<K: Backend>(&mut self, k: K, sides: Sides, (a, b): (Square, Square), bound: i32) -> i32 {
        let mut best = -INFINITY;
        let (flips_a, flips_b) = (k.flips(sides, a), k.flips(sides, b));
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
        let unplayed = select(lead > 0, lead + 1, lead - 1);
        select(won != 0, lead + 1 + 2 * won, select(lost != 0, lead - 1 - 2 * lost, unplayed))
    }
}
