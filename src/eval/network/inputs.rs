//! What the network sees of a position, and which of its configurations are mirror images.

use crate::{
    eval::shapes::{Codes, Reader, Shape, square_at},
    rules::{Sides, Symmetry, kernel::Backend},
};

/// Shapes that see discs: a square is empty, the player's or the opponent's.
const DISC_SHAPES: [Shape; 12] = [
    &[11, 12, 13, 14, 15, 16, 17, 18],
    &[21, 22, 23, 24, 25, 26, 27, 28],
    &[31, 32, 33, 34, 35, 36, 37, 38],
    &[41, 42, 43, 44, 45, 46, 47, 48],
    &[15, 24, 33, 42, 51],
    &[16, 25, 34, 43, 52, 61],
    &[17, 26, 35, 44, 53, 62, 71],
    &[11, 22, 33, 44, 55, 66, 77, 88],
    &[11, 12, 13, 21, 22, 23, 31, 32, 33],
    &[11, 12, 13, 14, 21, 22, 23, 24],
    &[11, 21, 31, 41, 12, 22, 32, 42],
    &[13, 14, 15, 16, 23, 24, 25, 26],
];
/// Shapes that also see who can play on an empty square, which no small group of discs can tell.
const ACCESS_SHAPES: [Shape; 4] =
    [&[11, 12, 13, 14, 15], &[11, 21, 31, 41, 51], &[23, 24, 25, 26], &[11, 22, 23, 32, 33]];
const DISC_BASE: usize = 3;
const ACCESS_BASE: usize = 6;

pub const SHAPES: usize = DISC_SHAPES.len() + ACCESS_SHAPES.len();
/// More legal moves than this count as this many.
pub const MOST_MOVES: usize = 23;

/// A shape's squares, and the base of its digits.
const fn shape(index: usize) -> (Shape, usize) {
    match index.checked_sub(DISC_SHAPES.len()) {
        None => (DISC_SHAPES[index], DISC_BASE),
        Some(index) => (ACCESS_SHAPES[index], ACCESS_BASE),
    }
}

/// The number of each shape's first configuration, and after the last, of them all.
pub const OFFSETS: [usize; SHAPES + 1] = {
    let mut offsets = [0; SHAPES + 1];
    let mut index = 0;
    while index < SHAPES {
        let (squares, base) = shape(index);
        offsets[index + 1] = offsets[index] + base.pow(squares.len() as u32);
        index += 1;
    }
    offsets
};

pub struct Inputs {
    codes: [Codes; SHAPES / 4],
    pub empties: usize,
    /// How many moves the player has, and how many the opponent would have.
    pub mobility: [usize; 2],
}

impl Inputs {
    #[inline(always)]
    pub fn new<K: Backend>(k: K, sides: Sides, moves: u64) -> Self {
        static DISCS: Reader<3> = Reader::new(&DISC_SHAPES, DISC_BASE);
        static ACCESS: Reader<1> = Reader::new(&ACCESS_SHAPES, ACCESS_BASE);
        let threats = k.moves(sides.passed());
        let [first, second, third] = DISCS.read(k, [sides.opponent, sides.player]);
        let [fourth] = ACCESS.read(k, [!sides.empties(), threats, moves | sides.opponent]);
        let count = |squares: u64| MOST_MOVES.min(squares.count_ones() as usize);
        let mobility = [count(moves), count(threats)];
        Self { codes: [first, second, third, fourth], empties: sides.empty_count() as usize, mobility }
    }

    /// By shape, then by quarter turn.
    #[inline(always)]
    pub fn codes(&self) -> &[[u16; 4]] {
        self.codes.as_flattened()
    }
}

/// Where the weights of a configuration are stored. Mirror images share a row.
#[derive(Clone, Copy)]
pub struct Source {
    pub row: u32,
    /// How the stored configuration lies on this one.
    pub symmetry: Symmetry,
    /// The configuration is its own mirror image, so the row lies on it both ways, and counts both ways.
    pub is_double: bool,
}

/// How many rows are stored. A test holds this to [`sources`].
pub const STORED_ROWS: usize = 51_318;

/// The source of every configuration, in the order of [`OFFSETS`].
pub fn sources() -> Vec<Source> {
    let mut sources = Vec::<Source>::with_capacity(OFFSETS[SHAPES]);
    let mut rows = 0;
    for index in 0..SHAPES {
        let (twin, symmetry, powers) = mirror_image(index);
        let base = shape(index).1;
        // The image of a code is the image of all but its highest digit, plus that of this digit.
        let images = powers.iter().fold(vec![OFFSETS[twin]], |images, power| {
            (0..base).flat_map(|digit| images.iter().map(move |image| image + digit * power)).collect()
        });
        for image in images {
            let is_double = image == sources.len();
            sources.push(match sources.get(image) {
                Some(stored) => Source { row: stored.row, symmetry, is_double },
                None => {
                    rows += 1;
                    let symmetry = if is_double { symmetry } else { Symmetry::IDENTITY };
                    Source { row: rows - 1, symmetry, is_double }
                }
            });
        }
    }
    sources
}

/// The shape that some mirror lays on this one, that mirror, and what each digit is worth in that shape.
fn mirror_image(index: usize) -> (usize, Symmetry, Vec<usize>) {
    let (squares, base) = shape(index);
    let fit = |twin: usize, mirror: Symmetry| {
        let (others, other_base) = shape(twin);
        if others.len() != squares.len() || other_base != base {
            return None;
        }
        let power = |&at: &u8| {
            let digit = others.iter().position(|&other| mirror.square(square_at(other)) == square_at(at))?;
            Some(base.pow(digit as u32))
        };
        Some((twin, mirror, squares.iter().map(power).collect::<Option<_>>()?))
    };
    let mirrors = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.is_mirror());
    mirrors
        .flat_map(|mirror| (0..SHAPES).filter_map(move |twin| fit(twin, mirror)))
        .next()
        .expect("the mirror image of every shape is a shape")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_of_stored_rows_is_as_stated() {
        assert_eq!(sources().iter().map(|source| source.row as usize + 1).max(), Some(STORED_ROWS));
    }
}
