//! Reading and writing positions and games, in the ways that people and programs spell them.
//!
//! [`Position`](crate::Position), [`Board`](crate::Board), [`Color`](crate::Color) and [`Move`](crate::Move)
//! are read with [`str::parse`] and written with `Display`.
//!
//! ```
//! use othello::Position;
//!
//! let position: Position = "
//!       a b c d e f g h
//!     1 . . . . . . . .
//!     2 . . . . . . . .
//!     3 . . . . . . . .
//!     4 . . . O X . . .
//!     5 . . . X X X . .
//!     6 . . . . . . . .
//!     7 . . . . . . . .
//!     8 . . . . . . . .
//!     White to move"
//!     .parse()?;
//! assert_eq!(position.to_string(), "---------------------------OX------XXX-------------------------- O");
//! # Ok::<(), othello::notation::BoardError>(())
//! ```
//!
//! The feature `records` adds files of games: start at `Records`. `docs/formats.md` gives every format in full.

pub(crate) mod board;
#[cfg(feature = "api")]
pub(crate) mod board_file;
#[cfg(feature = "records")]
mod comments;
#[cfg(feature = "api")]
pub(crate) mod contest;
#[cfg(feature = "records")]
pub(crate) mod encoding;
#[cfg(feature = "records")]
mod lexer;
#[cfg(feature = "api")]
pub(crate) mod position_list;
#[cfg(feature = "api")]
pub(crate) mod positions;
#[cfg(feature = "records")]
pub(crate) mod records;
#[cfg(feature = "serde")]
mod serde;
pub(crate) mod text;
#[cfg(feature = "records")]
pub(crate) mod watch;

pub use board::{BoardError, NotAColor, read_position};
#[cfg(feature = "records")]
pub use {
    encoding::{Encoding, EncodingError, NotAnEncoding},
    records::{
        About, Annotation, Ending, FileError, Format, GameError, NotAFormat, NotOneGame, Note, Outcome,
        Record, Records, Step, files_in,
    },
};
