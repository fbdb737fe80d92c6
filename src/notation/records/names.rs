//! The names behind a WTHOR file's ids, from `WTH.JOU` and `WTH.TRN` beside it.

use std::{fs, io, path::Path};

use super::record::Record;

const HEADER_BYTES: usize = 16;
const UNKNOWN: &str = "???";
const PLAYERS: (&str, usize) = ("WTH.JOU", 20);
const TOURNAMENTS: (&str, usize) = ("WTH.TRN", 26);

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

    pub fn are_in(path: &Path) -> bool {
        [PLAYERS, TOURNAMENTS]
            .iter()
            .any(|list| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(list.0)))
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

/// After the header, each name has `width` bytes of Latin-1, filled up with zeros.
fn read(games: &Path, (name, width): (&str, usize)) -> io::Result<Vec<String>> {
    let spellings = [name.to_owned(), name.to_lowercase()].map(|name| games.with_file_name(name));
    let Some(path) = spellings.iter().find(|path| path.exists()) else { return Ok(Vec::new()) };
    let bytes =
        fs::read(path).map_err(|error| io::Error::new(error.kind(), format!("{name} beside it: {error}")))?;
    let name_in = |field: &[u8]| {
        let letters = field.split(|&byte| byte == 0).next().unwrap_or_default();
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(letters).0.trim().into()
    };
    Ok(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(name_in).collect())
}
