//! The names behind a WTHOR file's ids, from the `.jou` and `.trn` files beside it.

use std::{fs, io, path::Path};

use super::record::Record;

const HEADER_BYTES: usize = 16;
const UNKNOWN: &str = "???";
/// The extension of a list, and the bytes of a name in it.
const PLAYERS: (&str, usize) = ("jou", 20);
const TOURNAMENTS: (&str, usize) = ("trn", 26);

#[derive(Clone, Debug, Default)]
pub struct Names {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Names {
    /// Either list may be missing.
    pub fn beside(games: &Path) -> io::Result<Self> {
        Ok(Self { players: read(games, PLAYERS)?, tournaments: read(games, TOURNAMENTS)? })
    }

    pub fn has_players(&self) -> bool {
        !self.players.is_empty()
    }

    pub fn are_in(path: &Path) -> bool {
        has_extension(path, PLAYERS.0) || has_extension(path, TOURNAMENTS.0)
    }

    pub fn add_to(&self, mut record: Record) -> Record {
        let lists = [
            ("Event", "TournamentId", &self.tournaments),
            ("Black", "BlackId", &self.players),
            ("White", "WhiteId", &self.players),
        ];
        let named = lists.map(|(tag, id, names)| {
            Some((tag.into(), names.get(record.tag(id)?.parse::<usize>().ok()?)?.clone()))
        });
        let known = named.into_iter().flatten().filter(|(_, name): &(String, String)| name != UNKNOWN);
        record.tags.splice(..0, known);
        record
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// After the header, each name has `width` bytes of Latin-1, filled up with zeros.
fn read(games: &Path, (extension, width): (&str, usize)) -> io::Result<Vec<String>> {
    let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    // The lists only grow, so the longest is the newest.
    let lists = paths.filter(|path| has_extension(path, extension) && path.is_file());
    let Some(path) = lists.max_by_key(|path| (path.metadata().map_or(0, |about| about.len()), path.clone()))
    else {
        return Ok(Vec::new());
    };
    let bytes = fs::read(&path)
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
    let name_in = |field: &[u8]| {
        let letters = field.split(|&byte| byte == 0).next().unwrap_or_default();
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(letters).0.trim().into()
    };
    Ok(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name_in).collect())
}
