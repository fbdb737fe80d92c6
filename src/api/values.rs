//! The types of fields. Each is made from one raw JSON value, and refuses a wrong one with a [`Problem`].

use std::{borrow::Cow, fmt::Display, str::FromStr};

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::value::RawValue;
use serde_path_to_error::Segment;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

use super::problem::{Code, Problem};
use crate::notation::text::quote;

/// Has serde read a value. A fault keeps the code that its type gave it, and gains its place.
pub fn read<'de, T: Deserialize<'de>>(
    json: impl Deserializer<'de, Error = serde_json::Error>,
) -> Result<T, Problem> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        error.path().iter().rev().fold(Problem::from(error.inner()), |mut problem, segment| match segment {
            Segment::Seq { index } => problem.in_field(index),
            Segment::Map { key } => {
                let within = problem.context.pointer.as_deref().unwrap_or_default();
                // A board's own message says which row is wrong.
                let index = within
                    .trim_start_matches('/')
                    .parse()
                    .ok()
                    .filter(|_| problem.code != Code::InvalidBoard);
                if let Some(index) = index {
                    (problem.detail, problem.context.index) =
                        (format!("{key}[{index}]: {}", problem.detail), Some(index));
                } else if problem.code == Code::InvalidRequest {
                    problem.detail = format!("{key}: {}", problem.detail);
                }
                problem.in_field(key)
            }
            _ => problem,
        })
    })
}

/// A string's content.
pub fn text(json: &RawValue) -> Option<Cow<'_, str>> {
    let written = json.get().strip_prefix('"')?.strip_suffix('"')?;
    if written.contains('\\') { serde_json::from_str(json.get()).ok() } else { Some(written.into()) }
}

/// For error messages: short, and safe to print.
pub fn describe(json: &RawValue) -> String {
    match json.get() {
        raw if raw.starts_with('[') => "an array".into(),
        raw if raw.starts_with('{') => "an object".into(),
        raw if raw.starts_with('"') => quote(text(json).as_deref().unwrap_or(raw)),
        raw => format!("{raw:.40}"),
    }
}

pub fn unexpected(json: &RawValue, expected: impl Display) -> Problem {
    Code::InvalidRequest.because(format!("expected {expected}, not {}", describe(json)))
}

/// `example` says what the field should hold.
pub fn missing(name: &str, example: &str) -> Problem {
    Code::InvalidRequest.because(format!("{name} is missing; give {example}")).in_field(name)
}

/// A string, read by its type's `FromStr`.
pub fn parsed<T: FromStr<Err: Display>>(json: &RawValue, expected: &str) -> Result<T, Problem> {
    let text = text(json).ok_or_else(|| unexpected(json, expected))?;
    text.parse().map_err(|error| Code::InvalidRequest.because(error))
}

/// Any string.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(try_from = "&RawValue")]
pub struct Text(pub String);

impl TryFrom<&RawValue> for Text {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        text(json).map(|text| Self(text.into())).ok_or_else(|| unexpected(json, "a string"))
    }
}

/// A whole number, also when it is written as `3.0`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue")]
pub struct Whole<const LEAST: u64, const MOST: u64 = { u64::MAX }>(pub u64);

/// In milliseconds. [`Context`](super::Context) holds it to the server's limit.
pub type TimeLimit = Whole<1>;

impl<const LEAST: u64, const MOST: u64> Whole<LEAST, MOST> {
    fn expected() -> String {
        format!(
            "a whole number from {LEAST}{}",
            if MOST == u64::MAX { String::new() } else { format!(" to {MOST}") }
        )
    }
}

impl<const LEAST: u64, const MOST: u64> FromStr for Whole<LEAST, MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && *number >= 0.0);
        let within = number.map(|number| number as u64).filter(|number| (LEAST..=MOST).contains(number));
        within.map(Self).ok_or_else(|| format!("expected {}", Self::expected()))
    }
}

impl<const LEAST: u64, const MOST: u64> TryFrom<&RawValue> for Whole<LEAST, MOST> {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        json.get().parse().map_err(|_| unexpected(json, Self::expected()))
    }
}

impl<const LEAST: u64, const MOST: u64> PartialSchema for Whole<LEAST, MOST> {
    fn schema() -> RefOr<Schema> {
        let most = Some(MOST).filter(|&most| most < u64::MAX);
        ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(LEAST)).maximum(most).into()
    }
}

impl<const LEAST: u64, const MOST: u64> ToSchema for Whole<LEAST, MOST> {
    fn name() -> Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }
}

/// One of the names that clap knows for `T`, in any case.
pub fn one_of<T: ValueEnum>(json: &RawValue) -> Result<T, Problem> {
    text(json).and_then(|name| T::from_str(name.trim(), true).ok()).ok_or_else(|| {
        let names = T::value_variants()
            .iter()
            .filter_map(|choice| Some(choice.to_possible_value()?.get_name().to_owned()));
        unexpected(json, format!("one of {}", names.collect::<Vec<_>>().join(", ")))
    })
}

/// `true` or `false`, also as text, which is all that a query has.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(try_from = "&RawValue")]
pub struct Flag(pub bool);

impl TryFrom<&RawValue> for Flag {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        let word = text(json).unwrap_or_else(|| json.get().into()).trim().to_ascii_lowercase();
        word.parse().map(Self).map_err(|_| unexpected(json, "true or false"))
    }
}

/// An array.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "&RawValue", bound = "T: DeserializeOwned")]
pub struct List<T>(pub Vec<T>);

impl<T: DeserializeOwned> TryFrom<&RawValue> for List<T> {
    type Error = Problem;

    fn try_from(json: &RawValue) -> Result<Self, Problem> {
        if json.get().starts_with('[') { read(json).map(Self) } else { Err(unexpected(json, "a JSON array")) }
    }
}
