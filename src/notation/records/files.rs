//! The one iterator over files and folders of games.

use std::{
    fs, io,
    path::{Path, PathBuf},
    vec,
};

use super::{
    error::FileError,
    file::Records,
    format::Format,
    shelf::{Found, walk},
};
use crate::notation::encoding::Encoding;

/// Opens one file at a time, in the order of [`files_in`](super::files_in).
pub struct Files {
    found: vec::IntoIter<Found>,
    format: Option<Format>,
    encoding: Option<Encoding>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unopened {
    /// It is in a folder, and is plainly something else.
    #[error("skipped: {0}")]
    Skipped(String),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    NotGames(#[from] FileError),
}

impl Files {
    /// The `format` and the `encoding` are those of every file, if they are known.
    pub fn new(paths: &[PathBuf], format: Option<Format>, encoding: Option<Encoding>) -> io::Result<Self> {
        Ok(Self { found: walk(paths, encoding)?.into_iter(), format, encoding })
    }

    /// Whether all that are left will be skipped.
    pub fn are_all_skipped(&self) -> bool {
        self.found.as_slice().iter().all(|found| found.flaw.is_some())
    }

    fn open(&self, path: &Path) -> Result<Records<'static>, Unopened> {
        let records = Records::open_with(fs::read(path)?, self.format, self.encoding)?;
        Ok(records.with_names_beside(path)?)
    }
}

impl Iterator for Files {
    type Item = (PathBuf, Result<Records<'static>, Unopened>);

    fn next(&mut self) -> Option<Self::Item> {
        let Found { path, flaw } = self.found.next()?;
        let records = match flaw {
            Some(flaw) => Err(Unopened::Skipped(flaw)),
            None => self.open(&path),
        };
        Some((path, records))
    }
}
