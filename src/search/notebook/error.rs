use std::io;

/// A file cannot be used as a [`Notebook`](super::Notebook).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its case")]
pub enum NotebookError {
    #[error("this is not a file of saved proofs; give the name of one, or a new name")]
    Unknown,
    #[error("these saved proofs have format version {found}, and only version {known} can be read")]
    Version { found: u8, known: u8 },
    #[error("the saved proofs are damaged: {0}; restore a copy, or start again under a new name")]
    Damaged(&'static str),
    #[error("another command is keeping its proofs in this file; wait for it to end, or give another name")]
    Busy,
    #[error(transparent)]
    Io(#[from] io::Error),
}
