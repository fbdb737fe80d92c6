//! Edax's `book.dat`. All numbers are little-endian, and squares count as ours do.
//!
//! A position has its links, which are the moves that stay in the book, and its leaf, which is the best other move.

use std::io::{self, Read, Write};

use super::{Book, BookError, Leaf, Origin, key_of, next, next_discs, position_of, require_version};
use crate::{eval::to_discs, rules::Status};

pub const MAGIC: [u8; 8] = *b"XADEKOOB";
const VERSION: u8 = 4;
const NO_LEAF: [u8; 2] = [-127_i8 as u8, 65];

pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    // After the version come the release, the date and five settings.
    let [version, ..] = next::<30>(file)?;
    require_version(Origin::Edax, version, VERSION)?;
    let mut book = Book { origin: Origin::Edax, ..Book::default() };
    for _ in 0..u32::from_le_bytes(next(file)?) {
        let (discs, _counts_of_games) = (next_discs(file)?, next::<16>(file)?);
        let [low, high, _, _, _, _, links, level] = next(file)?;
        // A link is worth what the position after it is.
        (0..links).try_for_each(|_| next::<2>(file).map(drop))?;
        let [score, square] = next(file)?;
        book.push_foreign(discs, (i16::from_le_bytes([low, high]), level), (square, score as i8, level))?;
    }
    Ok(book)
}

impl Book {
    /// Writes the book for Edax, which keeps whole discs, and of the moves that leave the book only the best.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write_for_edax(&self, mut output: impl Write) -> io::Result<()> {
        let nodes = || self.nodes.iter().filter(|node| position_of(node.key).status() == Status::Playing);
        // The level, the empties at which to stop, two margins of error and the verbosity are Edax's own defaults.
        let settings = [21, 24, 2, 1, 0, nodes().count() as u32].map(u32::to_le_bytes);
        output.write_all(&[&MAGIC[..], &[VERSION, 4], &[0; 8], settings.as_flattened()].concat())?;
        for node in nodes() {
            let position = position_of(node.key);
            let is_link = |leaf: &Leaf| {
                let mut after = position;
                after.play(leaf.square.into()).is_ok()
                    && after.status() == Status::Playing
                    && self.find(key_of(after).0).is_some()
            };
            let (links, others): (Vec<_>, Vec<_>) = self.moves(position).into_iter().partition(is_link);
            let entry = |leaf: &Leaf| [to_discs(leaf.value.into()) as u8, leaf.square.index() as u8];
            // Edax prunes less than we do, so it reaches as far at a lower level.
            let level = if self.origin == Origin::Own {
                (node.depth / 3 * 2).clamp(1, 21)
            } else {
                node.depth.min(60)
            };
            output.write_all([node.key.0, node.key.1, 0, 0].map(u64::to_le_bytes).as_flattened())?;
            output.write_all([(to_discs(node.value.into()) as i16).to_le_bytes(); 3].as_flattened())?;
            output.write_all(&[links.len() as u8, level])?;
            links
                .iter()
                .map(entry)
                .chain([others.first().map_or(NO_LEAF, entry)])
                .try_for_each(|entry| output.write_all(&entry))?;
        }
        Ok(())
    }
}
