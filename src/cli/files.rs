//! A command's input as files of games or positions: an argument, standard input, or any number of files and folders.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    error::{Error, warn},
    input::{self, Source},
};
use crate::{
    api::inputs::with_boards,
    notation::{
        Encoding, Format, Records,
        records::{Files, Unopened, moves_in},
    },
    rules::Color,
};

pub struct Opened {
    pub source: Source,
    pub file: Records<'static>,
}

impl Opened {
    /// With a game for each of its boards. `to_move` is for those that name no side.
    pub fn with_boards(self, to_move: Option<Color>) -> Result<Self, Error> {
        let Self { source, file } = self;
        let file = with_boards(file, to_move).map_err(source.blame())?;
        Ok(Self { source, file })
    }
}

/// Opens one file at a time, with a warning for whatever is skipped and for an encoding that is guessed.
pub struct Inputs {
    /// An input that is not a folder, and is alone, is opened at once.
    only: Option<Opened>,
    several: Option<Files>,
    encoding: Option<Encoding>,
}

impl Inputs {
    /// With no `paths`, it is standard input.
    pub fn open(
        paths: &[PathBuf],
        format: Option<Format>,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let only = |path: Option<&Path>| {
            Ok(Self { only: Some(open_one(path, format, encoding)?), several: None, encoding })
        };
        match paths {
            [] => only(None),
            [path] if !path.is_dir() => only(Some(path)),
            _ if let Some(moves) = unquoted_moves(paths) => only(Some(moves.as_ref())),
            [first, ..] => {
                let files = Files::new(paths, format, encoding)?;
                let has_none = files.are_all_skipped();
                let inputs = Self { only: None, several: Some(files), encoding };
                if has_none {
                    // This gives the warnings, which say why.
                    inputs.for_each(drop);
                    return Err(io::Error::other(format!(
                        "{}: the folder has no file to read",
                        first.display()
                    ))
                    .into());
                }
                Ok(inputs)
            }
        }
    }

    /// The file, if there can be no others and it has yet to be taken.
    pub fn only(&self) -> Option<&Opened> {
        self.only.as_ref()
    }

    /// Has `change` make something else of the [only](Self::only) file, if there is one.
    pub fn change_only(
        mut self,
        change: impl FnOnce(Opened) -> Result<Opened, Error>,
    ) -> Result<Self, Error> {
        self.only = self.only.map(change).transpose()?;
        Ok(self)
    }

    pub fn are_several(&self) -> bool {
        self.several.is_some()
    }

    fn next_of_several(&mut self) -> Option<Result<Opened, Error>> {
        self.several.as_mut()?.find_map(|(path, file)| {
            let source = Source::file(&path);
            match file {
                Ok(file) => Some(Ok(Opened { source, file })),
                Err(Unopened::Unreadable(error)) => Some(Err(source.unreadable(&error).into())),
                Err(Unopened::NotGames(error)) => Some(Err(source.blame()(error.into()))),
                Err(skipped @ Unopened::Skipped(_)) => {
                    warn(format!("{}: {skipped}", source.name));
                    None
                }
            }
        })
    }
}

impl Iterator for Inputs {
    type Item = Result<Opened, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.only.take().map(Ok).or_else(|| self.next_of_several())?;
        if let Ok(Opened { source, file }) = &next
            && let Some(guess) = file.guess().filter(|_| self.encoding.is_none())
        {
            warn(format!("{}: {guess}", source.name));
        }
        Some(next)
    }
}

/// Moves with spaces between them and no quotes, which the shell has made into several arguments.
fn unquoted_moves(paths: &[PathBuf]) -> Option<String> {
    let words: Option<Vec<_>> = paths.iter().map(|path| path.to_str().filter(|_| !path.exists())).collect();
    Some(words?.join(" ")).filter(|text| moves_in(text).is_ok())
}

fn open_one(
    path: Option<&Path>,
    format: Option<Format>,
    encoding: Option<Encoding>,
) -> Result<Opened, Error> {
    let (source, bytes) = input::read_argument(path)?;
    let mut file =
        Records::open_with(bytes, format, encoding).map_err(|error| source.blame()(error.into()))?;
    if let Some(path) = path.filter(|path| path.is_file()) {
        file = file.with_names_beside(path).map_err(|error| source.unreadable(&error))?;
    }
    Ok(Opened { source, file })
}
