//! Positions as other programs store them: with scores in discs, and only the best move that leaves the book.

use super::{
    graph::{Book, Leaf},
    key::Key,
};
use crate::{
    eval::DISC,
    rules::{Position, Square},
};

const DEEPEST: u8 = 60;

/// What a search found. A score that is out of range stands for none.
#[derive(Clone, Copy)]
pub struct Scored {
    pub discs: i16,
    pub level: u8,
}

impl Scored {
    fn value(self) -> Option<i16> {
        (-64..=64).contains(&self.discs).then(|| self.discs * DISC as i16)
    }

    fn depth(self) -> u8 {
        self.level.min(DEEPEST)
    }
}

impl Book {
    /// A `leaf_index` that is no legal move's stands for none.
    pub(super) fn push_foreign(&mut self, position: Position, own: Scored, leaf_index: u8, leaf: Scored) {
        let Some(value) = own.value() else { return };
        let (key, symmetry) = Key::with_symmetry(position);
        let square = Some(Square::from_low_bits(leaf_index.into()))
            .filter(|&square| leaf_index < 64 && position.legal_moves().contains(square));
        let leaf =
            square.zip(leaf.value()).map(|(square, value)| Leaf { square, depth: leaf.depth(), value });
        self.push(key, value, own.depth(), leaf.map(|leaf| leaf.turned(key, symmetry)));
    }
}
