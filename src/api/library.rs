//! The games behind the explorer. They are read once, and never change.

use std::{
    collections::HashSet,
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    explorer::{Archive, ArchiveBuilder},
    notation::{Records, files_in},
};

#[derive(Args, Clone, Debug)]
pub struct GameFiles {
    /// A file or folder of game records for the explorer. It may be given several times
    #[arg(long, env = "OTHELLO_GAMES", value_name = "PATH")]
    games: Vec<PathBuf>,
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
    /// `warn` hears once of each file that has something wrong. A path that gives no game at all is an error.
    pub fn load(&self, mut warn: impl FnMut(&Path, &str)) -> io::Result<Library> {
        let (mut builder, mut bad_games, mut bad_files) = (ArchiveBuilder::default(), 0, 0);
        let mut seen = HashSet::new();
        for path in &self.games {
            let failure = |reason: &dyn Display| io::Error::other(format!("--games: {reason}"));
            let mut has_games = false;
            for file in files_in(path).map_err(|error| failure(&error))? {
                let unreadable = |error| failure(&format!("cannot read {}: {error}", file.display()));
                // A file that is named twice counts once.
                if !seen.insert(file.canonicalize().map_err(unreadable)?) {
                    has_games = true;
                    continue;
                }
                let (added, errors, first_error) = add(&file, &mut builder).map_err(unreadable)?;
                match first_error {
                    Some(first) if errors > 0 => {
                        warn(&file, &format!("{errors} left out, starting with {first}"))
                    }
                    Some(reason) => warn(&file, &reason),
                    None if added == 0 => warn(&file, "it holds no game"),
                    None => {}
                }
                (has_games, bad_games) = (has_games || added > 0, bad_games + errors);
                bad_files += usize::from(added + errors == 0);
            }
            if !has_games {
                return Err(failure(&format!("{} holds no game that can be read", path.display())));
            }
        }
        let archive: &Archive = Box::leak(builder.finish().into());
        Ok(Library { archive, games: archive.games(), bad_games, bad_files })
    }
}

/// How many games were added and how many were not, and the first thing that was wrong.
fn add(file: &Path, builder: &mut ArchiveBuilder) -> io::Result<(usize, usize, Option<String>)> {
    let records = match Records::open(fs::read(file)?) {
        Ok(records) => records.with_names_beside(file)?,
        Err(error) => return Ok((0, 0, Some(error.to_string()))),
    };
    let (mut added, mut errors, mut first_error) = (0, 0, None);
    for record in records.games() {
        match record.map(|record| builder.add(record)) {
            Ok(true) => added += 1,
            Ok(false) => return Err(io::Error::other("the explorer holds at most 8,388,608 games")),
            Err(error) => {
                errors += 1;
                first_error.get_or_insert_with(|| error.to_string());
            }
        }
    }
    Ok((added, errors, first_error))
}
