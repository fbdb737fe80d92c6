//! The weights, and the sum that makes an appeal of them.
//!
//! A move's rows are added up, and each of the sums is clamped at zero and weighed by the phase of the game.

use super::{
    appeal::Appeal,
    familiar::Familiar,
    features::{Form, Prospect, ROWS, move_rows, shared_rows},
};
use crate::rules::Sides;

pub const UNITS: usize = 16;
pub const PHASES: usize = 16;
/// What a row's weight of 1 is stored as.
pub const ROW_SCALE: i32 = 64;
/// What an output weight of one bit is stored as.
pub const OUTPUT_SCALE: i32 = 1024;

type Sums = [i16; UNITS];

/// Which output weights a position has.
pub fn phase(sides: Sides) -> usize {
    (sides.empty_count() as usize / 4).min(PHASES - 1)
}

/// A file of weights, used in place: rows of signed bytes, then the output weights in little-endian 16-bit
/// numbers, then the familiar positions.
#[derive(Clone, Copy)]
pub struct People<'a> {
    rows: &'a [[u8; UNITS]],
    outputs: &'a [[u8; 2]],
    familiar: Familiar<'a>,
}

impl People<'static> {
    pub fn embedded() -> Self {
        static FILE: &[u8] = include_bytes!("../weights/people.bin");
        Self::new(FILE)
    }
}

impl<'a> People<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        let (rows, rest) = file.split_at(ROWS * UNITS);
        let (outputs, familiar) = rest.split_at(PHASES * UNITS * 2);
        Self {
            rows: rows.as_chunks().0,
            outputs: outputs.as_chunks().0,
            familiar: Familiar(familiar.as_chunks().0),
        }
    }

    /// How much each of the `prospects`, which are all the legal moves, appeals to today's players in each of
    /// some `forms`.
    pub fn appeals<const N: usize>(
        self,
        sides: Sides,
        prospects: &[Prospect],
        forms: [Form; N],
    ) -> Vec<[Appeal; N]> {
        let shared = forms.map(|form| self.sum(&shared_rows(sides, prospects, form, 0)));
        let appeals = |rows: &[u16]| {
            let own = self.sum(rows);
            shared.map(|shared| self.weigh(phase(sides), shared, own))
        };
        move_rows(sides, prospects, self.familiar).iter().map(|rows| appeals(rows)).collect()
    }

    fn weigh(self, phase: usize, shared: Sums, own: Sums) -> Appeal {
        const PER_256TH: i32 = ROW_SCALE * OUTPUT_SCALE / Appeal::BIT.to_256ths();
        let outputs = &self.outputs[phase * UNITS..][..UNITS];
        let term = |unit: usize| {
            i32::from((shared[unit] + own[unit]).max(0)) * i32::from(i16::from_le_bytes(outputs[unit]))
        };
        Appeal::from_256ths((0..UNITS).map(term).sum::<i32>() / PER_256TH)
    }

    fn sum(self, rows: &[u16]) -> Sums {
        let mut sums = [0; UNITS];
        for &row in rows {
            for (sum, weight) in sums.iter_mut().zip(self.rows[usize::from(row)]) {
                *sum += i16::from(weight as i8);
            }
        }
        sums
    }
}
