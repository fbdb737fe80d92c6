//! What a format's module provides.

use super::{draft::Draft, error::FileError, record::Record};
use crate::{notation::watch::Watch, rules::Game};

pub type Drafts<'a> = Box<dyn Iterator<Item = Draft> + Send + 'a>;

/// Gives a game as whole lines. It is told of the game before it in the file.
pub type Write = fn(&Record, Option<&Game>) -> String;

#[derive(Clone, Copy)]
pub enum Syntax {
    Text {
        recognises: fn(&str) -> bool,
        read: fn(&str, Watch) -> Drafts<'_>,
        write: Option<Write>,
    },
    Binary {
        /// From the first bytes of a file, and its length.
        recognises: fn(&[u8], u64) -> bool,
        /// Fails if the header is damaged.
        read: fn(&[u8], Watch) -> Result<Drafts<'_>, FileError>,
    },
}
