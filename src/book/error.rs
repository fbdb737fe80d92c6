use std::io;

use super::origin::Origin;

/// A file cannot be used as a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its case")]
pub enum BookError {
    #[error("this is not an opening book; expected one of ours, Edax's .dat or Egaroucid's .egbk3")]
    Unknown,
    #[error("this book of {origin} has format version {found}, and only version {known} can be read")]
    Version { origin: Origin, found: u8, known: u8 },
    #[error("the book is damaged: {0}; get it again, or restore a copy")]
    Damaged(&'static str),
    #[error("this book is from {0}, and lacks the values of most moves; only our own can be grown or merged")]
    Foreign(Origin),
    #[error("another command is writing this book; wait for it to end")]
    Busy,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn require_own(origin: Origin) -> Result<(), BookError> {
    if origin == Origin::Own { Ok(()) } else { Err(BookError::Foreign(origin)) }
}

pub fn require_version(origin: Origin, found: u8, known: u8) -> Result<(), BookError> {
    if found == known { Ok(()) } else { Err(BookError::Version { origin, found, known }) }
}
