//! Shapes: groups of squares whose contents, read as digits, make a code.

use crate::rules::{
    Square, Symmetry,
    kernel::{Backend, Words},
};

/// Squares written as row, column. The first is the lowest digit of the code.
pub type Shape = &'static [u8];

pub const fn square_at(row_and_column: u8) -> Square {
    Square::new(row_and_column / 10, row_and_column % 10).expect("shapes lie on the board")
}

/// Four shapes, each in its four placements a quarter turn apart.
pub type Codes = Words;

/// Reads the codes of `GROUPS` groups of four shapes.
///
/// A code is linear in the digits, so it is a sum over the sets of squares that make those up. This
/// holds the sums for every subset of each run of four squares.
#[repr(align(64))]
pub struct Reader<const GROUPS: usize>([[[Codes; 16]; 16]; GROUPS]);

impl<const GROUPS: usize> Reader<GROUPS> {
    pub const fn new(shapes: &[Shape], base: usize) -> Self {
        assert!(shapes.len() == 4 * GROUPS);
        let mut sums = [[[[[0; 4]; 4]; 16]; 16]; GROUPS];
        let mut placement = 0;
        while placement < 4 * shapes.len() {
            let shape = placement / 4;
            let turns = placement % 4;
            let mut entry = 0;
            while entry < 16 * shapes[shape].len() {
                let digit = entry / 16;
                let subset = entry % 16;
                let index = Symmetry::quarter_turns(turns).square(square_at(shapes[shape][digit])).index();
                if subset >> (index % 4) & 1 == 1 {
                    sums[shape / 4][index / 4][subset][shape % 4][turns] += base.pow(digit as u32) as u16;
                }
                entry += 1;
            }
            placement += 1;
        }
        Self(sums)
    }

    /// The codes when the digit of a square is the number that its bits in `planes` spell, highest first.
    #[inline(always)]
    pub fn read<K: Backend, const PLANES: usize>(&self, k: K, planes: [u64; PLANES]) -> [Codes; GROUPS] {
        let mut groups = [Codes::default(); GROUPS];
        for plane in planes {
            for codes in &mut groups {
                *codes = k.add_words(*codes, *codes);
            }
            for run in 0..16 {
                let subset = (plane >> (4 * run) & 15) as usize;
                for (codes, sums) in groups.iter_mut().zip(&self.0) {
                    *codes = k.add_words(*codes, sums[run][subset]);
                }
            }
        }
        groups
    }
}
