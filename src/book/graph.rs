//! A book in memory: its positions, and the values that it gives their moves.

use std::{cmp::Reverse, fmt};

use super::{
    error::{BookError, require_own},
    key::Key,
    origin::Origin,
};
use crate::{
    eval::{ShortValue, Value},
    rules::{Position, Square, Status, Symmetry},
};

/// Another program's book has lost the best move of a position, if the best that it has is further than this below
/// the position's own value. Smaller gaps are usual, between searches of different depths.
const MOST_SHORTFALL: Value = Value::from_discs(4);

/// It takes about 60 bytes for each position of ours. One of another program's takes 28, and 4 for each of Edax's links.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    origin: Origin,
    /// In the order of their keys.
    pub(super) nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub key: Key,
    pub value: ShortValue,
    pub depth: u8,
    leaf_count: u8,
    first_leaf: u32,
}

/// What a search made of a move. Among a node's leaves, it is the first of its mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub square: Square,
    pub depth: u8,

    pub value: ShortValue,
}

impl Book {
    pub(super) fn empty(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    /// All the positions of some `books`. Where several have a move, the deepest search of it counts.
    ///
    /// # Errors
    /// If one is another program's.
    pub fn merged<'a>(books: impl IntoIterator<Item = &'a Self>) -> Result<Self, BookError> {
        let mut all = Vec::new();
        for book in books {
            require_own(book.origin)?;
            all.extend(
                book.nodes.iter().flat_map(|node| book.leaves_of(node).iter().map(|&leaf| (node.key, leaf))),
            );
        }
        all.sort_by_key(|&(key, leaf)| (key, leaf.square, Reverse(leaf.depth), leaf.value));
        all.dedup_by_key(|(key, leaf)| (*key, leaf.square));
        let mut book = Self::default();
        for leaves in all.chunk_by(|one, other| one.0 == other.0) {
            book.push(leaves[0].0, ShortValue::default(), 0, leaves.iter().map(|&(_, leaf)| leaf));
        }
        book.back_up();
        Ok(book)
    }

    /// Those that it holds, in one reflection each.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> {
        self.nodes.iter().map(|node| node.key.position())
    }

    /// The program that wrote it.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether it holds `position` or a reflection of it, with either colour to move.
    pub fn contains(&self, position: Position) -> bool {
        self.find(Key::of(position)).is_some()
    }

    /// The moves of `position` that can be played from the book, best first. With none, it has to be searched.
    pub(crate) fn moves(&self, position: Position) -> Vec<Leaf> {
        let Some(node) = self.find(Key::of(position)) else { return Vec::new() };
        let mut moves = self.valued_moves(node, position);
        // Its leaves come from shallow searches, and only say where the book should grow.
        if self.origin == Origin::Egaroucid {
            moves.retain(|leaf| self.linked(position, leaf.square).is_some());
        }
        let falls_short = |best: &Leaf| node.value.get() - best.value.get() > MOST_SHORTFALL;
        if self.origin != Origin::Own && moves.first().is_some_and(falls_short) {
            moves.clear();
        }
        moves
    }

    /// The moves that have a value, best first, in a `position` that is an image of `node`.
    pub(super) fn valued_moves(&self, node: &Node, position: Position) -> Vec<Leaf> {
        let (key, symmetry) = Key::with_symmetry(position);
        let stored = |square: Square| {
            let image = key.position().first_image_of(symmetry.apply(square));
            let leaf = self.leaves_of(node).iter().find(|leaf| leaf.square == image)?;
            Some(Leaf { square, ..*leaf })
        };
        let judge = |square| self.linked(position, square).or_else(|| stored(square));
        let mut moves = Vec::from_iter(position.legal_moves().iter().filter_map(judge));
        moves.sort_by_key(|leaf| Reverse(leaf.value));
        moves
    }

    /// Those that lose no more than so many `discs`, with only the first of any mirror images.
    #[cfg(feature = "api")]
    pub(crate) fn moves_within(&self, position: Position, discs: u32) -> Vec<Leaf> {
        let mut moves = self.moves(position);
        let Some(&Leaf { value: best, .. }) = moves.first() else { return moves };
        let is_close = |leaf: &Leaf| (best.get() - leaf.value.get()).to_discs() <= f64::from(discs);
        moves.retain(|leaf| is_close(leaf) && position.first_image_of(leaf.square) == leaf.square);
        moves
    }

    /// The most that a move without a value can be worth: other programs keep the best of those that leave their book.
    pub(crate) fn ceiling(&self, position: Position) -> Option<Value> {
        self.leaves_of(self.find(Key::of(position))?).first().map(|leaf| leaf.value.get())
    }

    /// One that holds only `position`, from a search of all its `moves`.
    pub(crate) fn of_search(position: Position, moves: impl Iterator<Item = Leaf>) -> Self {
        let mut book = Self::default();
        let (key, symmetry) = Key::with_symmetry(position);
        let mut leaves = Vec::from_iter(moves.map(|leaf| leaf.turned(key, symmetry)));
        leaves.sort_by_key(|leaf| leaf.square);
        leaves.dedup_by_key(|leaf| leaf.square);
        book.push(key, ShortValue::default(), 0, leaves);
        book.back_up();
        book
    }

    /// The move on `square`, if it stays in the book.
    fn linked(&self, mut position: Position, square: Square) -> Option<Leaf> {
        position.play(square.into()).ok()?;
        let stored = |position, sign: i32| {
            let node = self.find(Key::of(position))?;
            Some(Leaf {
                square,
                depth: node.depth.saturating_add(1),
                value: (node.value.get() * sign).into(),
            })
        };
        stored(position, -1)
            .or_else(|| (position.status() == Status::MustPass).then(|| stored(position.passed(), 1))?)
    }

    /// Gives each position the value of its best move, from the last positions to the first.
    fn back_up(&mut self) {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_by_cached_key(|&index| self.nodes[index].key.position().board.empties().len());
        for index in order {
            let best = self.moves(self.nodes[index].key.position())[0];
            self.nodes[index].value = best.value;
            self.nodes[index].depth = best.depth;
        }
    }

    pub(super) fn push(
        &mut self,
        key: Key,
        value: ShortValue,
        depth: u8,
        leaves: impl IntoIterator<Item = Leaf>,
    ) {
        let first_leaf = self.leaves.len();
        self.leaves.extend(leaves);
        let leaf_count = (self.leaves.len() - first_leaf) as u8;
        self.nodes.push(Node { key, value, depth, leaf_count, first_leaf: first_leaf as u32 });
    }

    fn find(&self, key: Key) -> Option<&Node> {
        self.nodes.binary_search_by_key(&key, |node| node.key).ok().map(|index| &self.nodes[index])
    }

    pub(super) fn leaves_of(&self, node: &Node) -> &[Leaf] {
        &self.leaves[node.first_leaf as usize..][..node.leaf_count.into()]
    }
}

impl Leaf {
    /// As it stands in the node with this `key`, which `symmetry` leads to.
    pub(super) fn turned(self, key: Key, symmetry: Symmetry) -> Self {
        Self { square: key.position().first_image_of(symmetry.apply(self.square)), ..self }
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("origin", &self.origin).field("positions", &self.nodes.len()).finish()
    }
}
