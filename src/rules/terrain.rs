//! The lie of the board, in the words of its players: corners, frontiers and regions.

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
pub const EDGES: u64 = 0xff81_8181_8181_81ff;

/// The squares that touch one of `squares`.
#[inline(always)]
pub const fn neighbours(squares: u64) -> u64 {
    let beside = squares << 1 & 0xfefe_fefe_fefe_fefe | squares >> 1 & 0x7f7f_7f7f_7f7f_7f7f;
    beside | (squares | beside) << 8 | (squares | beside) >> 8
}

/// Those of `discs` that touch an empty square.
#[inline(always)]
pub const fn frontier(discs: u64, empties: u64) -> u64 {
    discs & neighbours(empties)
}

/// The X-squares and C-squares of the empty corners. A disc there may let the opponent have the corner.
#[inline(always)]
pub const fn beside_empty_corners(empties: u64) -> u64 {
    neighbours(empties & CORNERS)
}

/// The empty squares that are joined to `seed`, by sides or corners, with `seed` itself.
pub const fn region(seed: u64, empties: u64) -> u64 {
    let mut region = seed;
    loop {
        let grown = region | neighbours(region) & empties;
        if grown == region {
            return region;
        }
        region = grown;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Square;

    fn squares(names: &str) -> u64 {
        names.split(' ').map(|name| name.parse::<Square>().unwrap().bit()).sum()
    }

    #[test]
    fn a_region_joins_at_corners_and_does_not_wrap_round_the_board() {
        let empties = squares("h1 g2 h3 a2 a3 d4");
        assert_eq!(region(squares("h1"), empties), squares("h1 g2 h3"));
        assert_eq!(region(squares("a3"), empties), squares("a2 a3"));
        assert_eq!(region(squares("d4"), empties), squares("d4"));
    }

    #[test]
    fn only_an_empty_corner_makes_its_neighbours_risky() {
        assert_eq!(beside_empty_corners(squares("h1 b8 d4")), squares("g1 g2 h2"));
    }
}
