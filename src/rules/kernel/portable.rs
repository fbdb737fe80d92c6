//! Plain 64-bit arithmetic, for every CPU.

use super::{
    Backend, Loaded,
    rays::{RAYS, RUN_MASKS, STEPS},
};
use crate::rules::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Backend for Portable {
    type Bits = u64;

    #[inline(always)]
    fn load_bits(self, bits: u64) -> u64 {
        bits
    }

    /// Spreads the player's discs through runs of the opponent's: two single steps and two double
    /// steps cover the longest run, six.
    #[inline(always)]
    fn loaded_moves(board: Loaded<Self>) -> u64 {
        let sides = board.sides();
        let mut reached = 0;
        for (step, mask) in STEPS.into_iter().zip(RUN_MASKS) {
            let runs = sides.opponent & mask;
            let pairs = runs & runs << step;
            let mut up = runs & sides.player << step;
            let mut down = runs & sides.player >> step;
            up |= runs & up << step;
            down |= runs & down >> step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            reached |= up << step | down >> step;
        }
        reached & sides.empties()
    }

    /// On each ray, finds the first square that is not the opponent's, and keeps the run before it if
    /// that square is the player's.
    #[inline(always)]
    fn loaded_flips(sides: Loaded<Self>, square: Square) -> u64 {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for (up, down) in rays.up.into_iter().zip(rays.down) {
            let blockers = up & !sides.opponent;
            let anchor = blockers & blockers.wrapping_neg() & sides.player;
            flips |= anchor.saturating_sub(1) & up;

            // Bit 0 stands in for a missing blocker; the ray's mask drops it again.
            let anchor = 1 << (down & !sides.opponent | 1).ilog2() & sides.player & down;
            flips |= (anchor << 1).wrapping_neg() & down;
        }
        flips
    }

    #[inline(never)]
    fn call<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
