//! `output`, for the operations that can give their games as a file.

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{operation::JSON, problem::Problem, values::one_of};
use crate::notation::Format;

pub const MEDIA_TYPES: &[&str] = &[JSON, "text/plain; charset=utf-8"];

/// The reply as JSON, or its games as a file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case", try_from = "&RawValue")]
pub enum RecordOutput {
    Json,
    Transcript,
    Pgn,
    Ggf,
    Sgf,
}

/// `None` for JSON, which is the default.
pub fn format_of(output: Option<RecordOutput>) -> Option<Format> {
    match output? {
        RecordOutput::Json => None,
        RecordOutput::Transcript => Some(Format::Transcript),
        RecordOutput::Pgn => Some(Format::Pgn),
        RecordOutput::Ggf => Some(Format::Ggf),
        RecordOutput::Sgf => Some(Format::Sgf),
    }
}

pub fn media_type_of(output: Option<RecordOutput>) -> &'static str {
    MEDIA_TYPES[usize::from(format_of(output).is_some())]
}

impl TryFrom<&RawValue> for RecordOutput {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        one_of(json)
    }
}
