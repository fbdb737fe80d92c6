//! An archive from files and folders of games.

use std::{
    fs, io, iter,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use serde::Serialize;
use utoipa::ToSchema;

use super::{Archive, ArchiveBuilder};
use crate::notation::{
    Encoding, Records,
    records::{Found, walk},
};

/// What `--games` gave the explorer.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[schema(as = Archive)]
pub struct Loaded {
    pub games: usize,
    /// Those that could not be replayed, and were left out.
    pub bad_games: usize,
    /// Those in a folder that hold no game at all.
    pub bad_files: usize,
}

/// `warn` hears of each file that has something wrong, or whose encoding is guessed. A path that gives no game at
/// all is an error.
pub fn load(
    paths: &[PathBuf],
    encoding: Option<Encoding>,
    mut warn: impl FnMut(&Path, &str),
) -> io::Result<(Archive, Loaded)> {
    let (mut builder, mut loaded, mut useful) = (ArchiveBuilder::default(), Loaded::default(), Vec::new());
    for Found { path: file, skipped } in walk(paths, encoding)? {
        let reading = match skipped {
            Some(reason) => Ok(Reading::failed(format!("skipped: {reason}"))),
            None => read(&file, encoding, &mut builder),
        };
        let Reading { added, refused, first_fault, guess } =
            reading.map_err(|error| io::Error::other(format!("{}: {error}", file.display())))?;
        guess.iter().filter(|_| encoding.is_none() && added > 0).for_each(|guess| warn(&file, guess));
        match first_fault {
            Some(first) if refused > 0 => warn(&file, &format!("{refused} left out, starting with {first}")),
            Some(fault) => warn(&file, &fault),
            None if added == 0 => warn(&file, "it holds no game"),
            None => {}
        }
        loaded.games += added;
        loaded.bad_games += refused;
        loaded.bad_files += usize::from(added + refused == 0);
        useful.extend((added > 0).then(|| file.canonicalize().ok()));
    }
    for path in paths {
        if !walk([path], encoding)?.iter().any(|found| useful.contains(&found.path.canonicalize().ok())) {
            return Err(io::Error::other(format!("{} holds no game that can be read", path.display())));
        }
    }
    Ok((builder.finish(), loaded))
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
            (Reading { guess: records.guess(), ..Reading::default() }, records.games());
        let mut shares = iter::from_fn(move || {
            Some(Vec::from_iter(games.by_ref().take(256))).filter(|share| !share.is_empty())
        });
        let (sender, replayed) = mpsc::sync_channel(1);
        scope.spawn(move || shares.try_for_each(|share| sender.send(share).ok()));
        for record in replayed.into_iter().flatten() {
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
