//! The positions in a command's input: a board, a list of them, or where games end.

use super::{
    arguments::PositionFlags,
    error::Error,
    files::{Inputs, Opened},
    input::Source,
};
use crate::{
    api::{Code, Problem, inputs::no_game},
    http::EncodingFlag,
    notation::{
        Records,
        position_list::Side,
        positions::{self, Kind, Place, PositionsError},
    },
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
    pub fn read(flags: &PositionFlags, encoding: EncodingFlag) -> Result<Vec<Self>, Error> {
        let inputs = Inputs::open(flags.input.as_slice(), None, encoding.label)?;
        let is_in_folder = inputs.are_several();
        let to_move = Side { color: flags.to_move, must_agree: true };
        let read = |Opened { source, file }| {
            let (kind, places) = positions::read(&file, to_move).map_err(problem).map_err(source.blame())?;
            Ok(Self { source, file, kind, places, is_in_folder })
        };
        inputs.map(|input| input.and_then(read)).collect()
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

/// Each position, with the file that it is from.
pub fn each_place(files: &[Places]) -> impl Iterator<Item = (&Places, &Place)> {
    files.iter().flat_map(|file| file.places.iter().map(move |place| (file, place)))
}

fn problem(error: PositionsError) -> Problem {
    match error {
        PositionsError::Empty => {
            Code::InvalidRequest.because("it is empty; expected a board, OBF lines or games")
        }
        PositionsError::Unknown(text) => Code::InvalidRequest.because(format!(
            "{text} is not a file, a board, a transcript such as f5d6 or an opening such as Tiger"
        )),
        PositionsError::Fault(fault) => fault.into(),
        PositionsError::Game(error) => error.into(),
        PositionsError::NoGame => no_game(),
        PositionsError::NeedlessSide => {
            Code::InvalidRequest.because("--to-move is for a bare board, and this input says who moves")
        }
    }
}
