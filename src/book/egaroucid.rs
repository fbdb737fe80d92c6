//! Egaroucid's `.egbk3`. All numbers are little-endian. Its squares count from h8, which turns the discs and the moves
//! alike, and so needs no undoing.

use std::io::Read;

use super::{
    bytes::{next, next_position},
    error::{BookError, require_version},
    foreign::{Scored, StoredMove},
    graph::Book,
    origin::Origin,
};

/// The name's last letter follows.
pub const MAGIC: [u8; 8] = *b"DICUORAG";
const VERSION: u8 = 3;

pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    let [_, version] = next(file)?;
    require_version(Origin::Egaroucid, version, VERSION)?;
    let mut book = Book::empty(Origin::Egaroucid);
    for _ in 0..u32::from_le_bytes(next(file)?) {
        let position = next_position(file)?;
        // The four in the middle count its lines.
        let [score, level, _, _, _, _, leaf_score, leaf_square, leaf_level] = next(file)?;
        let leaf = StoredMove { index: leaf_square, scored: scored(leaf_score, leaf_level) };
        book.push_foreign(position, scored(score, level), &[leaf]);
    }
    Ok(book)
}

/// Both are signed, and a level that is not known is -1.
fn scored(score: u8, level: u8) -> Scored {
    Scored { discs: (score as i8).into(), level: (level as i8).max(0) as u8 }
}
