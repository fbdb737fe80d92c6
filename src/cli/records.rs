//! The games in a command's input, which may be many files.

use std::path::{Path, PathBuf};

use super::{
    arguments::RecordFlags,
    error::Error,
    input::{self, Source},
};
use crate::{
    api::{Code, Input, Operation, Request, inputs::no_game, operations::replay::Replay},
    notation::{Format, Record, Records, files_in},
};

/// A file of games, or a saved request with options of its own.
pub fn read<O>(path: Option<&Path>, format: Option<Format>) -> Result<(Source, Request<O>), Error>
where
    O: Operation<Input = Records<'static>> + Default,
{
    let (source, bytes) = input::read_argument(path)?;
    let read = || match format {
        Some(format) if Records::json_in(&bytes)?.is_none() => {
            Ok(Request { input: Records::open_as(bytes, format)?, options: O::default() })
        }
        Some(format) => Request::<O>::read("", bytes)
            .map(|saved| Request { input: saved.input.into_format(format), ..saved }),
        None => Request::read("", bytes),
    };
    let mut request = read().map_err(source.blame())?;
    if let Some(path) = path.filter(|path| path.is_file()) {
        request.input = request.input.with_names_beside(path).map_err(|error| source.unreadable(&error))?;
    }
    Ok((source, request))
}

/// The games of several files, numbered from 1 through them all.
pub struct Shelf {
    /// `None` is standard input.
    paths: Vec<Option<PathBuf>>,
    format: Option<Format>,
    games: usize,
    failures: usize,
}

impl Shelf {
    pub fn new(flags: &RecordFlags) -> Result<Self, Error> {
        let mut paths = Vec::from_iter(flags.inputs.is_empty().then_some(None));
        for input in &flags.inputs {
            paths.extend(
                if input.is_dir() { files_in(input)? } else { vec![input.clone()] }.into_iter().map(Some),
            );
        }
        Ok(Self { paths, format: flags.format, games: 0, failures: 0 })
    }

    /// The only file, if there is just one.
    pub fn only(&self) -> Option<Option<&Path>> {
        if let [only] = &self.paths[..] { Some(only.as_deref()) } else { None }
    }

    /// Reads one file at a time and gives `work` its games. What is wrong is reported, and stops nothing else.
    pub fn go_through(
        &mut self,
        mut work: impl FnMut(&mut dyn Iterator<Item = (usize, Record)>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for path in self.paths.clone() {
            match read::<Replay>(path.as_deref(), self.format) {
                Ok((source, request)) => work(&mut self.games_of(&source, &request.input))?,
                Err(error) if self.paths.len() == 1 => return Err(error),
                Err(error) => self.fail(&error),
            }
        }
        Ok(())
    }

    pub fn games_of(
        &mut self,
        source: &Source,
        records: &Records<'_>,
    ) -> impl Iterator<Item = (usize, Record)> {
        records.games().filter_map(|record| {
            self.games += 1;
            let record = record.map_err(|error| self.fail(&source.blame()(Code::InvalidGame.because(error))));
            Some((self.games, record.ok()?))
        })
    }

    pub fn fail(&mut self, error: &Error) {
        error.report();
        self.failures += 1;
    }

    /// Fails if anything did, or if there was nothing to do.
    pub fn finish(self) -> Result<(), Error> {
        let source_name = "the input".into();
        match (self.games, self.failures) {
            (0, 0) => Err(Error::Refused { source_name, problem: no_game() }),
            (_, 0) => Ok(()),
            (_, count) => Err(Error::Partly { source_name, count, things: "games or files" }),
        }
    }
}
