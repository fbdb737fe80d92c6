//! Locking and saving a book of ours.

use std::path::Path;

use super::{
    error::{BookError, require_own},
    graph::Book,
    read::next_origin,
};
use crate::locked_file::{LockedFile, open_if_there};

/// A book of ours that is being written. Nobody else can open it so until this is dropped, or its process ends.
///
/// ```
/// use othello::book::{Book, BookError, BookFile};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("copy.book");
///
/// let mut file = BookFile::open(&path)?;
/// file.add([&*Book::embedded()])?;
/// assert!(matches!(BookFile::open(&path), Err(BookError::Busy)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookFile {
    file: LockedFile,
    book: Book,
}

impl BookFile {
    /// The book at `path`, or an empty one if there is no such file yet.
    ///
    /// # Errors
    /// If the file is not a whole book of ours, or somebody else is writing it.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        // Some other file is refused before a lock is left beside it.
        if let Some(mut file) = open_if_there(path)? {
            require_own(next_origin(&mut file)?)?;
        }
        let file = LockedFile::lock(path)?.ok_or(BookError::Busy)?;
        let book = open_if_there(path)?.map(Book::read).transpose()?.unwrap_or_default();
        Ok(Self { file, book })
    }

    /// What the file holds.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// [Merges](Book::merged) `others` in, and saves. The file is replaced only by a whole one, so a kill at any
    /// moment leaves a book. It keeps its mode.
    ///
    /// # Errors
    /// If one of them is another program's, or the file cannot be written.
    pub fn add<'a>(&mut self, others: impl IntoIterator<Item = &'a Book>) -> Result<(), BookError> {
        let mut books: Vec<&Book> = others.into_iter().collect();
        books.push(&self.book);
        let merged = Book::merged(books)?;
        self.file.replace(&merged.to_bytes()?)?;
        self.book = merged;
        Ok(())
    }
}
