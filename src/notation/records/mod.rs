//! Game records. Three properties hold for every format:
//!
//! 1. A comment changes nothing. Comments are taken out before a [`Format`] is chosen.
//! 2. A bad line spoils no other. It becomes a [`Draft`](draft::Draft) of its own.
//! 3. Moves are played or refused, wherever they stand. A format hands all that it did not use to the [`judge`].

mod about;
mod commentary;
mod date;
mod draft;
mod error;
mod file;
#[cfg(feature = "server")]
mod files;
mod format;
mod formats;
mod judge;
mod keys;
mod leftovers;
mod limits;
mod link;
mod names;
mod note;
mod outcome;
mod record;
mod scanner;
mod shelf;
mod spelling;
mod tags;
mod tree;
mod verdict;
mod writer;
mod written;

pub use about::About;
pub use commentary::{Annotation, Step};
pub use error::{FileError, GameError, NotOneGame};
pub use file::Records;
pub use format::{Format, NotAFormat};
#[cfg(feature = "api")]
pub use limits::{LEAST_TAG_BYTES, MAX_TAG_BYTES};
pub use note::Note;
pub use outcome::{Ending, Outcome, Standing};
pub use record::Record;
pub use shelf::files_in;
#[cfg(feature = "server")]
pub use {
    files::{Files, Unopened},
    shelf::walk,
    writer::Writer,
};

#[cfg(feature = "api")]
pub use {
    super::lexer::moves_in, formats::transcript::starts_with_moves, leftovers::has_moves, note::Critique,
};
