//! The types of fields that several operations have.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::{Code, JSON, Problem, TEXT};
use crate::notation::{Format, text::quote};

/// For error messages: short, and safe to print.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        Value::String(text) => quote(text),
        _ => value.to_string().trim_end_matches(".0").into(),
    }
}

pub fn unexpected(value: &Value, expected: &str) -> Problem {
    Code::InvalidRequest.because(format!("expected {expected}, not {}", describe(value)))
}

/// `example` says what the field should hold.
pub fn missing(name: &str, example: &str) -> Problem {
    Code::InvalidRequest.because(format!("{name} is missing; give {example}")).in_field(name)
}

/// A string, read by its type's `FromStr`.
#[derive(Clone, Copy)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        String::deserialize(json)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// A whole number, also when it is written as `3.0`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Whole<const LEAST: i64, const MOST: i64 = { i64::MAX }>(pub i64);

/// In milliseconds. [`Context`](super::Context) holds it to the server's limit.
pub type TimeLimit = Whole<1>;
pub type Seed = Whole<0, { u32::MAX as i64 }>;

impl<const LEAST: i64, const MOST: i64> TryFrom<Value> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        number.filter(|number| (LEAST..=MOST).contains(number)).map(Self).ok_or_else(|| {
            let most = if MOST == i64::MAX { String::new() } else { format!(" to {MOST}") };
            format!("expected a whole number from {LEAST}{most}, not {}", describe(&value))
        })
    }
}

impl<const LEAST: i64, const MOST: i64> PartialSchema for Whole<LEAST, MOST> {
    fn schema() -> RefOr<Schema> {
        let most = Some(MOST).filter(|&most| most < i64::MAX);
        ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(LEAST)).maximum(most).into()
    }
}

impl<const LEAST: i64, const MOST: i64> ToSchema for Whole<LEAST, MOST> {
    fn name() -> Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }
}

/// The reply as JSON, or its games as a file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RecordOutput {
    Json,
    Transcript,
    Pgn,
    Ggf,
    Sgf,
}

impl RecordOutput {
    /// `None` for JSON.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Json => None,
            Self::Transcript => Some(Format::Transcript),
            Self::Pgn => Some(Format::Pgn),
            Self::Ggf => Some(Format::Ggf),
            Self::Sgf => Some(Format::Sgf),
        }
    }

    pub fn media_type(self) -> &'static str {
        if self == Self::Json { JSON } else { TEXT }
    }
}
