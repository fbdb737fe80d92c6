//! Choosing rows of weights. Each feature has a table of its own, and the tables follow one another.

use arrayvec::ArrayVec;

use crate::rules::mix;

/// One of so many kinds.
#[derive(Clone, Copy)]
pub struct Kind {
    which: u32,
    of: u32,
}

/// A number from 0 to `most`, which also stands for any that is larger.
#[inline(always)]
pub fn up_to(most: u32, number: u32) -> Kind {
    Kind { which: number.min(most), of: most + 1 }
}

/// The same for a number from `-most` to `most`.
#[inline(always)]
pub fn within(most: u32, number: i32) -> Kind {
    up_to(2 * most, most.saturating_add_signed(number))
}

/// The same for the number of `squares`.
#[inline(always)]
pub fn count(most: u32, squares: u64) -> Kind {
    up_to(most, squares.count_ones())
}

#[inline(always)]
pub fn whether(holds: bool) -> Kind {
    up_to(1, holds.into())
}

/// A row from each of `N` tables.
pub struct Rows<const N: usize> {
    chosen: ArrayVec<u16, N>,
    next_table: u32,
}

impl<const N: usize> Rows<N> {
    pub fn starting_at(first_table: usize) -> Self {
        Self { chosen: ArrayVec::new(), next_table: first_table as u32 }
    }

    /// A table with a row for every combination of `kinds`.
    #[inline(always)]
    pub fn cross<const K: usize>(&mut self, kinds: [Kind; K]) {
        let combine =
            |all: Kind, next: Kind| Kind { which: all.which * next.of + next.which, of: all.of * next.of };
        self.choose(kinds.into_iter().fold(up_to(0, 0), combine));
    }

    /// A table of so many `rows`, for patterns that are too many to have one each. Those that share a row are
    /// mostly too rare to matter.
    #[inline(always)]
    pub fn hash(&mut self, rows: u32, kind: Kind, [first, second]: [u64; 2]) {
        let hash = mix(mix(first ^ u64::from(kind.which).wrapping_mul(0x2545_f491_4f6c_dd1d)) ^ second);
        self.choose(Kind { which: (((hash >> 32) * u64::from(rows)) >> 32) as u32, of: rows });
    }

    #[inline(always)]
    fn choose(&mut self, kind: Kind) {
        self.chosen.push((self.next_table + kind.which) as u16);
        self.next_table += kind.of;
    }

    pub fn ending_at(self, end: usize) -> [u16; N] {
        debug_assert_eq!((self.chosen.len(), self.next_table as usize), (N, end));
        self.chosen.into_inner().expect("every table has given its row")
    }
}
