//! Opening books: positions, each with the values of its moves.
//!
//! A move that leads to another position of the book is worth what that position is. Any other has a value of its
//! own, from a search. So a parent never contradicts its child, by whatever order of moves or reflection that is
//! reached. An [`Engine`](crate::search::Engine) asks its books before it searches.

mod edax;
mod egaroucid;
mod own;

use std::{
    cmp::Reverse,
    fmt,
    io::{self, BufReader, Read},
    sync::{Arc, LazyLock},
};

use crate::{
    eval::DISC,
    rules::{Color, Position, Sides, Square, Status, Symmetry},
};

/// The program that wrote a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// This one. Only such a book has a value for every legal move.
    #[default]
    Own,
    /// Edax, as a `.dat` file.
    Edax,
    /// Egaroucid, as an `.egbk3` file.
    Egaroucid,
}

/// A file cannot be used as a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its case")]
pub enum BookError {
    #[error("this is not an opening book; expected one of ours, Edax's .dat or Egaroucid's .egbk3")]
    Unknown,
    #[error("this book of {origin} has format version {found}, and only version {known} can be read")]
    Version { origin: Origin, found: u8, known: u8 },
    #[error("the book is damaged: {0}; get it again, or restore a copy")]
    Damaged(&'static str),
    #[error("this book is from {0}, and lacks the values of most moves; only our own can be grown or merged")]
    Foreign(Origin),
    #[error(transparent)]
    Io(io::Error),
}

/// It takes 28 bytes for each position of another program's book, and about 60 for one of ours.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    origin: Origin,
    /// In the order of their keys.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

/// The discs of the player and the opponent, in the image that makes them least.
type Key = (u64, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node {
    key: Key,
    value: i16,
    depth: u8,
    leaf_count: u8,
    first_leaf: u32,
}

/// What a search made of a move. Among a node's leaves, it is the first of its mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub square: Square,
    pub depth: u8,
    /// In units of [`DISC`].
    pub value: i16,
}

impl Book {
    /// Reads a book of ours, of Edax's or of Egaroucid's.
    ///
    /// # Errors
    /// If it is none of those, or is damaged.
    pub fn read(file: impl Read) -> Result<Self, BookError> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut book = match next(&mut file).map_err(|_| BookError::Unknown)? {
            own::MAGIC => own::read(&mut file)?,
            edax::MAGIC => edax::read(&mut file)?,
            egaroucid::MAGIC => egaroucid::read(&mut file)?,
            _ => return Err(BookError::Unknown),
        };
        if file.read(&mut [0]).map_err(BookError::Io)? > 0 {
            return Err(BookError::Damaged("it goes on after its last position"));
        }
        book.nodes.sort_unstable_by_key(|node| node.key);
        book.nodes.dedup_by_key(|node| node.key);
        book.nodes.shrink_to_fit();
        Ok(book)
    }

    /// The one that every engine has.
    pub fn embedded() -> Arc<Self> {
        static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
            Book::read(&include_bytes!("embedded.book")[..]).expect("a test reads it").into()
        });
        BOOK.clone()
    }

    /// All the positions of some `books`. Where several have a move, the deepest search of it counts.
    ///
    /// # Errors
    /// If one is another program's.
    pub fn merged<'a>(books: impl IntoIterator<Item = &'a Self>) -> Result<Self, BookError> {
        let mut all = Vec::new();
        for book in books {
            book.require_own()?;
            all.extend(
                book.nodes.iter().flat_map(|node| book.leaves_of(node).iter().map(|&leaf| (node.key, leaf))),
            );
        }
        all.sort_by_key(|&(key, leaf)| (key, leaf.square, Reverse(leaf.depth), leaf.value));
        all.dedup_by_key(|(key, leaf)| (*key, leaf.square));
        let mut book = Self::default();
        for leaves in all.chunk_by(|one, other| one.0 == other.0) {
            book.push(leaves[0].0, (0, 0), leaves.iter().map(|&(_, leaf)| leaf));
        }
        book.back_up();
        Ok(book)
    }

    /// Those that it holds, in one reflection each.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> {
        self.nodes.iter().map(|node| position_of(node.key))
    }

    /// The program that wrote it.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether it holds `position` or a reflection of it, with either colour to move.
    pub fn contains(&self, position: Position) -> bool {
        self.find(key_of(position).0).is_some()
    }

    /// The moves of `position` that have a value, best first.
    pub(crate) fn moves(&self, position: Position) -> Vec<Leaf> {
        let (key, symmetry) = key_of(position);
        let Some(node) = self.find(key) else { return Vec::new() };
        let judge = |square: Square| {
            let image = position_of(key).first_image_of(symmetry.apply(square));
            let searched = || {
                self.leaves_of(node)
                    .iter()
                    .find(|leaf| leaf.square == image)
                    .map(|leaf| (leaf.value, leaf.depth))
            };
            let (value, depth) = self.value_after(position, square).or_else(searched)?;
            Some(Leaf { square, depth, value })
        };
        let mut moves = Vec::from_iter(position.legal_moves().iter().filter_map(judge));
        moves.sort_by_key(|leaf| Reverse(leaf.value));
        moves
    }

    /// The most that a move without a value can be worth: other programs keep the best of those that leave their book.
    pub(crate) fn ceiling(&self, position: Position) -> Option<i16> {
        self.leaves_of(self.find(key_of(position).0)?).first().map(|leaf| leaf.value)
    }

    /// One that holds only `position`, from a search of all its `moves`.
    pub(crate) fn of_search(position: Position, moves: impl Iterator<Item = Leaf>) -> Self {
        let mut book = Self::default();
        let (key, symmetry) = key_of(position);
        let mut leaves = Vec::from_iter(moves.map(|leaf| leaf.turned(key, symmetry)));
        leaves.sort_by_key(|leaf| leaf.square);
        leaves.dedup_by_key(|leaf| leaf.square);
        book.push(key, (0, 0), leaves);
        book.back_up();
        book
    }

    /// The value and the depth of a move that stays in the book.
    fn value_after(&self, mut position: Position, square: Square) -> Option<(i16, u8)> {
        position.play(square.into()).ok()?;
        let stored = |position, sign| {
            self.find(key_of(position).0).map(|node| (sign * node.value, node.depth.saturating_add(1)))
        };
        stored(position, -1)
            .or_else(|| (position.status() == Status::MustPass).then(|| stored(position.passed(), 1))?)
    }

    /// Gives each position the value of its best move, from the last positions to the first.
    fn back_up(&mut self) {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_by_cached_key(|&index| position_of(self.nodes[index].key).board.empties().len());
        for index in order {
            let best = self.moves(position_of(self.nodes[index].key))[0];
            (self.nodes[index].value, self.nodes[index].depth) = (best.value, best.depth);
        }
    }

    fn push(&mut self, key: Key, (value, depth): (i16, u8), leaves: impl IntoIterator<Item = Leaf>) {
        let first_leaf = self.leaves.len();
        self.leaves.extend(leaves);
        let leaf_count = (self.leaves.len() - first_leaf) as u8;
        self.nodes.push(Node { key, value, depth, leaf_count, first_leaf: first_leaf as u32 });
    }

    /// Adds a position as other programs store it: scores in discs, and only the best move that leaves the book.
    /// They write scores and squares that are out of range for "none".
    fn push_foreign(
        &mut self,
        discs: Key,
        (score, level): (i16, u8),
        leaf: (u8, i8, u8),
    ) -> Result<(), BookError> {
        let (position, (index, leaf_score, leaf_level)) = (checked(discs)?, leaf);
        let (key, symmetry) = key_of(position);
        let value = |score: i16| (-64..=64).contains(&score).then(|| score * DISC as i16);
        let square = Some(Square::from_low_bits(index.into()))
            .filter(|&square| index < 64 && position.legal_moves().contains(square));
        let leaf = square.zip(value(leaf_score.into())).map(|(square, value)| Leaf {
            square,
            depth: leaf_level.min(60),
            value,
        });
        if let Some(value) = value(score) {
            self.push(key, (value, level.min(60)), leaf.map(|leaf| leaf.turned(key, symmetry)));
        }
        Ok(())
    }

    fn require_own(&self) -> Result<(), BookError> {
        if self.origin == Origin::Own { Ok(()) } else { Err(BookError::Foreign(self.origin)) }
    }

    fn find(&self, key: Key) -> Option<&Node> {
        self.nodes.binary_search_by_key(&key, |node| node.key).ok().map(|index| &self.nodes[index])
    }

    fn leaves_of(&self, node: &Node) -> &[Leaf] {
        &self.leaves[node.first_leaf as usize..][..node.leaf_count.into()]
    }
}

impl Leaf {
    /// As it stands in the node with this `key`, which `symmetry` leads to.
    fn turned(self, key: Key, symmetry: Symmetry) -> Self {
        Self { square: position_of(key).first_image_of(symmetry.apply(self.square)), ..self }
    }
}

fn key_of(position: Position) -> (Key, Symmetry) {
    let (canonical, symmetry) = Position::from_sides(position.sides(), Color::Black).canonical();
    ((canonical.sides().player, canonical.sides().opponent), symmetry)
}

/// A book does not know colours, so this gives the move to the player who has it if nobody has passed.
fn position_of((player, opponent): Key) -> Position {
    let to_move = if (player | opponent).count_ones() % 2 == 0 { Color::Black } else { Color::White };
    Position::from_sides(Sides { player, opponent }, to_move)
}

fn checked(discs: Key) -> Result<Position, BookError> {
    (discs.0 & discs.1 == 0)
        .then(|| position_of(discs))
        .ok_or(BookError::Damaged("a square has two discs on it"))
}

fn next<const N: usize>(file: &mut impl Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => BookError::Damaged("it is cut short"),
        _ => BookError::Io(error),
    })
}

fn next_discs(file: &mut impl Read) -> Result<Key, BookError> {
    Ok((u64::from_le_bytes(next(file)?), u64::from_le_bytes(next(file)?)))
}

fn require_version(origin: Origin, found: u8, known: u8) -> Result<(), BookError> {
    if found == known { Ok(()) } else { Err(BookError::Version { origin, found, known }) }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Own => "othello",
            Self::Edax => "Edax",
            Self::Egaroucid => "Egaroucid",
        })
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("origin", &self.origin).field("positions", &self.nodes.len()).finish()
    }
}
