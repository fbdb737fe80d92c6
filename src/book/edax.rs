//! Edax's `book.dat`. All numbers are little-endian, and squares count as ours do.
//!
//! A position has its links, which are the moves that stay in the book, and its leaf, which is the best other move.

use std::{
    cmp::Reverse,
    io::{self, Read, Write},
};

use super::{
    bytes::{next, next_position},
    error::{BookError, require_version},
    foreign::{Scored, StoredMove},
    graph::{Book, Leaf, Node},
    origin::Origin,
};
use crate::rules::Status;

pub const MAGIC: [u8; 8] = *b"XADEKOOB";
const VERSION: u8 = 4;
const NO_LEAF: [u8; 2] = [-127_i8 as u8, 65];

pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    // After the version come the release, the date and five settings.
    let [version, ..] = next::<30>(file)?;
    require_version(Origin::Edax, version, VERSION)?;
    let mut book = Book::empty(Origin::Edax);
    let mut moves = Vec::new();
    for _ in 0..u32::from_le_bytes(next(file)?) {
        let position = next_position(file)?;
        let _counts_of_games = next::<16>(file)?;
        let [low, high, _, _, _, _, links, level] = next(file)?;
        // The links keep their scores, since the position after one may have been pruned. The leaf follows them.
        moves.clear();
        for _ in 0..=links {
            let [score, index] = next(file)?;
            moves.push(StoredMove { index, scored: Scored { discs: (score as i8).into(), level } });
        }
        moves.rotate_right(1);
        moves[1..].sort_by_key(|link| Reverse(link.scored.discs));
        book.push_foreign(position, Scored { discs: i16::from_le_bytes([low, high]), level }, &moves);
    }
    Ok(book)
}

impl Book {
    /// Writes the book for Edax, which keeps whole discs, and of the moves that leave the book only the best.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write_for_edax(&self, mut output: impl Write) -> io::Result<()> {
        let nodes = || self.nodes.iter().filter(|node| node.key.position().status() == Status::Playing);
        // The level, the empties at which to stop, two margins of error and the verbosity are Edax's own defaults.
        let settings = [21, 24, 2, 1, 0, nodes().count() as u32].map(u32::to_le_bytes);
        output.write_all(&[&MAGIC[..], &[VERSION, 4], &[0; 8], settings.as_flattened()].concat())?;
        nodes().try_for_each(|node| self.write_node_for_edax(node, &mut output))
    }

    fn write_node_for_edax(&self, node: &Node, output: &mut impl Write) -> io::Result<()> {
        let position = node.key.position();
        let is_link = |leaf: &Leaf| {
            let mut after = position;
            after.play(leaf.square.into()).is_ok()
                && after.status() == Status::Playing
                && self.contains(after)
        };
        let (links, others): (Vec<_>, Vec<_>) =
            self.valued_moves(node, position).into_iter().partition(is_link);
        let entry = |leaf: &Leaf| [leaf.value.get().round_to_discs() as u8, leaf.square.index() as u8];
        // Edax prunes less than we do, so it reaches as far at a lower level.
        let level =
            if self.origin() == Origin::Own { (node.depth / 3 * 2).clamp(1, 21) } else { node.depth.min(60) };
        output.write_all([node.key.player, node.key.opponent, 0, 0].map(u64::to_le_bytes).as_flattened())?;
        output.write_all([(node.value.get().round_to_discs() as i16).to_le_bytes(); 3].as_flattened())?;
        output.write_all(&[links.len() as u8, level])?;
        links.iter().try_for_each(|link| output.write_all(&entry(link)))?;
        output.write_all(&others.first().map_or(NO_LEAF, entry))
    }
}
