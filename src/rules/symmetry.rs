use super::{Board, Game, Move, Position, Square, SquareSet};

/// One of the eight ways to lay the board on itself. The rules are the same for all.
///
/// ```
/// use othello::{Position, Symmetry};
///
/// let after = |name: &str| {
///     let mut position = Position::START;
///     position.play(name.parse().unwrap()).unwrap();
///     position
/// };
/// assert_eq!(Symmetry::HALF_TURN.apply(after("f5")), after("c4"));
///
/// // All four first moves are one opening.
/// let (canonical, symmetry) = after("f5").canonical();
/// assert_eq!(after("d3").canonical().0, canonical);
/// assert_eq!(symmetry.inverse().apply(canonical), after("f5"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(0);
    /// Swaps left and right.
    pub const MIRROR_COLUMNS: Self = Self(1);
    /// Takes `a1` to `h1`.
    pub const CLOCKWISE: Self = Self(2);
    /// Swaps `a1` and `h8`, and leaves the other long diagonal in place.
    pub const MIRROR_ANTIDIAGONAL: Self = Self(3);
    /// Swaps `a1` and `h8`, and also `h1` and `a8`.
    pub const HALF_TURN: Self = Self(4);
    /// Swaps top and bottom.
    pub const MIRROR_ROWS: Self = Self(5);
    /// Takes `a1` to `a8`.
    pub const ANTICLOCKWISE: Self = Self(6);
    /// Swaps rows with columns, and leaves the diagonal from `a1` to `h8` in place.
    pub const MIRROR_DIAGONAL: Self = Self(7);
    /// The identity is first.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The image of a square, a set of squares, a move, a board, a position or a game.
    pub fn apply<T: Symmetric>(self, thing: T) -> T {
        thing.image(self)
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.is_mirror() { self } else { Self((8 - self.0) & 6) }
    }

    #[cfg(feature = "search")]
    pub(crate) const fn quarter_turns(turns: usize) -> Self {
        Self(2 * (turns % 4) as u8)
    }

    /// A symmetry is perhaps a left-right mirror, and then clockwise turns. This is twice the turns, plus one
    /// for the mirror.
    pub(crate) const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    pub(crate) const fn is_mirror(self) -> bool {
        self.0 & 1 == 1
    }

    /// The symmetry that does `first`, and then this one.
    #[must_use]
    pub const fn after(self, first: Self) -> Self {
        // A mirror reverses the turns before it.
        let first_turns = if self.is_mirror() { 8 - (first.0 & 6) } else { first.0 & 6 };
        Self(((self.0 & 6) + first_turns) & 6 | (self.0 ^ first.0) & 1)
    }

    pub(crate) const fn square(self, square: Square) -> Square {
        let mut row = square.index() / 8;
        let mut col = square.index() % 8;
        if self.is_mirror() {
            col = 7 - col;
        }
        let mut turns = self.0 / 2;
        while turns > 0 {
            (row, col) = (col, 7 - row);
            turns -= 1;
        }
        Square::from_low_bits((8 * row + col) as u32)
    }
}

impl Position {
    /// One fixed choice among the eight images of this position, and the symmetry that gives it. Positions
    /// that are images of each other have the same one.
    pub fn canonical(self) -> (Self, Symmetry) {
        let black = images(self.board.black);
        let white = images(self.board.white);
        let key = |index: usize| u128::from(black[index]) << 64 | u128::from(white[index]);
        let least = (1..8).fold(0, |least, index| if key(index) < key(least) { index } else { least });
        (Self { board: Board { black: black[least], white: white[least] }, ..self }, Symmetry::ALL[least])
    }

    /// The symmetries that leave this position as it is. The start has four; most have only the identity.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let black = images(self.board.black);
        let white = SquareSet::from_bits(self.board.white);
        Symmetry::ALL.into_iter().filter(move |&symmetry| {
            symmetry == Symmetry::IDENTITY
                || black[symmetry.index()] == black[0] && white.image(symmetry) == white
        })
    }

    /// The first of the squares that are the same move as `square` here. In most positions that is itself.
    #[cfg(any(feature = "records", feature = "search"))]
    pub(crate) fn first_image_of(self, square: Square) -> Square {
        self.symmetries().skip(1).map(|symmetry| symmetry.apply(square)).fold(square, Square::min)
    }

    /// The legal moves, less those that are mirror images of earlier ones.
    #[cfg(feature = "search")]
    pub(crate) fn distinct_moves(self) -> impl Iterator<Item = Square> {
        let is_plain = self.symmetries().nth(1).is_none();
        self.legal_moves().iter().filter(move |&square| is_plain || self.first_image_of(square) == square)
    }
}

#[cfg(feature = "search")]
impl super::Sides {
    /// In the order of [`Symmetry::ALL`].
    pub fn images(self) -> [Self; 8] {
        let players = images(self.player);
        let opponents = images(self.opponent);
        std::array::from_fn(|index| Self { player: players[index], opponent: opponents[index] })
    }
}

/// What a [`Symmetry`] can be applied to.
pub trait Symmetric {
    /// The same thing on the turned or mirrored board.
    #[must_use]
    fn image(self, symmetry: Symmetry) -> Self;
}

impl Symmetric for Square {
    fn image(self, symmetry: Symmetry) -> Self {
        symmetry.square(self)
    }
}

impl Symmetric for Move {
    fn image(self, symmetry: Symmetry) -> Self {
        self.square().map_or(self, |square| square.image(symmetry).into())
    }
}

impl Symmetric for SquareSet {
    fn image(self, symmetry: Symmetry) -> Self {
        Self::from_bits(images(self.bits())[symmetry.index()])
    }
}

/// In the order of [`Symmetry::ALL`]. They share most of their work.
#[inline(always)]
fn images(bits: u64) -> [u64; 8] {
    let across = transposed(bits);
    let turned = bits.reverse_bits();
    let turned_across = across.reverse_bits();
    [
        bits,
        turned.swap_bytes(),
        turned_across.swap_bytes(),
        turned_across,
        turned,
        bits.swap_bytes(),
        across.swap_bytes(),
        across,
    ]
}

/// Swaps the blocks that lie across the diagonal: those of 4x4 squares, then of 2x2, then single squares.
fn transposed(bits: u64) -> u64 {
    let blocks = [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
    blocks.into_iter().fold(bits, |bits, (distance, upper_right)| {
        let differing = (bits ^ bits >> distance) & upper_right;
        bits ^ differing ^ differing << distance
    })
}

impl Symmetric for Board {
    fn image(self, symmetry: Symmetry) -> Self {
        let image = |discs| SquareSet::from_bits(discs).image(symmetry).bits();
        Self { black: image(self.black), white: image(self.white) }
    }
}

impl Symmetric for Position {
    fn image(self, symmetry: Symmetry) -> Self {
        Self { board: self.board.image(symmetry), ..self }
    }
}

impl Symmetric for Game {
    fn image(self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(self.start().image(symmetry));
        for turn in self.turns() {
            image.play(turn.action.image(symmetry)).expect("the rules are symmetric");
        }
        image
    }
}
