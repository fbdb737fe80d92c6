//! The file of PGN to which a tournament adds its games.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use super::outcome::Pair;
use crate::notation::{Format, Records};

pub struct GameLog(File);

impl GameLog {
    /// Refuses a file that more games would ruin: one that is not PGN in UTF-8, or is where the `starts` come from.
    pub fn open(path: &Path, starts: Option<&Path>) -> io::Result<Self> {
        let open = || {
            if starts.is_some_and(|starts| is_among(path, starts)) {
                return Err(io::Error::other("the starts are read from there; name another file"));
            }
            // A pipe or a device holds nothing.
            let held = if path.is_file() { fs::read(path)? } else { Vec::new() };
            if !held.trim_ascii().is_empty() && !is_pgn(&held) {
                return Err(io::Error::other("it holds something other than PGN in UTF-8; name a new file"));
            }
            let mut file = File::options().create(true).append(true).open(path)?;
            if !held.is_empty() && !held.ends_with(b"\n\n") {
                file.write_all(b"\n\n")?;
            }
            Ok(Self(file))
        };
        open().map_err(|error| io::Error::other(format!("cannot add games to {}: {error}", path.display())))
    }

    pub fn add(&mut self, pair: &Pair) -> io::Result<()> {
        let text = String::from_iter(pair.iter().map(|game| game.to_record().to_pgn() + "\n"));
        self.0.write_all(text.as_bytes())
    }
}

fn is_pgn(bytes: &[u8]) -> bool {
    let is_utf8_text = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
    is_utf8_text && Records::open(bytes).is_ok_and(|file| file.format() == Format::Pgn)
}

/// Whether a file, which need not exist yet, is `place` or is in that folder.
fn is_among(file: &Path, place: &Path) -> bool {
    let folder = || std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
    let real = file.canonicalize().ok().or_else(folder);
    real.zip(place.canonicalize().ok()).is_some_and(|(file, place)| file.starts_with(place))
}
