//! Opening books: positions, each with the values of its moves.
//!
//! A move that leads to another position of the book is worth what that position is. Any other has a value of its
//! own, from a search. So a parent never contradicts its child, by whatever order of moves or reflection that is
//! reached. An [`Engine`](crate::search::Engine) asks its books before it searches.

mod bytes;
mod edax;
mod egaroucid;
mod error;
#[cfg(feature = "server")]
mod file;
mod foreign;
mod graph;
mod key;
mod origin;
mod own;
mod read;

pub use error::BookError;
#[cfg(feature = "server")]
pub use file::BookFile;
pub use graph::Book;
pub(crate) use graph::Leaf;
pub use origin::Origin;
