//! What proofs have found so far, kept apart from the tables so that it can be watched, saved and resumed.

mod error;
#[cfg(feature = "server")]
mod file;
mod format;
mod page;
mod pages;
mod progress;

pub use error::NotebookError;
#[cfg(feature = "server")]
pub use file::NotebookFile;
pub use page::{Answer, Goal, Page, Stage};
pub use pages::Notebook;
pub use progress::Progress;
