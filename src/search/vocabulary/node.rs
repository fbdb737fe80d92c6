//! A position in the tree, and its children, of which the most promising is taken first.

use arrayvec::ArrayVec;

use crate::{
    eval::Value,
    rules::{
        Sides, Square,
        kernel::Backend,
        terrain::{CORNERS, neighbours},
    },
};

/// A position with its legal moves, which ordering has usually worked out already.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub sides: Sides,
    pub moves: u64,
}

impl Node {
    #[inline(always)]
    pub fn new<K: Backend>(k: K, sides: Sides) -> Self {
        Self { sides, moves: k.moves(sides) }
    }

    /// For a node with no moves: the opponent's turn, or `None` if the game is over.
    #[inline(always)]
    pub fn after_pass<K: Backend>(self, k: K) -> Option<Self> {
        Some(Self::new(k, self.sides.passed())).filter(|next| next.moves != 0)
    }

    #[inline(always)]
    pub fn move_count(self) -> i32 {
        self.moves.count_ones() as i32
    }

    #[inline(always)]
    pub fn corner_move_count(self) -> i32 {
        (self.moves & CORNERS).count_ones() as i32
    }

    /// The number of empty squares that touch the opponent's discs, where moves may open up.
    #[inline(always)]
    pub fn frontier(self) -> i32 {
        (neighbours(self.sides.opponent) & self.sides.empties()).count_ones() as i32
    }
}

/// What moves are ordered by: points, or in the depth-limited search their static values.
pub trait Priority: Copy {
    fn points(self) -> i32;
}

impl Priority for i32 {
    #[inline(always)]
    fn points(self) -> i32 {
        self
    }
}

impl Priority for Value {
    #[inline(always)]
    fn points(self) -> i32 {
        self.to_32nds()
    }
}

/// A move, and the node that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Child<P = i32> {
    pub node: Node,
    pub square: Square,
    /// Higher is searched sooner.
    pub priority: P,
}

impl Child {
    #[inline(always)]
    pub fn new<K: Backend>(k: K, parent: Sides, square: Square) -> Self {
        let board = k.load(parent).play(square);
        Self { node: Node { sides: board.sides(), moves: board.moves() }, square, priority: 0 }
    }
}

impl<P> Child<P> {
    #[inline(always)]
    pub fn with_priority<Q>(self, priority: Q) -> Child<Q> {
        Child { node: self.node, square: self.square, priority }
    }
}

/// Any board is accepted, so the only safe capacity is the number of squares.
pub type Children<P = i32> = ArrayVec<Child<P>, 64>;

/// Picks lazily, since most nodes are cut off after one move and need no sorting.
#[inline(always)]
pub fn take_best<P: Priority>(children: &mut Children<P>) -> Option<Child<P>> {
    // The index rides in the low six bits, so finding the best takes no branch.
    let ranked = children.iter().zip(0..).map(|(child, index)| child.priority.points() << 6 | index);
    let best = ranked.reduce(i32::max)?;
    Some(children.swap_remove((best & 63) as usize))
}
