//! The positions in a command's input: a board, a list of them, or where games end.

use std::path::Path;

use super::{
    error::Error,
    input::{self, Source},
    records::{self, Opened},
};
use crate::{
    api::{Code, Problem, inputs::no_game, operations::replay::Replay},
    notation::{
        BoardError, Encoding, Records,
        positions::{self, Kind, Place, PositionsError},
    },
    rules::Color,
};

/// Those of one file. There is at least one, but in an endgame list.
pub struct Places {
    pub source: Source,
    pub file: Records<'static>,
    pub kind: Kind,
    pub places: Vec<Place>,
    is_in_folder: bool,
}

impl Places {
    /// Of a file, an argument or standard input, or of each file in a folder.
    pub fn read(
        input: Option<&Path>,
        to_move: Option<Color>,
        encoding: Option<Encoding>,
    ) -> Result<Vec<Self>, Error> {
        let is_in_folder = input.is_some_and(Path::is_dir);
        let read = |path: Option<&Path>| {
            let Opened { source, file, .. } = records::open::<Replay>(path, None, encoding, None)?;
            let (kind, places) = positions::read(&file, to_move).map_err(problem).map_err(source.blame())?;
            Ok(Self { source, file, kind, places, is_in_folder })
        };
        match input.filter(|_| is_in_folder) {
            Some(folder) => input::files(&[folder], encoding)?.iter().map(|path| read(Some(path))).collect(),
            None => Ok(vec![read(input)?]),
        }
    }

    /// Whether the command has only one position to answer for.
    pub fn is_single(&self) -> bool {
        self.places.len() == 1 && !self.is_in_folder
    }

    /// What the numbers of its places count.
    pub fn unit(&self) -> &'static str {
        if self.kind == Kind::Games { "game" } else { "line" }
    }

    /// Its name, if it is one of several files.
    pub fn file_name(&self) -> Option<&str> {
        self.is_in_folder.then_some(&self.source.name)
    }

    /// What tells a position from the others, if there are any.
    pub fn label(&self, place: &Place) -> Option<String> {
        let file = self.file_name().map(|name| format!("{name}, ")).unwrap_or_default();
        (!self.is_single()).then(|| format!("{file}{} {}", self.unit(), place.number))
    }

    /// Makes a problem that of one position.
    pub fn blame(&self, place: &Place) -> impl Fn(Problem) -> Error {
        let place = (self.places.len() > 1).then(|| format!("{} {}: ", self.unit(), place.number));
        move |problem| {
            self.source.blame()(problem.code.because(place.clone().unwrap_or_default() + &problem.detail))
        }
    }
}

fn problem(error: PositionsError) -> Problem {
    match error {
        PositionsError::Empty => {
            Code::InvalidRequest.because("it is empty; expected a board, OBF lines or games")
        }
        PositionsError::Unknown(text) => Code::InvalidRequest.because(format!(
            "{text} is not a file, a board, a transcript such as f5d6 or an opening such as Tiger"
        )),
        PositionsError::Board(error, line) => {
            let advice = if error == BoardError::NoSide { ", or give --to-move" } else { "" };
            line.into_iter().fold(Code::InvalidBoard.because(format!("{error}{advice}")), Problem::on_line)
        }
        PositionsError::List(error) => Problem::from_line(error, Code::InvalidRequest),
        PositionsError::Game(error) => error.into(),
        PositionsError::NoGame => no_game(),
        PositionsError::StrayMoves(refusal) => Code::IllegalMove
            .because(format!("the moves beside the board neither lead to it nor go on from it: {refusal}")),
        PositionsError::NeedlessSide => {
            Code::InvalidRequest.because("--to-move is for a bare board, and this input says who moves")
        }
    }
}
