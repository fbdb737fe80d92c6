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
    names::Names,
    shelf::{Found, walk},
};
use crate::notation::encoding::Encoding;

/// Opens one file at a time, in the order of [`files_in`](super::files_in).
pub struct Files {
    found: vec::IntoIter<Found>,
    format: Option<Format>,
    encoding: Option<Encoding>,
    /// WTHOR's lists in the last folder that had its games, since finding them goes through all of the folder.
    names: Option<(PathBuf, Names)>,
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
        Ok(Self { found: walk(paths, encoding)?.into_iter(), format, encoding, names: None })
    }

    /// Whether all that are left will be skipped.
    pub fn are_all_skipped(&self) -> bool {
        self.found.as_slice().iter().all(|found| found.flaw.is_some())
    }

    fn open(&mut self, path: &Path) -> Result<Records<'static>, Unopened> {
        let records = Records::open_with(fs::read(path)?, self.format, self.encoding)?;
        if records.format() != Format::Wthor {
            return Ok(records);
        }
        Ok(records.with_names(self.names_beside(path)?))
    }

    fn names_beside(&mut self, path: &Path) -> io::Result<&Names> {
        let known = match self.names.take().filter(|(earlier, _)| earlier.parent() == path.parent()) {
            Some(known) => known,
            None => (path.into(), Names::beside(path)?),
        };
        Ok(&self.names.insert(known).1)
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
