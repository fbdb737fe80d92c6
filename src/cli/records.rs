//! The games in a command's input, which may be many files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    arguments::RecordFlags,
    error::Error,
    input::{self, Source},
};
use crate::{
    api::{Code, Input, Operation, Request, inputs::no_game, operations::replay::Replay},
    notation::{EncodingError, FileError, Format, Record, Records, files_in, records::moves_in, text::quote},
};

/// Further faults are only counted.
const MOST_REPORTED: usize = 20;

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
    let mut request: Request<O> = read().map_err(source.blame())?;
    if source.is_argument && request.input.games().next().is_none() {
        let word = quote(&path.unwrap_or(Path::new("")).to_string_lossy());
        return Err(source.blame()(
            Code::InvalidGame.because(format!("{word} is neither a file nor a game such as f5d6c3")),
        ));
    }
    if let Some(path) = path.filter(|path| path.is_file()) {
        request.input = request.input.with_names_beside(path).map_err(|error| source.unreadable(&error))?;
    }
    Ok((source, request))
}

fn is_binary(path: &Path) -> bool {
    fs::read(path)
        .is_ok_and(|bytes| matches!(Records::open(bytes), Err(FileError::Encoding(EncodingError::Binary))))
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
        let words: Option<Vec<_>> =
            flags.inputs.iter().map(|input| input.to_str().filter(|_| !input.exists())).collect();
        let paths = match (&flags.inputs[..], words.map(|words| words.join(" "))) {
            ([], _) => vec![None],
            ([only], _) if !only.is_dir() => vec![Some(only.clone())],
            // Moves with spaces between them, and no quotes.
            (_, Some(text)) if moves_in(&text).is_ok() => vec![Some(text.into())],
            (inputs, _) => files_in(inputs)?.into_iter().map(Some).collect(),
        };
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
                Ok((source, request)) => {
                    let games_before = self.games;
                    work(&mut self.games_of(&source, &request.input))?;
                    if self.games == games_before && self.paths.len() > 1 {
                        self.fail(&source.blame()(no_game()));
                    }
                }
                Err(error) if self.paths.len() == 1 => return Err(error),
                // Folders of games also hold pictures and indexes.
                Err(error) if path.as_deref().is_some_and(is_binary) => error.report(),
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
        if self.failures < MOST_REPORTED {
            error.report();
        }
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
