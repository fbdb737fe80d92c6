//! Game records.
//!
//! Each format's module turns its syntax into [`Draft`](draft::Draft)s, one at a time, and [`replay`] alone
//! decides whether a draft is a game. [`formats`] lists them.

mod commentary;
mod date;
mod draft;
mod error;
mod file;
#[cfg(feature = "server")]
mod files;
mod formats;
mod movetext;
mod names;
mod record;
mod replay;
mod scanner;
mod shelf;
mod syntax;
mod tags;
mod verdict;
mod writer;

pub use commentary::{Annotation, Step};
#[cfg(feature = "api")]
pub use draft::{LEAST_TAG_BYTES, MAX_TAG_BYTES};
pub use error::{FileError, GameError, NotOneGame};
pub use file::Records;
pub use formats::{Format, NotAFormat};
#[cfg(feature = "api")]
pub use movetext::moves_in;
pub use record::{Note, Record};
pub use shelf::files_in;
#[cfg(feature = "server")]
pub use {
    files::{Files, Unopened},
    movetext::count_squares,
    shelf::walk,
    writer::Writer,
};
