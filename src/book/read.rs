//! A book from a file of any of the three formats.

use std::{
    io::{BufReader, Read},
    sync::{Arc, LazyLock},
};

use super::{bytes::next, edax, egaroucid, error::BookError, graph::Book, origin::Origin, own};

impl Book {
    /// Reads a book of ours, of Edax's or of Egaroucid's.
    ///
    /// # Errors
    /// If it is none of those, or is damaged.
    pub fn read(file: impl Read) -> Result<Self, BookError> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut book = match next_origin(&mut file)? {
            Origin::Own => own::read(&mut file)?,
            Origin::Edax => edax::read(&mut file)?,
            Origin::Egaroucid => egaroucid::read(&mut file)?,
        };
        if file.read(&mut [0])? > 0 {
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
}

/// From the first bytes of a file.
pub fn next_origin(file: &mut impl Read) -> Result<Origin, BookError> {
    match next(file) {
        Ok(own::MAGIC) => Ok(Origin::Own),
        Ok(edax::MAGIC) => Ok(Origin::Edax),
        Ok(egaroucid::MAGIC) => Ok(Origin::Egaroucid),
        _ => Err(BookError::Unknown),
    }
}
