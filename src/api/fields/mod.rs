//! The one way from JSON, a query or flags to an operation's types.
//!
//! A value stays as it was written until the type of its field asks for it. So `007` in a query is a name to
//! `player` and a number to `seed`, and nothing is typed by how it looks.

mod given;
mod list;
mod object;

pub use given::Given;
pub use list::{Fields, missing};
#[cfg(feature = "server")]
pub use list::{MAX_JSON_BYTES, MAX_JSON_DEPTH};
pub use object::for_each_member;
