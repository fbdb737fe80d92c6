//! What is known of a position from other games: the name of its opening, and how games went on from it.

mod archive;
#[cfg(feature = "server")]
mod files;
mod index;
mod openings;
mod players;

pub use archive::{Archive, ArchiveBuilder, ArchiveFull, Continuation, Example, Filter, Findings, Tally};
#[cfg(feature = "server")]
pub(crate) use files::{Loaded, load};
pub use openings::{opening_at, opening_named, opening_of};
pub use players::has_words;
