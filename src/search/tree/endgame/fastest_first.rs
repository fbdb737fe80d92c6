//! The middle layer: the move that leaves the fewest replies goes first, since its tree is the smallest.

use super::last_empties::Parity;
use crate::{
    rules::{
        Square, Squares,
        kernel::{Backend, enter},
        terrain::{CORNERS, neighbours},
    },
    search::{
        tree::Searcher,
        tuning,
        vocabulary::{Node, Range, Unit},
    },
};

/// There are no more moves than empties.
const MOST_MOVES: usize = 12;
const _: () = assert!(tuning::FASTEST_FIRST_MAX as usize <= MOST_MOVES);

/// Puts last a move that is already known to fail.
const REFUTED: i32 = 10_000;

impl Searcher {
    /// Any position that is too small for the shared table. It is always proven and never interrupted.
    #[inline(always)]
    pub fn probe_small<K: Backend>(&mut self, k: K, node: Node, bound: i32) -> i32 {
        let parity = Parity::of(node.sides);
        match node.sides.empty_count() {
            ..=4 => self.four_or_fewer(k, node.sides, bound),
            5 => self.fastest_first::<K, 5>(k, node, parity, bound),
            6 => self.fastest_first::<K, 6>(k, node, parity, bound),
            _ => self.fastest_first::<K, 7>(k, node, parity, bound),
        }
    }

    /// `LAYER` is the number of empties, or 7 for any more. The busiest layers get code of their own.
    fn fastest_first<K: Backend, const LAYER: i32>(
        &mut self,
        k: K,
        node: Node,
        parity: Parity,
        bound: i32,
    ) -> i32 {
        enter!(k, {
            self.nodes += 1;
            let Node { sides, moves } = node;
            if moves == 0 {
                return match node.after_pass(k) {
                    Some(next) => -self.fastest_first::<K, LAYER>(k, next, parity, -bound),
                    None => sides.final_score(),
                };
            }
            let Range { least, most } = self.seat.proofs.get(sides);
            if (least > bound) | (most < bound) {
                return if least > bound { least } else { most };
            }
            if let Some(ceiling) = self.stability_cutoff(k, sides, bound) {
                return ceiling;
            }

            // Each child's flips and replies, in the order of its square.
            let mut children = [(0, 0); MOST_MOVES];
            let board = k.load(sides);
            let mut podium = Podium::default();
            for (square, slot) in Squares(moves).zip(&mut children) {
                let flips = board.flips(square);
                let replies = board.after(square, flips).moves();
                *slot = (flips.into(), replies);
                let mut priority = priority(square, replies, parity, sides.empties() ^ square.bit());
                // An enhanced transposition cutoff, where the tree below is worth the look-up.
                if LAYER == 7 && sides.empty_count() >= tuning::CACHE_CUTOFF_MIN {
                    let known = -self.seat.proofs.get(sides.after(square, flips.into()));
                    if known.least > bound {
                        return known.least;
                    }
                    priority -= REFUTED * i32::from(known.most < bound);
                }
                podium.enter(square, priority);
            }
            let mut best = -i32::INFINITY;
            let mut untried = moves;
            while (untried != 0) & (best < bound) {
                let square = podium.next(untried);
                untried ^= square.bit();
                let (flips, replies) = children[(moves & (square.bit() - 1)).count_ones() as usize];
                let child = Node { sides: sides.after(square, flips), moves: replies };
                let parity = parity.after(square);
                let child_score = match LAYER {
                    5 => self.last_four(k, child, parity, -bound),
                    6 => self.fastest_first::<K, 5>(k, child, parity, -bound),
                    _ if sides.empty_count() == 7 => self.fastest_first::<K, 6>(k, child, parity, -bound),
                    _ => self.fastest_first::<K, 7>(k, child, parity, -bound),
                };
                best = best.max(-child_score);
            }
            let bounds = if best > bound { Range { least: best, most } } else { Range { least, most: best } };
            self.seat.proofs.put(sides, bounds);
            best
        })
    }
}

#[inline(always)]
fn priority(square: Square, replies: u64, parity: Parity, empties: u64) -> i32 {
    let is_in = |squares: u64| (squares >> square.index() & 1) as i32;
    let replies_in = |squares: u64| (replies & squares).count_ones() as i32;
    tuning::FAST_ODD_QUADRANT * is_in(parity.0) + tuning::FAST_CORNER * is_in(CORNERS)
        - tuning::FAST_REPLY * replies_in(empties)
        - tuning::FAST_CORNER_REPLY * replies_in(CORNERS)
        - tuning::FAST_LONE_REPLY * replies_in(!neighbours(empties))
        - tuning::FAST_PASS * i32::from(replies == 0)
}

/// The three best moves, kept sorted without a branch. If all three fail, so will the rest in any order.
#[derive(Default)]
struct Podium([u32; 3]);

impl Podium {
    #[inline(always)]
    fn enter(&mut self, square: Square, priority: i32) {
        let mut key = ((priority + (1 << 20)) << 6) as u32 | square.index() as u32;
        for place in &mut self.0 {
            let better = key.max(*place);
            key = key.min(*place);
            *place = better;
        }
    }

    #[inline(always)]
    fn next(&mut self, untried: u64) -> Square {
        let [first, second, third] = self.0;
        self.0 = [second, third, 0];
        Square::from_low_bits(std::hint::select_unpredictable(first != 0, first, untried.trailing_zeros()))
    }
}
