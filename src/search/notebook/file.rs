//! Keeping a notebook in a file while its proofs go on.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::{Duration, Instant},
};

use super::{Notebook, NotebookError, format::require_heading};
use crate::locked_file::{LockedFile, open_if_there};

/// A kill loses the work since the last save, so saves are no further apart than the time so far over this,
const LOSS_DIVISOR: u32 = 100;
/// or than this.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// But the pause is at least so many times as long as making the bytes took. Waiting for the disk costs the proof
/// nothing, and does not count.
const REST_FACTOR: u32 = 20;

/// The file of a [`Notebook`]. Nobody else can open it until this is dropped, or its process ends.
#[derive(Debug)]
pub struct NotebookFile {
    file: LockedFile,
    notebook: Notebook,
    opened: Instant,
    next_save: Instant,
}

impl NotebookFile {
    /// The notebook at `path`, or a blank one if that file is missing or empty.
    ///
    /// # Errors
    /// If the file is anything but a whole notebook, or somebody else has it open, or it cannot be written. It is then
    /// left as it is.
    pub fn open(path: &Path) -> Result<Self, NotebookError> {
        // Some other file is refused before a lock is left beside it.
        if let Some(mut saved) = open_unless_blank(path)? {
            require_heading(&mut saved)?;
        }
        let file = LockedFile::lock(path)?.ok_or(NotebookError::Busy)?;
        let notebook = open_unless_blank(path)?.map(Notebook::read).transpose()?.unwrap_or_default();
        let now = Instant::now();
        let mut opened = Self { file, notebook, opened: now, next_save: now };
        opened.save()?;
        Ok(opened)
    }

    /// For [`Engine::with_notebook`](crate::search::Engine::with_notebook).
    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    /// The file is replaced only by a whole one, so a kill at any moment leaves a notebook.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&mut self) -> io::Result<()> {
        let began = Instant::now();
        let bytes = self.notebook.to_bytes();
        let rest = began.elapsed() * REST_FACTOR;
        let saved = self.file.replace(&bytes);
        let pause = (self.opened.elapsed() / LOSS_DIVISOR).min(LONGEST_PAUSE);
        self.next_save = Instant::now() + pause.max(rest);
        saved
    }

    /// Call this several times a second. It saves often enough that a kill loses little, and seldom enough to cost
    /// little.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_if_due(&mut self) -> io::Result<()> {
        if Instant::now() < self.next_save { Ok(()) } else { self.save() }
    }
}

fn open_unless_blank(path: &Path) -> Result<Option<File>, NotebookError> {
    match fs::metadata(path) {
        // A device or a pipe must be neither waited for nor replaced.
        Ok(about) if !about.is_file() => Err(NotebookError::Unknown),
        Ok(about) if about.len() == 0 => Ok(None),
        _ => Ok(open_if_there(path)?),
    }
}
