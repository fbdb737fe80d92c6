//! A folder of game files.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::names::Names;

/// The file `path`, or the files in that folder and below it, in the order of their names. Hidden files and
/// WTHOR's lists of names are left out.
///
/// # Errors
/// If `path` or a folder in it cannot be read.
pub fn files_in(path: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().as_encoded_bytes().starts_with(b".") && !Names::are_in(entry.path())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(Path::new("a folder")).display();
            let cause = error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
            io::Error::other(format!("cannot read {place}: {cause}"))
        })?;
        files.extend((!entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    Ok(files)
}
