//! The games in a command's input, which may be many files.

use std::path::{Path, PathBuf};

use super::{
    arguments::RecordFlags,
    error::{Error, warn},
    flags::Flags,
    input::{self, Source},
};
use crate::{
    api::{Body, Code, Fields, Operation, inputs::no_game, operations::replay::Replay},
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

/// A file of games. It may be a saved request, with options of its own.
pub struct Opened<O> {
    pub source: Source,
    pub file: Records<'static>,
    pub options: O,
}

pub fn open<O: Operation<Input = Records<'static>>>(
    path: Option<&Path>,
    format: Option<Format>,
    encoding: Option<Encoding>,
    flags: Option<&Flags<O>>,
) -> Result<Opened<O>, Error> {
    let (source, bytes) = input::read_argument(path)?;
    let read = || {
        let mut fields = Fields::of_body(bytes, Body::Records)?;
        format.iter().try_for_each(|format| fields.add_text("format", format.name()))?;
        encoding.iter().try_for_each(|encoding| fields.add_text("encoding", encoding.name()))?;
        flags.iter().try_for_each(|flags| flags.add_to(&mut fields))?;
        fields.read::<O>()
    };
    let (options, mut file) = read().map_err(source.blame())?;
    if let Some(guess) = file.guess().filter(|_| encoding.is_none()) {
        warn(format!("{}: {guess}", source.name));
    }
    if let Some(path) = path.filter(|path| path.is_file()) {
        file = file.with_names_beside(path).map_err(|error| source.unreadable(&error))?;
    }
    Ok(Opened { source, file, options })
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
        flags: &Flags<O>,
    ) -> Result<Option<Opened<O>>, Error> {
        if let [only] = &self.paths[..] {
            self.open(only.as_deref(), Some(flags)).map(Some)
        } else {
            Ok(None)
        }
    }

    fn open<O: Operation<Input = Records<'static>>>(
        &self,
        path: Option<&Path>,
        flags: Option<&Flags<O>>,
    ) -> Result<Opened<O>, Error> {
        let opened = open(path, self.flags.format, self.flags.encoding.label, flags)?;
        if opened.source.is_argument && opened.file.games().next().is_none() {
            let detail = format!("{} is neither a file nor a game such as f5d6c3", quote(opened.file.text()));
            return Err(opened.source.blame()(Code::InvalidGame.because(detail)));
        }
        Ok(opened)
    }

    /// Reads one file at a time and gives `work` its games. What is wrong is reported, and stops nothing else.
    pub fn go_through(
        &mut self,
        mut work: impl FnMut(&Records<'static>, Games<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for path in self.paths.clone() {
            match self.open::<Replay>(path.as_deref(), None) {
                Ok(Opened { source, file, .. }) if self.paths.len() > 1 && file.games().next().is_none() => {
                    self.failures.add(&source.blame()(no_game()));
                }
                Ok(Opened { source, file, .. }) => work(&file, &mut self.games_of(&source, &file))?,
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
