//! Our own file. All numbers are little-endian.
//!
//! | Part | Bytes |
//! |---|---|
//! | `OTHBOOK` and a zero, the version, the number of positions | 8, 1, 4 |
//! | For each position: the player's discs, the opponent's, its value in 32nds of a disc, its depth | 8, 8, 2, 1 |
//! | and for each of its moves that is not a mirror image of an earlier one: its value, its depth | 2, 1 |
//! | The CRC-32 of all that follows the version | 4 |

use std::io::Read;

use super::{
    bytes::{next, next_position},
    error::{BookError, require_own, require_version},
    graph::{Book, Leaf},
    key::Key,
    origin::Origin,
};
use crate::eval::ShortValue;

pub const MAGIC: [u8; 8] = *b"OTHBOOK\0";
const VERSION: u8 = 1;

pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    require_version(Origin::Own, next::<1>(file)?[0], VERSION)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let whole = bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
    let (mut body, _) =
        whole.ok_or(BookError::Damaged("its checksum is wrong, so it was changed or cut short"))?;

    let next_value = |body: &mut &[u8]| {
        let [low, high, depth] = next(body)?;
        let value = ShortValue::from_le_bytes([low, high]);
        value.map(|value| (value, depth)).ok_or(BookError::Damaged("a score is beyond 64"))
    };
    let mut book = Book::default();
    for _ in 0..u32::from_le_bytes(next(&mut body)?) {
        let position = next_position(&mut body)?;
        let (value, depth) = next_value(&mut body)?;
        let key = Key::of(position);
        if key.position() != position || position.legal_moves().is_empty() {
            return Err(BookError::Damaged("a position is turned wrongly, or has no move"));
        }
        let leaves = position
            .distinct_moves()
            .map(|square| next_value(&mut body).map(|(value, depth)| Leaf { square, depth, value }));
        book.push(key, value, depth, leaves.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(book)
}

impl Book {
    /// The book as a file of our own.
    ///
    /// # Errors
    /// If it is another program's.
    pub fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        require_own(self.origin())?;
        let mut body = Vec::from((self.nodes.len() as u32).to_le_bytes());
        for node in &self.nodes {
            body.extend([node.key.player, node.key.opponent].into_iter().flat_map(u64::to_le_bytes));
            let leaves = self.leaves_of(node).iter().map(|leaf| (leaf.value, leaf.depth));
            for (value, depth) in [(node.value, node.depth)].into_iter().chain(leaves) {
                body.extend(value.to_le_bytes().into_iter().chain([depth]));
            }
        }
        Ok([&MAGIC[..], &[VERSION], &body, &crc32fast::hash(&body).to_le_bytes()].concat())
    }
}
