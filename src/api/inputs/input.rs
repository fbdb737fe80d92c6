//! What every kind of input provides.

use crate::{
    api::{fields::Fields, problem::Problem},
    notation::Encoding,
};

/// What an operation works on.
pub trait Input: Sized + Send + 'static {
    const BODY: Body = Body::Json;
    /// The fields of a request that give it.
    const FIELDS: &[InputField];

    /// There is a `file` only if [`BODY`](Self::BODY) allows one.
    fn read(fields: &Fields<'_>, file: Option<Vec<u8>>) -> Result<Self, Problem>;

    /// That of its file, unless that is Unicode.
    fn legacy_encoding(&self) -> Option<Encoding> {
        None
    }

    /// The most memory that it takes while it is worked on, if that may be more than a few kilobytes.
    fn size_in_memory(&self) -> usize {
        0
    }
}

/// What the body of a request may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Json,
    /// That, or the text of a contest problem.
    JsonOrText,
    /// That, or a file of games, which may be JSON too.
    JsonOrGames,
}

/// One of an input's fields, as the OpenAPI document and `--help` describe it.
#[derive(Clone, Copy)]
pub struct InputField {
    pub name: &'static str,
    pub about: &'static str,
    pub shape: Shape,
}

/// What a field holds in JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Board,
    Move,
    Moves,
    Format,
    Word,
    /// What could be the whole body instead.
    File,
    Strings,
    Tags,
}

impl Input for () {
    const FIELDS: &[InputField] = &[];

    fn read(_: &Fields<'_>, _: Option<Vec<u8>>) -> Result<Self, Problem> {
        Ok(())
    }
}
