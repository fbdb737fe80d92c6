//! A folder of game files.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::names::Names;

/// The files among `paths`, and those in and below its folders in the order of their names. Each comes once. A
/// folder's hidden files and WTHOR's lists of names are left out.
///
/// # Errors
/// If a path is missing, or a folder cannot be read.
pub fn files_in(paths: impl IntoIterator<Item: AsRef<Path>>) -> io::Result<Vec<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().as_encoded_bytes().starts_with(b".") && !Names::are_in(entry.path())
    };
    let walk =
        |path| WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for entry in paths.into_iter().flat_map(walk) {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(Path::new("a folder")).display();
            let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
            io::Error::other(format!("cannot read {place}: {cause}"))
        })?;
        // A pipe has no canonical path.
        if !entry.file_type().is_dir()
            && seen.insert(entry.path().canonicalize().unwrap_or(entry.path().into()))
        {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
