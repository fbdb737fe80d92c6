//! Positions as other programs store them: with scores in discs, and only some of their moves.

use super::{
    graph::{Book, Leaf},
    key::Key,
};
use crate::{
    eval::{ShortValue, Value},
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
    fn value(self) -> Option<ShortValue> {
        (-64..=64).contains(&self.discs).then(|| Value::from_discs(self.discs.into()).into())
    }

    fn depth(self) -> u8 {
        self.level.min(DEEPEST)
    }
}

/// A move, by the index of its square. One that is no legal move's stands for none.
#[derive(Clone, Copy)]
pub struct StoredMove {
    pub index: u8,
    pub scored: Scored,
}

impl Book {
    /// The first of the `moves` caps the value of those that are not stored.
    pub(super) fn push_foreign(&mut self, position: Position, own: Scored, moves: &[StoredMove]) {
        let Some(value) = own.value() else { return };
        let (key, symmetry) = Key::with_symmetry(position);
        let mut unseen = position.legal_moves();
        let leaf = |&StoredMove { index, scored }: &StoredMove| {
            let square = Square::from_low_bits(index.into());
            if index >= 64 || !unseen.contains(square) {
                return None;
            }
            unseen -= square.into();
            Some(Leaf { square, depth: scored.depth(), value: scored.value()? }.turned(key, symmetry))
        };
        self.push(key, value, own.depth(), moves.iter().filter_map(leaf));
    }
}
