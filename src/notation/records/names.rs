//! The names behind a WTHOR file's ids, from the `.jou` and `.trn` lists that follow it or stand beside it.

use std::{cmp::Reverse, fs, io, path::Path};

use super::{
    error::FileError,
    record::Record,
    tags::{BLACK_ID, TOURNAMENT_ID, WHITE_ID},
};

pub const HEADER_BYTES: usize = 16;
const UNKNOWN: &str = "???";

/// A kind of list. After its header, each name has `width` bytes of Latin-1, filled up with at least one zero.
#[derive(Clone, Copy)]
struct List {
    extension: &'static str,
    width: usize,
}

const PLAYERS: List = List { extension: "jou", width: 20 };
const TOURNAMENTS: List = List { extension: "trn", width: 26 };

/// Either list may be empty.
#[derive(Clone, Debug, Default)]
pub struct Names {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Names {
    /// Reads lists that stand one after the other, in any order.
    pub fn in_lists(mut bytes: &[u8]) -> Result<Self, FileError> {
        let mut names = Self::default();
        while !bytes.is_empty() {
            let (slot, (list, rest)) = if let Some(parts) = PLAYERS.split_off(bytes) {
                (&mut names.players, parts)
            } else if let Some(parts) = TOURNAMENTS.split_off(bytes) {
                (&mut names.tournaments, parts)
            } else {
                return Err(FileError::WthorListCut);
            };
            if !slot.is_empty() {
                return Err(FileError::WthorListTwice);
            }
            *slot = list;
            bytes = rest;
        }
        Ok(names)
    }

    /// Reads those that are in the folder of the file `games`.
    pub fn beside(games: &Path) -> io::Result<Self> {
        Ok(Self { players: PLAYERS.beside(games)?, tournaments: TOURNAMENTS.beside(games)? })
    }

    /// Takes a list that is still missing from the `others`.
    pub fn fill_from(&mut self, others: &Self) {
        for (own, other) in
            [(&mut self.players, &others.players), (&mut self.tournaments, &others.tournaments)]
        {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
    }

    pub fn has_players(&self) -> bool {
        !self.players.is_empty()
    }

    pub fn size_in_memory(&self) -> usize {
        self.players.iter().chain(&self.tournaments).map(|name| size_of::<String>() + name.len()).sum()
    }

    pub fn are_in(path: &Path) -> bool {
        PLAYERS.is_at(path) || TOURNAMENTS.is_at(path)
    }

    pub fn add_to(&self, mut record: Record) -> Record {
        if self.players.is_empty() && self.tournaments.is_empty() {
            return record;
        }
        let lists = [
            ("Event", TOURNAMENT_ID, &self.tournaments),
            ("Black", BLACK_ID, &self.players),
            ("White", WHITE_ID, &self.players),
        ];
        let named = lists.map(|(tag, id, names)| {
            Some((tag.into(), names.get(record.tag(id)?.parse::<usize>().ok()?)?.clone()))
        });
        let known = named.into_iter().flatten().filter(|(_, name): &(String, String)| name != UNKNOWN);
        record.tags.splice(..0, known);
        record
    }
}

/// Whether a list starts here, even if it is cut short. Its header has a date, a count of no games, and one of names.
pub fn starts_list(bytes: &[u8]) -> bool {
    match *bytes {
        [19 | 20, _, _, _, 0, 0, 0, 0, ..] => true,
        [_, _, _, _, 0, 0, 0, 0, low, high, 0, 0, ..] => [low, high] != [0, 0],
        [19 | 20, ..] => bytes.len() < 8,
        _ => false,
    }
}

/// Where the first header with a date is. A game would need two moves, and no disc in its scores, to look like one.
pub fn find_list(bytes: &[u8]) -> Option<usize> {
    bytes.windows(HEADER_BYTES).position(|header| {
        matches!(header, [19 | 20, _, 1..=12, 1..=31, 0, 0, 0, 0, _, _, 0, 0, ..]) && header[8..10] != [0, 0]
    })
}

impl List {
    fn is_at(self, path: &Path) -> bool {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(self.extension))
    }

    /// Its names and what follows them. Both kinds have the same header, so only the length tells them apart.
    fn split_off(self, bytes: &[u8]) -> Option<(Vec<String>, &[u8])> {
        let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>()?;
        let count = usize::from(u16::from_le_bytes([header[8], header[9]]));
        let (fields, rest) = body.split_at_checked(count * self.width)?;
        let are_names = fields.chunks(self.width).all(|field| field.last() == Some(&0));
        (are_names && (rest.is_empty() || starts_list(rest))).then(|| (self.names_in(fields), rest))
    }

    fn beside(self, games: &Path) -> io::Result<Vec<String>> {
        let folder = games.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut lists = Vec::from_iter(paths.filter(|path| self.is_at(path) && path.is_file()));
        // The lists only grow, so the longest is the newest.
        lists.sort_by_cached_key(|path| {
            Reverse((path.metadata().map_or(0, |about| about.len()), path.clone()))
        });
        for path in lists {
            let bytes = fs::read(&path)
                .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
            // Other programs use these extensions too. A list's header counts no games.
            if let Some(([_, _, _, _, 0, 0, 0, 0, ..], fields)) = bytes.split_first_chunk::<HEADER_BYTES>() {
                return Ok(self.names_in(fields));
            }
        }
        Ok(Vec::new())
    }

    fn names_in(self, fields: &[u8]) -> Vec<String> {
        let name_in = |field: &[u8]| {
            let letters = field.split(|&byte| byte == 0).next().unwrap_or_default();
            encoding_rs::WINDOWS_1252.decode_without_bom_handling(letters).0.trim().into()
        };
        fields.chunks_exact(self.width).map(name_in).collect()
    }
}
