//! PGN: `[Name "value"]` tags, then numbered moves with comments and variations, then a result.

mod read;
mod tag;
mod write;

pub use read::{drafts, recognises};
pub use write::write;
