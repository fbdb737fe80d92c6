//! The kinds of reply, and how their parts are written.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::notation::Format;

pub const JSON: &str = "application/json";
pub const JSON_LINES: &str = "application/x-ndjson";
pub const TEXT: &str = "text/plain; charset=utf-8";
/// Server-sent events, which hold the reply as it improves.
pub const EVENTS: &str = "text/event-stream";

pub type Output<'a> = BufWriter<&'a mut dyn Write>;

/// The reply as JSON, with the comments and variations of its games if it is a `tree`; or its games as a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the format of its name")]
pub enum RecordOutput {
    Json,
    Tree,
    Transcript,
    Pgn,
    Ggf,
    Sgf,
}

impl RecordOutput {
    /// `None` for JSON.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Json | Self::Tree => None,
            Self::Transcript => Some(Format::Transcript),
            Self::Pgn => Some(Format::Pgn),
            Self::Ggf => Some(Format::Ggf),
            Self::Sgf => Some(Format::Sgf),
        }
    }

    pub(super) fn media_type(self) -> &'static str {
        if self.format().is_some() { TEXT } else { JSON }
    }
}

/// Writes `reply` as one line of JSON.
pub fn write_json(output: &mut impl Write, reply: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, reply)?;
    output.write_all(b"\n")
}

/// Writes tags as one object.
pub fn as_object<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, value)))
}

/// Writes a value as the string that it prints as, without building that string.
pub fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// The same, or null.
pub fn as_text_or_null<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => serializer.collect_str(value),
        None => serializer.serialize_none(),
    }
}
