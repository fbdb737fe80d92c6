use super::{Sides, Square, Squares};

/// One of the eight ways to lay the board on itself: perhaps a left-right mirror, then clockwise turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    /// In the order of [`index`](Self::index).
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub const fn quarter_turns(turns: usize) -> Self {
        Self(2 * (turns % 4) as u8)
    }

    /// Twice the quarter turns, plus one for the mirror.
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    pub const fn is_mirror(self) -> bool {
        self.0 & 1 == 1
    }

    /// The symmetry that does `first`, and then this one. A mirror reverses the turns before it.
    pub const fn after(self, first: Self) -> Self {
        let first_turns = if self.is_mirror() { 8 - (first.0 & 6) } else { first.0 & 6 };
        Self(((self.0 & 6) + first_turns) & 6 | (self.0 ^ first.0) & 1)
    }

    pub const fn square(self, square: Square) -> Square {
        let (mut row, mut col) = (square.index() / 8, square.index() % 8);
        if self.is_mirror() {
            col = 7 - col;
        }
        let mut turns = self.0 / 2;
        while turns > 0 {
            (row, col, turns) = (col, 7 - row, turns - 1);
        }
        Square::from_low_bits((8 * row + col) as u32)
    }

    /// Whether `sides` is its own image.
    pub fn preserves(self, sides: Sides) -> bool {
        let is_kept = |discs: u64| Squares(discs).all(|square| discs & self.square(square).bit() != 0);
        is_kept(sides.player) && is_kept(sides.opponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composing_two_symmetries_is_doing_one_after_the_other() {
        for (second, first) in Symmetry::ALL.into_iter().flat_map(|a| Symmetry::ALL.map(|b| (a, b))) {
            for square in Squares(!0) {
                assert_eq!(second.after(first).square(square), second.square(first.square(square)));
            }
        }
    }
}
