//! The games in a command's input, which may be many files.

use std::path::{Path, PathBuf};

use super::{
    arguments::RecordFlags,
    error::{Error, warn},
    input::{self, Source},
};
use crate::{
    api::{
        Code, Operation, Request,
        inputs::{guess_in, no_game},
        operations::replay::Replay,
    },
    notation::{
        Encoding, Format, Record, Records,
        records::{Writer, moves_in},
        text::quote,
    },
};

/// Further faults are only counted.
const MOST_REPORTED: usize = 20;

/// Each with its number.
pub type Games<'a> = &'a mut dyn Iterator<Item = (usize, Record)>;

/// A file of games, or a saved request with options of its own.
pub fn open<O: Operation<Input = Records<'static>>>(
    path: Option<&Path>,
    format: Option<Format>,
    encoding: Option<Encoding>,
) -> Result<(Source, Request<O>), Error> {
    let (source, bytes) = input::read_argument(path)?;
    let query = [
        format.map(|format| format!("format={format}")),
        encoding.map(|encoding| format!("encoding={encoding}")),
    ];
    let query = query.into_iter().flatten().collect::<Vec<_>>().join("&");
    let mut request = Request::<O>::read(&query, bytes).map_err(source.blame())?;
    if let Some(guess) = guess_in(&request.input).filter(|_| encoding.is_none()) {
        warn(format!("{}: {guess}", source.name));
    }
    if let Some(path) = path.filter(|path| path.is_file()) {
        request.input = request.input.with_names_beside(path).map_err(|error| source.unreadable(&error))?;
    }
    Ok((source, request))
}

/// Says what the file that was written lacks.
pub fn name_losses(writer: &Writer) {
    if !writer.left_out.is_empty() {
        warn(format!(
            "left out of the {}: {}",
            writer.format,
            Vec::from_iter(writer.left_out.iter().copied()).join("; ")
        ));
    }
}

/// The games of several files, numbered from 1 through them all.
pub struct Shelf<'a> {
    flags: &'a RecordFlags,
    /// `None` is standard input.
    paths: Vec<Option<PathBuf>>,
    games: usize,
    pub failures: Failures,
}

#[derive(Default)]
pub struct Failures(usize);

impl Failures {
    pub fn add(&mut self, error: &Error) {
        if self.0 < MOST_REPORTED {
            error.report();
        }
        self.0 += 1;
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

impl<'a> Shelf<'a> {
    pub fn new(flags: &'a RecordFlags) -> Result<Self, Error> {
        let words: Option<Vec<_>> =
            flags.inputs.iter().map(|input| input.to_str().filter(|_| !input.exists())).collect();
        let paths = match (&flags.inputs[..], words.map(|words| words.join(" "))) {
            ([], _) => vec![None],
            ([only], _) if !only.is_dir() => vec![Some(only.clone())],
            // Moves with spaces between them, and no quotes.
            (_, Some(text)) if moves_in(&text).is_ok() => vec![Some(text.into())],
            (inputs, _) => input::files(inputs, flags.encoding.label)?.into_iter().map(Some).collect(),
        };
        Ok(Self { flags, paths, games: 0, failures: Failures::default() })
    }

    /// The only file, if there is just one.
    pub fn only<O: Operation<Input = Records<'static>>>(
        &self,
    ) -> Result<Option<(Source, Request<O>)>, Error> {
        if let [only] = &self.paths[..] { self.open(only.as_deref()).map(Some) } else { Ok(None) }
    }

    fn open<O: Operation<Input = Records<'static>>>(
        &self,
        path: Option<&Path>,
    ) -> Result<(Source, Request<O>), Error> {
        let (source, request) = open::<O>(path, self.flags.format, self.flags.encoding.label)?;
        if source.is_argument && request.input.games().next().is_none() {
            let word = quote(request.input.text());
            return Err(source.blame()(
                Code::InvalidGame.because(format!("{word} is neither a file nor a game such as f5d6c3")),
            ));
        }
        Ok((source, request))
    }

    /// Reads one file at a time and gives `work` its games. What is wrong is reported, and stops nothing else.
    pub fn go_through(
        &mut self,
        mut work: impl FnMut(&Records<'static>, Games<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for path in self.paths.clone() {
            match self.open::<Replay>(path.as_deref()) {
                Ok((source, Request { input, .. }))
                    if self.paths.len() > 1 && input.games().next().is_none() =>
                {
                    self.failures.add(&source.blame()(no_game()));
                }
                Ok((source, Request { input, .. })) => work(&input, &mut self.games_of(&source, &input))?,
                Err(error) if self.paths.len() == 1 => return Err(error),
                Err(error) => self.failures.add(&error),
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
            let record =
                record.map_err(|error| self.failures.add(&source.blame()(Code::InvalidGame.because(error))));
            Some((self.games, record.ok()?))
        })
    }

    /// Fails if anything did, or if there was nothing to do.
    pub fn finish(self) -> Result<(), Error> {
        let source_name = "the input".into();
        match (self.games, self.failures.0) {
            (0, 0) => Err(Error::Refused { source_name, problem: no_game() }),
            (_, 0) => Ok(()),
            (_, count) => Err(Error::Partly { source_name, count, things: "games or files" }),
        }
    }
}
