//! Egaroucid's `.egbk3`. All numbers are little-endian. Its squares count from h8, which turns the discs and the moves
//! alike, and so needs no undoing.

use std::io::Read;

use super::{Book, BookError, Origin, next, next_discs, require_version};

/// The name's last letter follows.
pub const MAGIC: [u8; 8] = *b"DICUORAG";
const VERSION: u8 = 3;

pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    let [_, version] = next(file)?;
    require_version(Origin::Egaroucid, version, VERSION)?;
    let mut book = Book { origin: Origin::Egaroucid, ..Book::default() };
    for _ in 0..u32::from_le_bytes(next(file)?) {
        let discs = next_discs(file)?;
        // The four in the middle count its lines.
        let [score, level, _, _, _, _, leaf_score, leaf_square, leaf_level] = next(file)?;
        // A level that is not known is -1.
        let [level, leaf_level] = [level, leaf_level].map(|level| (level as i8).max(0) as u8);
        book.push_foreign(discs, ((score as i8).into(), level), (leaf_square, leaf_score as i8, leaf_level))?;
    }
    Ok(book)
}
