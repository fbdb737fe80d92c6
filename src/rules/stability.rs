//! Stable discs: those that no sequence of moves can flip.

use std::sync::LazyLock;

use super::{
    Sides, Squares,
    kernel::{Backend, Portable, last_flip::column_byte},
};

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const INTERIOR: u64 = 0x007e_7e7e_7e7e_7e00;

/// The stable discs of an edge, by the owner's discs and then the other side's.
type EdgeTable = [[u8; 256]; 256];

#[derive(Clone, Copy)]
pub struct Stability(&'static EdgeTable);

impl Stability {
    pub fn new() -> Self {
        static EDGES: LazyLock<EdgeTable> = LazyLock::new(edge_table);
        Self(&EDGES)
    }

    /// The discs of `own` on the edges that no sequence of moves can flip.
    #[inline(always)]
    fn edges(self, own: u64, other: u64) -> u64 {
        let row = |shift: u32| {
            u64::from(self.0[(own >> shift) as u8 as usize][(other >> shift) as u8 as usize]) << shift
        };
        let column = |col: usize| {
            let stable = u64::from(self.0[column_byte(own, col)][column_byte(other, col)]);
            ((stable & 0x7e).wrapping_mul(0x0002_0408_1020_4081) & LEFT_EDGE) << col
        };
        row(0) | row(56) | column(0) | column(7)
    }

    /// Those, and some of the inner discs that are as safe.
    #[inline(always)]
    pub fn stable_discs(self, own: u64, other: u64) -> u64 {
        let mut stable = self.edges(own, other);

        // An inner disc is safe on an axis if that line is full or a neighbour on it is a stable friend.
        let [across, down, diagonal, antidiagonal] = full_lines(own | other);
        loop {
            let safe = |full: u64, step: u32| full | stable << step | stable >> step;
            let held = safe(across, 1) & safe(down, 8) & safe(diagonal, 9) & safe(antidiagonal, 7);
            let grown = stable | held & own & INTERIOR;
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// For each axis, the squares whose line has no empty square.
#[inline(always)]
fn full_lines(discs: u64) -> [u64; 4] {
    let mut across = discs;
    let mut down = discs;
    // The empties spread towards the four corners. `inside` keeps them from wrapping round the board.
    let [mut south_east, mut north_west, mut south_west, mut north_east] = [!discs; 4];
    for (far, inside) in [(1, 0x7f * LEFT_EDGE), (2, 0x3f * LEFT_EDGE), (4, 0x0f * LEFT_EDGE)] {
        across &= across >> far;
        down &= down.rotate_left(8 * far);
        south_east |= (south_east & inside) << (9 * far);
        north_west |= north_west >> (9 * far) & inside;
        south_west |= south_west << (7 * far) & inside;
        north_east |= (north_east & inside) >> (7 * far);
    }
    [(across & LEFT_EDGE) * 0xff, down, !(south_east | north_west), !(south_west | north_east)]
}

/// A disc is stable if it is still stable after either side takes any empty square of the edge. That
/// move need not flip along the edge, since it may be legal on another line.
fn edge_table() -> EdgeTable {
    let mut table = [[0; 256]; 256];
    // Filling a square raises `discs`, so each edge comes after all that it can turn into.
    for discs in (0..256_u64).rev() {
        for own in (0..=discs).filter(|own| own & !discs == 0) {
            let edge = Sides { player: own, opponent: discs ^ own };
            let stable = Squares(!discs & 0xff).fold(own as u8, |stable, square| {
                let ours = Portable.play(edge, square);
                let theirs = Portable.play(edge.passed(), square);
                stable
                    & table[ours.opponent as usize][ours.player as usize]
                    & table[theirs.player as usize][theirs.opponent as usize]
            });
            table[edge.player as usize][edge.opponent as usize] = stable;
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_of_filling_the_board_flips_a_stable_disc() {
        let mut dice = fastrand::Rng::with_seed(8);
        let mut inner_discs_found = 0;
        for _ in 0..3000 {
            let discs = dice.u64(..) | dice.u64(..) | dice.u64(..);
            let colors = dice.u64(..) | dice.u64(..);
            let mut sides = Sides { player: discs & colors, opponent: discs & !colors };
            let stable = Stability::new().stable_discs(sides.player, sides.opponent);
            inner_discs_found += (stable & INTERIOR).count_ones();
            while let Some(square) = dice.choice(Squares(sides.empties())) {
                sides = match dice.bool() {
                    true => Portable.play(sides, square).passed(),
                    false => Portable.play(sides.passed(), square),
                };
                assert_eq!(stable & !sides.player, 0);
            }
        }
        assert!(inner_discs_found > 3000);
    }
}
