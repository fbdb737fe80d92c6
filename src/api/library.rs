//! The games behind the explorer. They are read once, and never change.

use std::{
    fs, io, iter,
    path::{Path, PathBuf},
    thread,
};

use clap::Args;
use pariter::IteratorExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::inputs::guess_in;
use crate::{
    explorer::{Archive, ArchiveBuilder},
    notation::{
        Encoding, Records,
        records::{Found, walk},
    },
};

#[derive(Args, Clone, Debug)]
pub struct GameFiles {
    /// A file or folder of game records for the explorer. It may be given several times
    #[arg(long, env = "OTHELLO_GAMES", value_name = "PATH")]
    games: Vec<PathBuf>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

#[derive(Args, Clone, Copy, Debug)]
pub struct EncodingFlag {
    /// That of the files of games, such as windows-1250 or shift_jis [default: told from their bytes]
    #[arg(id = "encoding", long, env = "OTHELLO_ENCODING", value_name = "LABEL")]
    pub label: Option<Encoding>,
}

/// What `--games` gave the explorer.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Archive)]
pub struct Library {
    #[serde(skip)]
    pub archive: &'static Archive,
    pub games: usize,
    /// Those that could not be replayed, and were left out.
    pub bad_games: usize,
    /// Those in a folder that hold no game at all.
    pub bad_files: usize,
}

impl GameFiles {
    /// `warn` hears of each file that has something wrong, or whose encoding is guessed. A path that gives no game at all is an error.
    pub fn load(&self, mut warn: impl FnMut(&Path, &str)) -> io::Result<Library> {
        let failure = |reason: String| io::Error::other(format!("--games: {reason}"));
        let (mut builder, mut bad_games, mut bad_files, mut useful) =
            (ArchiveBuilder::default(), 0, 0, Vec::new());
        let encoding = self.encoding.label;
        for Found { path: file, skipped } in
            walk(&self.games, encoding).map_err(|error| failure(error.to_string()))?
        {
            let reading = match skipped {
                Some(reason) => Ok(Reading::failed(format!("skipped: {reason}"))),
                None => read(&file, encoding, &mut builder),
            };
            let Reading { added, refused, first_fault, guess } =
                reading.map_err(|error| failure(format!("{}: {error}", file.display())))?;
            guess.iter().filter(|_| encoding.is_none() && added > 0).for_each(|guess| warn(&file, guess));
            match first_fault {
                Some(first) if refused > 0 => {
                    warn(&file, &format!("{refused} left out, starting with {first}"))
                }
                Some(fault) => warn(&file, &fault),
                None if added == 0 => warn(&file, "it holds no game"),
                None => {}
            }
            bad_games += refused;
            bad_files += usize::from(added + refused == 0);
            useful.extend((added > 0).then(|| file.canonicalize().ok()));
        }
        for path in &self.games {
            let mut files = walk([path], encoding)?.into_iter();
            if !files.any(|found| useful.contains(&found.path.canonicalize().ok())) {
                return Err(failure(format!("{} holds no game that can be read", path.display())));
            }
        }
        // It lives as long as the process, so replies can borrow from it.
        let archive: &Archive = Box::leak(builder.finish().into());
        Ok(Library { archive, games: archive.games(), bad_games, bad_files })
    }
}

/// What one file came to.
#[derive(Default)]
struct Reading {
    added: usize,
    refused: usize,
    first_fault: Option<String>,
    guess: Option<String>,
}

impl Reading {
    fn failed(fault: String) -> Self {
        Self { first_fault: Some(fault), ..Self::default() }
    }
}

fn read(file: &Path, encoding: Option<Encoding>, builder: &mut ArchiveBuilder) -> io::Result<Reading> {
    let records = match Records::open_with(fs::read(file)?, None, encoding) {
        Ok(records) => records.with_names_beside(file)?,
        Err(error) => return Ok(Reading::failed(error.to_string())),
    };
    // Replaying the games takes about as long as indexing them, so it has a thread of its own.
    thread::scope(|scope| {
        let (mut reading, mut games) =
            (Reading { guess: guess_in(&records), ..Reading::default() }, records.games());
        let shares = iter::from_fn(move || {
            Some(games.by_ref().take(256).collect::<Vec<_>>()).filter(|share| !share.is_empty())
        });
        for record in shares.readahead_scoped(scope).flatten() {
            match record {
                Ok(record) => {
                    builder.add(record).map_err(io::Error::other)?;
                    reading.added += 1;
                }
                Err(error) => {
                    reading.refused += 1;
                    reading.first_fault.get_or_insert_with(|| error.to_string());
                }
            }
        }
        Ok(reading)
    })
}
