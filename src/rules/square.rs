use std::{fmt, str::FromStr};

const NAMES: &str = "\
    a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
    a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";

/// One of the 64 squares. `a1` is the top left, and squares sort in row-major order.
///
/// ```
/// let square: othello::Square = "D3".parse()?;
/// assert_eq!((square.row(), square.col(), square.name()), (3, 4, "d3"));
/// # Ok::<(), othello::NotASquare>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at `row` from the top and `col` from the left, if both are 1 to 8.
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        match (row, col) {
            (1..=8, 1..=8) => Some(Self((row - 1) * 8 + col - 1)),
            _ => None,
        }
    }

    /// The square that the low six bits of `index` name.
    #[inline(always)]
    pub(crate) const fn from_low_bits(index: u32) -> Self {
        Self((index & 63) as u8)
    }

    /// The place in row-major order: 0 for `a1`, 63 for `h8`.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares every table lookup its bounds check.
        (self.0 & 63) as usize
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> u8 {
        self.0 / 8 + 1
    }

    /// The column, from 1 at the left.
    pub const fn col(self) -> u8 {
        self.0 % 8 + 1
    }

    /// The lower-case name, such as `"d3"`.
    pub fn name(self) -> &'static str {
        &NAMES[2 * self.index()..][..2]
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// The text does not name a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a column a-h and a row 1-8, such as d3")]
#[non_exhaustive]
pub struct NotASquare;

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        let &[col, row] = text.as_bytes() else { return Err(NotASquare) };
        Self::new(row.wrapping_sub(b'0'), col.to_ascii_lowercase().wrapping_sub(b'a' - 1)).ok_or(NotASquare)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
