//! Files and folders of games.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{file::check_start, names::Names};
use crate::notation::encoding::{Encoding, SAMPLE_BYTES};

/// Something in a folder, or a file that was asked for by name.
pub struct Found {
    pub path: PathBuf,
    /// Why it cannot be a file of games.
    pub flaw: Option<String>,
}

/// The files among `paths`, and those in and below its folders in the order of their names. Each comes once. Left
/// out of a folder are hidden files, WTHOR's lists of names, pipes, dangling links, and pictures or the like.
///
/// # Errors
/// If a path is missing, or a folder cannot be read.
pub fn files_in(paths: impl IntoIterator<Item: AsRef<Path>>) -> io::Result<Vec<PathBuf>> {
    let usable = walk(paths, None)?.into_iter().filter(|found| found.flaw.is_none());
    Ok(usable.map(|found| found.path).collect())
}

/// Like [`files_in`], with what deserves a warning. Only the first bytes of a file are read.
pub fn walk(
    paths: impl IntoIterator<Item: AsRef<Path>>,
    encoding: Option<Encoding>,
) -> io::Result<Vec<Found>> {
    let entries =
        |path| WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let mut all = Vec::new();
    let mut seen = HashSet::new();
    for entry in paths.into_iter().flat_map(entries) {
        let found = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => Found { flaw: flaw(&entry, encoding), path: entry.into_path() },
            Err(error) => broken_link(&error)?,
        };
        // A pipe has no canonical path.
        if seen.insert(found.path.canonicalize().unwrap_or(found.path.clone())) {
            all.push(found);
        }
    }
    Ok(all)
}

fn is_wanted(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    entry.depth() == 0 || !is_hidden && !Names::are_in(entry.path())
}

/// A link in a folder is the only thing that may fail without ending the walk.
fn broken_link(error: &walkdir::Error) -> io::Result<Found> {
    let path = error.path().unwrap_or(Path::new("a folder")).to_owned();
    if error.depth() == 0 || !path.is_symlink() {
        let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
        return Err(io::Error::other(format!("cannot read {}: {cause}", path.display())));
    }
    Ok(Found { path, flaw: Some("this link leads nowhere, or in a circle".into()) })
}

/// A file that cannot be opened has none: that is an error for whoever reads it.
fn flaw(entry: &DirEntry, encoding: Option<Encoding>) -> Option<String> {
    if entry.depth() == 0 {
        return None;
    }
    if !entry.file_type().is_file() {
        return Some("this is a pipe, a socket or a device".into());
    }
    let file = File::open(entry.path()).ok()?;
    let length = file.metadata().ok()?.len();
    let mut start = Vec::new();
    file.take(SAMPLE_BYTES as u64).read_to_end(&mut start).ok()?;
    check_start(&start, length, encoding).err().map(|error| error.to_string())
}
