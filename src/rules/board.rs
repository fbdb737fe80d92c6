use std::fmt;

use super::{Color, Square, SquareSet};

/// The discs on the board. Every arrangement is valid, whether or not a game can reach it.
///
/// It prints as 8 lines of `B`, `W` and `-`, top row first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) black: u64,
    pub(super) white: u64,
}

impl Board {
    /// No discs.
    pub const EMPTY: Self = Self { black: 0, white: 0 };
    /// Black on `e4` and `d5`, white on `d4` and `e5`.
    pub const START: Self = Self { black: 1 << 28 | 1 << 35, white: 1 << 27 | 1 << 36 };

    /// The board with these discs, unless a square is in both sets.
    pub const fn new(black: SquareSet, white: SquareSet) -> Option<Self> {
        let black = black.bits();
        let white = white.bits();
        if black & white == 0 { Some(Self { black, white }) } else { None }
    }

    /// The disc on `square`.
    pub const fn get(self, square: Square) -> Option<Color> {
        if self.black & square.bit() != 0 {
            Some(Color::Black)
        } else if self.white & square.bit() != 0 {
            Some(Color::White)
        } else {
            None
        }
    }

    /// Puts a disc on `square` or clears it, flipping nothing.
    pub const fn set(&mut self, square: Square, disc: Option<Color>) {
        self.black &= !square.bit();
        self.white &= !square.bit();
        match disc {
            Some(Color::Black) => self.black |= square.bit(),
            Some(Color::White) => self.white |= square.bit(),
            None => {}
        }
    }

    /// The squares that hold a disc of `color`.
    pub const fn discs(self, color: Color) -> SquareSet {
        SquareSet::from_bits(match color {
            Color::Black => self.black,
            Color::White => self.white,
        })
    }

    /// The squares that hold no disc.
    pub const fn empties(self) -> SquareSet {
        SquareSet::from_bits(!(self.black | self.white))
    }

    /// The ASCII letters `B`, `W` and `-`, by row.
    pub(crate) fn letters(self) -> [[u8; 8]; 8] {
        let mut rows = [[b'-'; 8]; 8];
        for (color, letter) in [(Color::Black, b'B'), (Color::White, b'W')] {
            for square in self.discs(color) {
                rows.as_flattened_mut()[square.index()] = letter;
            }
        }
        rows
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.letters().as_flattened()))
    }
}
