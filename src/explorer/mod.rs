//! What is known of a position from other games: the name of its opening, and how games went on from it.

mod archive;
#[cfg(feature = "server")]
mod files;
mod filter;
mod index;
mod name;
mod openings;
mod players;

pub use archive::{Archive, ArchiveBuilder, ArchiveFull, Continuation, Example, Findings, Tally};
#[cfg(feature = "server")]
pub(crate) use files::{Loaded, load};
pub use filter::{Filter, PlayerGames, Selection};
pub use name::Name;
pub use openings::{opening_at, opening_named, opening_of};
