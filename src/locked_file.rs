//! A file that one process at a time keeps up to date, and that is whole whenever that process is killed.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    iter,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows. A circle of links is then an error of the system's.
const MOST_LINKS: usize = 40;

/// The right to write a file, until this is dropped or its process ends.
#[derive(Debug)]
pub struct LockedFile {
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    /// `None` if somebody else has it. The file need not exist yet.
    ///
    /// The lock is the file `.NAME.lock`. That is never removed: one process could then lock the old file while
    /// another locks a new one.
    pub fn lock(path: &Path) -> io::Result<Option<Self>> {
        let path = behind_links(path);
        let mut name = OsString::from(".");
        name.push(path.file_name().unwrap_or_default());
        name.push(".lock");
        let lock = File::options().create(true).append(true).open(path.with_file_name(name))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some shared volumes have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, _lock: lock })),
        }
    }

    /// The file keeps its mode.
    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(&self.path)?;
        file.write_all(bytes)?;
        file.commit()
    }
}

pub fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

/// Saving replaces the file, which must not happen to a link. Its target need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let target_of = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), target_of).take(1 + MOST_LINKS).last().unwrap_or_default()
}
