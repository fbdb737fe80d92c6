//! Where a command's input comes from.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use super::error::Error;
use crate::{
    api::Problem,
    explorer::opening_named,
    notation::{board::is_mostly_cells, text::quote},
    rules::Board,
};

pub struct Source {
    /// For error messages.
    pub name: String,
    pub is_argument: bool,
}

impl Source {
    pub fn file(path: &Path) -> Self {
        Self { name: path.display().to_string(), is_argument: false }
    }

    fn argument() -> Self {
        Self { name: "the argument".into(), is_argument: true }
    }

    /// Makes a problem this source's.
    pub fn blame(&self) -> impl Fn(Problem) -> Error {
        |problem| Error::Refused { source_name: self.name.clone(), problem }
    }

    pub fn unreadable(&self, error: &io::Error) -> io::Error {
        io::Error::other(format!("cannot read {}: {error}", self.name))
    }
}

/// A file, or standard input for none or `-`.
pub fn open(file: Option<&Path>) -> io::Result<(Source, Box<dyn Read + Send>)> {
    let Some(path) = file.filter(|path| *path != "-") else {
        if io::stdin().is_terminal() {
            eprintln!("reading standard input; end it with Ctrl-D");
        }
        return Ok((Source { name: "standard input".into(), is_argument: false }, Box::new(io::stdin())));
    };
    let source = Source::file(path);
    if path.is_dir() {
        return Err(source.unreadable(&io::Error::other("it is a folder; give one file")));
    }
    let file = File::open(path).map_err(|error| source.unreadable(&error))?;
    Ok((source, Box::new(file)))
}

pub fn read(file: Option<&Path>) -> io::Result<(Source, Vec<u8>)> {
    let (source, mut reader) = open(file)?;
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_err(|error| source.unreadable(&error))?;
    Ok((source, bytes))
}

/// An argument is a file if there is one of that name, or if it can be nothing else.
pub fn read_argument(path: Option<&Path>) -> io::Result<(Source, Vec<u8>)> {
    let Some(text) = path.filter(|path| !path.exists() && *path != "-").and_then(Path::to_str) else {
        return read(path);
    };
    if let Some(opening) = opening_named(text) {
        return Ok((Source::argument(), opening.transcript().into()));
    }
    if text.starts_with("--") && text.len() < 32 {
        return Err(io::Error::other(format!("there is no flag {}; see --help", quote(text))));
    }
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let has_folder = text.contains(std::path::is_separator) && !text.contains(char::is_whitespace);
    let is_link = text.contains("://") || text.starts_with("www.");
    if (has_extension || has_folder) && !is_link && !is_mostly_cells(text) && text.parse::<Board>().is_err() {
        return read(path);
    }
    Ok((Source::argument(), text.into()))
}
