//! Locking and saving a book of ours.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    iter,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{
    error::{BookError, require_own},
    graph::Book,
    read::next_origin,
};

/// As many as Linux follows. A circle of links is then an error of the system's.
const MOST_LINKS: usize = 40;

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
    path: PathBuf,
    book: Book,
    _lock: File,
}

impl BookFile {
    /// The book at `path`, or an empty one if there is no such file yet.
    ///
    /// # Errors
    /// If the file is not a whole book of ours, or somebody else is writing it.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let path = behind_links(path);
        // Some other file is refused before a lock is left beside it.
        if let Some(mut file) = open_if_there(&path)? {
            require_own(next_origin(&mut file)?)?;
        }
        let lock = lock_beside(&path)?;
        let book = open_if_there(&path)?.map(Book::read).transpose()?.unwrap_or_default();
        Ok(Self { path, book, _lock: lock })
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
        let bytes = merged.to_bytes()?;
        let mut file = AtomicWriteFile::open(&self.path)?;
        file.write_all(&bytes)?;
        file.commit()?;
        self.book = merged;
        Ok(())
    }
}

/// Saving replaces the file, which must not happen to a link. Its target need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let target_of = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), target_of).take(1 + MOST_LINKS).last().unwrap_or_default()
}

fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

/// The file `.NAME.lock` is never removed: one process could then lock the old file while another locks a new one.
fn lock_beside(book: &Path) -> Result<File, BookError> {
    let mut name = OsString::from(".");
    name.push(book.file_name().unwrap_or_default());
    name.push(".lock");
    let file = File::options().create(true).append(true).open(book.with_file_name(name))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(BookError::Busy),
        // Some shared volumes have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
