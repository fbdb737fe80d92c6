//! An archive from files and folders of games.

use std::{
    collections::HashSet,
    io, iter,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use serde::Serialize;
use utoipa::ToSchema;

use super::archive::{Archive, ArchiveBuilder, ArchiveFull};
use crate::notation::{
    Encoding, GameError, Records,
    records::{Files, Unopened, walk},
};

/// Games go from one thread to the other this many at a time.
const SHARE: usize = 256;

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
    let mut builder = ArchiveBuilder::default();
    let mut loaded = Loaded::default();
    let mut useful = HashSet::new();
    for (path, records) in Files::new(paths, None, encoding)? {
        let fatal = |error: &dyn std::error::Error| io::Error::other(format!("{}: {error}", path.display()));
        let records = match records {
            Ok(records) => records,
            Err(Unopened::Unreadable(error)) => return Err(fatal(&error)),
            Err(fault) => {
                warn(&path, &fault.to_string());
                loaded.bad_files += 1;
                continue;
            }
        };
        let Added { good, bad, first_error } = add(&records, &mut builder).map_err(|full| fatal(&full))?;
        if let Some(guess) = records.guess().filter(|_| encoding.is_none() && good > 0) {
            warn(&path, &guess);
        }
        if let Some(first) = first_error {
            warn(&path, &format!("{bad} left out, starting with {first}"));
        } else if good == 0 {
            warn(&path, "it holds no game");
            loaded.bad_files += 1;
        }
        loaded.games += good;
        loaded.bad_games += bad;
        if good > 0 {
            useful.insert(path.canonicalize().ok());
        }
    }
    for path in paths {
        if !walk([path], encoding)?.iter().any(|found| useful.contains(&found.path.canonicalize().ok())) {
            return Err(io::Error::other(format!("{} holds no game that can be read", path.display())));
        }
    }
    Ok((builder.finish(), loaded))
}

/// The games of one file.
#[derive(Default)]
struct Added {
    good: usize,
    bad: usize,
    first_error: Option<GameError>,
}

fn add(records: &Records<'_>, builder: &mut ArchiveBuilder) -> Result<Added, ArchiveFull> {
    let mut games = records.games();
    let mut shares = iter::from_fn(move || {
        let share = Vec::from_iter(games.by_ref().take(SHARE));
        (!share.is_empty()).then_some(share)
    });
    // Replaying the games takes about as long as indexing them, so it has a thread of its own.
    thread::scope(|scope| {
        let (sender, replayed) = mpsc::sync_channel(1);
        scope.spawn(move || shares.try_for_each(|share| sender.send(share).ok()));
        let mut added = Added::default();
        for record in replayed.into_iter().flatten() {
            match record {
                Ok(record) => {
                    builder.add(record)?;
                    added.good += 1;
                }
                Err(error) => {
                    added.bad += 1;
                    added.first_error.get_or_insert(error);
                }
            }
        }
        Ok(added)
    })
}
