//! The value of one field, as it was written.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use serde::{
    Deserializer,
    de::{
        Error as _, Expected, IntoDeserializer, Visitor,
        value::{Error, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::value::RawValue;

use super::object::JsonString;
use crate::{
    api::problem::{Code, Problem},
    notation::text::quote,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Given<'a> {
    /// One value of a request's JSON. Its syntax has been checked.
    Json(&'a str),
    /// From a query or a flag, where a number is text too.
    Text(Cow<'a, str>),
}

impl<'a> Given<'a> {
    /// `None` for JSON that is not a string, or that holds half of a surrogate pair.
    pub fn string(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(text.as_ref().into()),
            Self::Json(json) if json.starts_with('"') => {
                serde_json::from_str(json).ok().map(|JsonString(text)| text)
            }
            Self::Json(_) => None,
        }
    }

    /// A number or a boolean. JSON and a query spell those alike, and the quotes of a JSON string make it neither.
    pub fn literal<T: FromStr>(&self) -> Option<T> {
        match self {
            Self::Json(json) => json.parse().ok(),
            Self::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
        }
    }

    pub fn is_array(&self) -> bool {
        self.json().is_some_and(|json| json.starts_with('['))
    }

    /// `None` unless it is an array.
    pub fn items(&self) -> Option<Vec<Self>> {
        let json = self.json().filter(|_| self.is_array())?;
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        Some(items.into_iter().map(|item| Self::Json(item.get())).collect())
    }

    /// Its JSON, if it is an object.
    pub fn object(&self) -> Option<&'a str> {
        self.json().filter(|json| json.starts_with('{'))
    }

    /// Its JSON, if it is an object or an array.
    pub fn nested(&self) -> Option<&'a str> {
        self.json().filter(|json| json.starts_with(['{', '[']))
    }

    fn json(&self) -> Option<&'a str> {
        match self {
            Self::Json(json) => Some(json),
            Self::Text(_) => None,
        }
    }

    /// A string, read by its type's `FromStr`.
    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, Problem> {
        let text = self.string().ok_or_else(|| self.unexpected("a string"))?;
        text.parse().map_err(|error| Code::InvalidRequest.because(error))
    }

    /// For error messages: short, and safe to print.
    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) => quote(text),
            Self::Json(json) if json.starts_with('[') => "an array".into(),
            Self::Json(json) if json.starts_with('{') => "an object".into(),
            Self::Json(json) if json.starts_with('"') => {
                self.string().map_or("a string with a broken escape".into(), |text| quote(&text))
            }
            Self::Json(literal) => format!("{literal:.40}"),
        }
    }

    pub fn unexpected(&self, expected: impl Display) -> Problem {
        Code::InvalidRequest.because(format!("expected {expected}, not {}", self.describe()))
    }

    fn misfit(&self, expected: &dyn Expected) -> Error {
        Error::custom(self.unexpected(expected))
    }
}

/// Options are numbers, booleans, strings, words from a list, and lists of those.
impl<'de> Deserializer<'de> for &Given<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.string().ok_or_else(|| self.misfit(&visitor))?;
        visitor.visit_str(&text)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.literal().ok_or_else(|| self.misfit(&visitor))?;
        visitor.visit_f64(number)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let flag = self.literal().ok_or_else(|| self.misfit(&"a boolean, true or false"))?;
        visitor.visit_bool(flag)
    }

    /// A word may be in any case.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let text = self.string().unwrap_or_default();
        match words.iter().find(|word| word.eq_ignore_ascii_case(text.trim())) {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(Error::custom(self.unexpected(format!("one of {}", words.join(", "))))),
        }
    }

    /// Where there can be no array, as in a query, commas or spaces stand between the items.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.string();
        let items = match &text {
            Some(text) => text
                .split([',', ' '])
                .filter(|word| !word.is_empty())
                .map(|word| Given::Text(word.into()))
                .collect(),
            None => self.items().ok_or_else(|| self.misfit(&"an array, or a string with commas between"))?,
        };
        visitor.visit_seq(SeqDeserializer::new(items.iter()))
    }

    /// A null never becomes a field.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de> for &Given<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
